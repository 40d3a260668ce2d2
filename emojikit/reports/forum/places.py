"""The rows of the dashboard: a reading's paragraphs, then the other passages and the threads."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emojikit.corpus.forum_tables import Passage, reading_order
from emojikit.reports.forum.notes import NOWHERE, Note, passage_name
from emojikit.reports.forum.reading import Paragraph, locate
from emojikit.runtime.errors import EmojikitError


@dataclass(frozen=True)
class Place:
    """A paragraph, with or without posts, or a thread."""

    passage: Passage
    name: str
    text: str = ""
    is_heading: bool = False
    is_thread: bool = False


def lay_out(notes: Sequence[Note], readings: Mapping[str, Sequence[Paragraph]]) -> list[Place]:
    """In reading order, with the posts that name no document last."""
    by_document = defaultdict(list)
    for note in notes:
        by_document[note.document].append(note)
    places = [
        place
        for document, paragraphs in readings.items()
        for place in _reading(document, paragraphs, by_document[document])
    ]
    laid_out = {place.passage for place in places}
    others = {note.passage: note for note in notes if note.passage not in laid_out}
    for passage in sorted(others, key=lambda passage: (passage == NOWHERE, reading_order(passage))):
        note = others[passage]
        is_thread = bool(note.thread and not note.anchor)
        places.append(Place(passage, passage_name(note), is_thread=is_thread))
    rank = {name: (not name, reading_order((name, ""))) for name in by_document}
    return sorted(places, key=lambda place: rank[place.passage[0]])


def _reading(document: str, paragraphs: Sequence[Paragraph], notes: Sequence[Note]) -> list[Place]:
    """Notes whose anchors mean the same paragraph are given the same anchor."""
    anchors = {note.anchor for note in notes if note.anchor}
    if not (located := locate(anchors, paragraphs)):
        raise EmojikitError(
            f"no post's `anchor` is a paragraph of the reading for {document or 'them'}",
            hint="Give the very HTML that students annotated, or leave --reading out.",
        )
    if missed := len(anchors) - len(located):
        logging.getLogger(__name__).warning(
            "anchors that are not in the reading, and are listed after it: %d", missed
        )
    anchor_at = {index: anchor for anchor, index in sorted(located.items())}
    for note in notes:
        if note.anchor and note.anchor in located:
            note.anchor = anchor_at[located[note.anchor]]
    places, number = [], 0
    for index, paragraph in enumerate(paragraphs):
        number += not paragraph.is_heading
        name = "Heading" if paragraph.is_heading else f"Paragraph {number}"
        passage = document, anchor_at.get(index, f"\0{index}")  # which no post can have
        places.append(Place(passage, name, paragraph.text, paragraph.is_heading))
    return places
