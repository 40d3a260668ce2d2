"""Mastodon's statuses, from the API or from the outbox of an account's archive."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, SourceReader
from emojikit.posts.sources.drafting import pick
from emojikit.text.markup import render_html

_PUBLIC = {"https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"}


def bundle(folder: Folder) -> Bundle | None:
    return Bundle(["outbox.json"]) if {"outbox.json", "actor.json"} <= set(folder.files) else None


def recognises(fields: Set[str]) -> bool:
    is_status = {"content", "account"} <= fields and bool(
        fields & {"reblog", "spoiler_text", "uri"}
    )
    return is_status or {"@context", "orderedItems"} <= fields


def read(status: Record, origin: Origin) -> Iterator[Found]:
    if "orderedItems" in status:
        yield from map(_activity, status["orderedItems"])
    elif status.get("visibility") in ("private", "direct"):
        yield Dropped("private")
    else:
        original = status.get("reblog") or status
        yield {
            "id": status["id"],
            "text": _text(original.get("spoiler_text"), original["content"]),
            "author": status["account"],
            "created_at": status.get("created_at"),
            "lang": original.get("language"),
            "url": status.get("url"),
            "parent": status.get("in_reply_to_id"),
            "repost": original is not status,
        }


def _activity(activity: Record) -> Found:
    note = activity["object"]
    if not isinstance(note, dict):  # a boost has only the address of what was boosted
        return Dropped("without text")
    if _PUBLIC.isdisjoint([*activity.get("to", ()), *activity.get("cc", ())]):
        return Dropped("private")
    return {
        "id": note["id"],
        "text": _text(note.get("summary"), note["content"]),
        "author": activity["actor"],
        "created_at": note.get("published"),
        "lang": next(iter(note.get("contentMap") or ()), None),
        "url": pick(note, "url id"),
        "parent": note.get("inReplyTo"),
    }


def _text(warning: str | None, content: str) -> str:
    return "\n".join(filter(None, (warning, render_html(content).text)))


SOURCE = SourceReader("Mastodon", recognises, read, bundle=bundle)
