"""Bluesky's post views, alone or as the items of a feed, and Jetstream's events."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post

_POST = "app.bsky.feed.post"


def recognises(fields: Set[str]) -> bool:
    shapes = {"uri", "record", "author"}, {"post", "reason"}, {"did", "time_us", "kind"}
    return any(shape <= fields for shape in shapes)


def read(item: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    if "time_us" in item:
        commit = item.get("commit") or {}
        if commit.get("collection") == _POST and commit["operation"] == "create":
            yield _post(f"at://{item['did']}/{_POST}/{commit['rkey']}", commit["record"])
        else:
            yield "notice"
        return
    view = item.get("post", item)
    reason = (item.get("reason") or {}).get("$type", "")
    yield _post(view["uri"], view["record"]) | {"repost": reason.endswith("reasonRepost")}


def _post(uri: str, record: dict[str, Any]) -> Post:
    author, _, key = uri.removeprefix("at://").split("/")
    reply = record.get("reply") or {}
    return {
        "id": uri,
        "text": record["text"],
        "author": author,
        "created_at": record.get("createdAt"),
        "lang": next(iter(record.get("langs") or ()), None),
        "url": f"https://bsky.app/profile/{author}/post/{key}",
        "thread": reply.get("root", {}).get("uri"),
        "parent": reply.get("parent", {}).get("uri"),
    }
