"""The archive of an X or Twitter account, and the long posts that it keeps in a file apart."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Record
from emojikit.posts.source_reader import Bundle, Folder, Found, SourceReader
from emojikit.posts.sources.drafting import pick

_TWEETS = re.compile(r"(data/)?tweets?(?:-part\d+)?\.js")


class Account(NamedTuple):
    id: str | None
    # By the second at which each was posted, which is all that ties it to its shortened tweet.
    long_posts: dict[str | None, str]


def bundle(folder: Folder) -> Bundle | None:
    tweets = [match for match in map(_TWEETS.fullmatch, folder.files) if match]
    data = tweets[0][1] or "" if tweets else ""
    if not tweets or not (accounts := folder.json(f"{data}account.js")):
        return None
    notes = [item["noteTweet"] for item in folder.json(f"{data}note-tweet.js") or ()]
    long_posts = {utc_timestamp(note["createdAt"]): note["core"]["text"] for note in notes}
    account = Account(pick(accounts[0], "account.accountId"), long_posts)
    return Bundle([match[0] for match in tweets], account)


def recognises(fields: Set[str]) -> bool:
    return fields == {"noteTweet"}


def read(item: Record, origin: Origin) -> Iterator[Found]:
    note = item["noteTweet"]
    yield {"id": note["noteTweetId"], "text": note["core"]["text"], "created_at": note["createdAt"]}


SOURCE = SourceReader("Twitter", recognises, read, bundle=bundle)
