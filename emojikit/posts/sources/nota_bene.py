"""Nota Bene's annotations of one document."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, People, SourceReader
from emojikit.text.markup import render_html

_UP_TO_LAST_BLOCK = re.compile(r".*/(?:p|li|h[1-6]|td|div)(?:\[\d+\])?(?=/|$)", re.IGNORECASE)


def recognises(fields: Set[str]) -> bool:
    return "headAnnotations" in fields


def read(export: Record, origin: Origin) -> Iterator[Found]:
    heads, replies = export["headAnnotations"], export.get("annotationsData") or {}
    # An annotation's own `parent` is always null: the key that it is listed under says.
    parents = {reply["id"]: parent for parent, listed in replies.items() for reply in listed}
    annotations = {a["id"]: a for listed in (heads, *replies.values()) for a in listed}
    for annotation in annotations.values():
        thread = _root(annotation["id"], parents)
        head = annotations.get(thread, annotation)
        # Nota Bene shows a reply only to those who may see the head of its thread.
        visibilities = annotation["visibility"], head["visibility"]
        yield People([annotation.get("authorName")])
        if "MYSELF" in visibilities:
            yield Dropped("private", id=annotation["id"], document=origin.stem, thread=thread)
            continue
        is_named = annotation["anonymity"] != "ANONYMOUS"
        text, tags = render_html(annotation["html"] or "")
        is_staff = annotation.get("instructor") or annotation.get("ta")
        yield {
            "id": annotation["id"],
            "text": text,
            "tags": tags,
            # The export names the writers of anonymous posts: only the browser hides them.
            "author": is_named and annotation["author"],
            "author_name": is_named and annotation.get("authorName"),
            "created_at": annotation["timestamp"],
            "document": origin.stem,
            "anchor": _paragraph(head),
            "thread": thread,
            "parent": parents.get(annotation["id"]),
            "role": "staff" if is_staff else "student",
            "staff_only": "INSTRUCTORS" in visibilities,
        }


def _root(annotation_id: str, parents: dict[str, str]) -> str:
    seen = set()
    while annotation_id in parents and annotation_id not in seen:
        seen.add(annotation_id)
        annotation_id = parents[annotation_id]
    return annotation_id


def _paragraph(annotation: Record) -> str:
    start = str((annotation.get("range") or {}).get("start") or "")
    block = _UP_TO_LAST_BLOCK.match(start)
    return block[0] if block else start


SOURCE = SourceReader("Nota Bene", recognises, read)
