"""Reddit's comments and submissions, as its API and the Pushshift dumps give them."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import DELETED, Post
from emojikit.posts.sources.twitter_v1 import unescape


def recognises(fields: Set[str]) -> bool:
    # A user's own table of Reddit posts has few of Reddit's fields, and its own columns to keep.
    bookkeeping = {"subreddit_id", "link_id", "permalink", "retrieved_on", "gilded"}
    has_text = "body" in fields or "selftext" in fields
    return has_text and {"subreddit", "created_utc"} <= fields and bool(fields & bookkeeping)


def read(item: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    body = item["body"] if "body" in item else item["selftext"]
    if body in DELETED:
        yield "deleted"
        return
    is_comment = "body" in item
    written = [body] if is_comment else [item.get("title"), body]
    permalink = item.get("permalink") or ""
    yield {
        "id": item.get("id"),
        "text": unescape("\n".join(filter(None, written))),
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
