"""Zeeschuimer's NDJSON, in which each line wraps what a platform sent to the browser."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources import instagram, mastodon, tiktok, twitter_v1
from emojikit.posts.sources.drafting import pick, titled

# Where LinkedIn, RedNote, Pinterest, 9GAG, Imgur and Gab keep each field.
_TITLE = "title display_title note_card.title note_card.display_title"
_TEXT = "commentary.text.text content desc note_card.desc description body c"
_AUTHOR = """
    user_info.user_id user.user_id user.userId note_card.user.user_id pinner.username author_name
    creator.username account_id actor.urn actor.name.text author_info.i account.id
"""
_DATE = "create_time time note_card.time creationTs created_at createdAt ca"


def recognises(fields: Set[str]) -> bool:
    return {"source_platform", "data"} <= fields


def read(line: Record, origin: Origin) -> Iterator[Found]:
    item = line["data"]
    for source in twitter_v1, tiktok, instagram, mastodon:
        if source.recognises(item.keys()):
            yield from source.read(item, origin)
            return
    if text := titled(pick(item, _TITLE), pick(item, _TEXT)):
        yield {
            "id": pick(item, "id") or line.get("item_id"),
            "text": text,
            "author": pick(item, _AUTHOR),
            "created_at": pick(item, _DATE),
            "document": item.get("note_id"),
            "parent": pick(item, "target_comment.id"),
            "url": pick(item, "url ul"),
        }
    else:
        yield Dropped("without text")


SOURCE = SourceReader("Zeeschuimer", recognises, read)
