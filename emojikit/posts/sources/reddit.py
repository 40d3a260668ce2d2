"""Reddit's comments and submissions, as its API and the Pushshift dumps give them."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import DELETED, Dropped, Record
from emojikit.posts.source_reader import Caution, Found, SourceReader
from emojikit.posts.sources.drafting import pick, unescape

_QUOTED_LINE = re.compile(r"^ {0,3}>(?![!_.<]).*\n*", re.MULTILINE)  # >!spoiler!< and >_< are own
_INCOMPLETE = Caution("Reddit left some replies out of a thread, behind its “more comments” links.")


def recognises(fields: Set[str]) -> bool:
    if {"count", "children", "parent_id", "depth"} <= fields:
        return True
    # A user's own table of Reddit posts has few of Reddit's fields, and its own columns to keep.
    bookkeeping = {"subreddit_id", "link_id", "permalink", "retrieved_on", "gilded"}
    has_text = "body" in fields or "selftext" in fields
    return has_text and {"subreddit", "created_utc"} <= fields and bool(fields & bookkeeping)


def read(item: Record, origin: Origin) -> Iterator[Found]:
    yield _post(item) if "created_utc" in item else _INCOMPLETE
    if item.get("replies"):
        for child in pick(item, "replies.data.children") or ():
            yield from read(child["data"], origin)


def _post(item: Record) -> Found:
    is_comment = "body" in item
    body = str(item["body" if is_comment else "selftext"] or "")
    if body in DELETED or body.startswith("[ Removed by Reddit"):
        return Dropped("deleted")
    body = unescape(body)
    if ">" in body and not (body := _QUOTED_LINE.sub("", body).strip()) and is_comment:
        return Dropped("without text")
    title = not is_comment and unescape(item.get("title") or "")
    permalink = item.get("permalink") or ""
    return {
        "id": item.get("id"),
        "text": "\n".join(filter(None, (title or "", body))),
        "author": item.get("author"),
        "created_at": item["created_utc"],
        "subreddit": item["subreddit"],
        "url": f"https://www.reddit.com{permalink}" if permalink.startswith("/") else permalink,
        "thread": _bare_id(item.get("link_id")) if is_comment else item.get("id"),
        "parent": _bare_id(item.get("parent_id")),
        "repost": bool(item.get("crosspost_parent")),
    }


def _bare_id(full_name: str | None) -> str | None:
    """A reference says t1_abc where the comment's own id is abc."""
    return full_name and str(full_name).rpartition("_")[2]


SOURCE = SourceReader("Reddit", recognises, read, in_tables=True)
