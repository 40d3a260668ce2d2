"""Canvas discussions: a topic's full view, or a list of its entries."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post
from emojikit.text.markup import render_html


def recognises(fields: Set[str]) -> bool:
    is_entry = {"id", "user_id", "message"} <= fields and bool(
        fields & {"read_state", "rating_sum"}
    )
    return is_entry or {"participants", "view"} <= fields


def read(export: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    # `new_entries` are those that the cached view does not hold yet.
    entries = [*export["view"], *export.get("new_entries", ())] if "view" in export else [export]
    threads: dict[Any, Any] = {}
    waiting = [(entry, entry.get("parent_id")) for entry in reversed(entries)]
    while waiting:
        entry, parent = waiting.pop()
        if entry["id"] in threads:
            continue
        threads[entry["id"]] = threads.get(parent, parent) or entry["id"]
        replies = entry.get("replies") or entry.get("recent_replies") or []
        waiting += [(reply, entry["id"]) for reply in reversed(replies)]
        if entry.get("deleted"):
            yield "deleted"
            continue
        yield {
            "id": entry["id"],
            "text": render_html(entry["message"] or "").text,
            "author": entry.get("user_id"),
            "created_at": entry.get("created_at"),
            "document": origin.stem,
            "thread": threads[entry["id"]],
            "parent": parent,
        }
