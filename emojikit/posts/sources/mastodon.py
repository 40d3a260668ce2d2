"""Mastodon's statuses."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post
from emojikit.text.markup import render_html


def recognises(fields: Set[str]) -> bool:
    return {"content", "account"} <= fields and bool(fields & {"reblog", "spoiler_text", "uri"})


def read(status: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    if status.get("visibility") in ("private", "direct"):
        yield "private"
        return
    original = status.get("reblog") or status
    written = original.get("spoiler_text"), render_html(original["content"]).text
    yield {
        "id": status["id"],
        "text": "\n".join(filter(None, written)),
        "author": status["account"],
        "created_at": status.get("created_at"),
        "lang": original.get("language"),
        "url": status.get("url"),
        "parent": status.get("in_reply_to_id"),
        "repost": original is not status,
    }
