"""The passages of a forum: its readings' paragraphs, then other anchors, then threads."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from emojikit.corpus.forum_tables import NOWHERE, Passage, reading_order
from emojikit.forum.anchors import locate
from emojikit.forum.matching import match_paragraphs
from emojikit.forum.posts import ForumPost
from emojikit.forum.readings import Paragraph, read_paragraphs
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath

_ELEMENTS = {"p": "paragraph", "li": "item", "ul": "list", "ol": "numbered list", "div": "block"}


@dataclass(frozen=True)
class Place:
    """A passage as the dashboard lists it. A paragraph is listed even if no post is about it."""

    passage: Passage
    name: str
    kind: Literal["paragraph", "heading", "thread"] = "paragraph"
    text: str = ""  # from the reading


def passage_name(post: ForumPost) -> str:
    """What to call its passage, where no reading says: "Section 2, paragraph 5"."""
    if not post.anchor:
        return f"Thread {post.thread}" if post.thread else "Posts without a passage"
    steps = re.findall(r"/(\w+)\[(\d+)\]", post.anchor.lower())
    # The first of the wrappers around everything tells nothing.
    words = [
        f"{_ELEMENTS.get(tag, tag)} {number}"
        for tag, number in steps
        if number != "1" or tag not in ("html", "body", "div", "main", "article")
    ]
    if words:
        return ", ".join(words).capitalize()
    numbered = re.fullmatch(r"p?(\d+)", post.anchor)
    return f"Paragraph {numbered[1]}" if numbered else post.anchor


def place_in_readings(paths: Sequence[StrPath], posts: Sequence[ForumPost]) -> list[Place]:
    """The readings' paragraphs. Posts that are about one of them get its anchor."""
    readings = _by_document(paths, posts)
    places = [
        place
        for document, paragraphs in readings.items()
        for place in _anchored(document, paragraphs, [p for p in posts if p.document == document])
    ]
    # A post in one reading's document is about that reading. Any other may be about any.
    loose = [post for post in posts if not post.anchor]
    for document in readings:
        own = [place for place in places if place.passage[0] == document]
        _match([post for post in loose if post.document == document], own)
    _match([post for post in loose if post.document not in readings], places)
    return places


def lay_out(posts: Iterable[ForumPost], paragraphs: Sequence[Place]) -> list[Place]:
    """All passages in reading order, with the posts that name no document last."""
    laid_out = {place.passage for place in paragraphs}
    others = {post.passage: post for post in posts if post.passage not in laid_out}
    places = list(paragraphs)
    for passage in sorted(others, key=lambda passage: (passage == NOWHERE, reading_order(passage))):
        post = others[passage]
        is_thread = post.thread and not post.anchor
        places.append(Place(passage, passage_name(post), "thread" if is_thread else "paragraph"))
    read, documents = {name for name, _ in laid_out}, {place.passage[0] for place in places}
    rank = {name: (name not in read, not name, reading_order((name, ""))) for name in documents}
    return sorted(places, key=lambda place: rank[place.passage[0]])


def _by_document(
    paths: Sequence[StrPath], posts: Sequence[ForumPost]
) -> Mapping[str, list[Paragraph]]:
    """A file belongs to the document of its name, or to the only one that has anchors."""
    documents = {post.document for post in posts}
    annotated = {post.document for post in posts if post.anchor}
    named = {Path(d).stem.lower(): d for d in documents} | {d.lower(): d for d in documents}
    readings = {}
    for path in map(Path, paths):
        document = named.get(path.name.lower(), named.get(path.stem.lower()))
        if document is None and len(paths) == len(annotated) == 1:
            [document] = annotated
        elif document is None and len(annotated) >= len(paths):
            raise EmojikitError(
                f"{path}: no post is about a document called {path.stem}",
                hint=f"Name the file as its document: {', '.join(sorted(annotated)[:12])}.",
            )
        document = path.stem if document is None else document
        if document in readings:
            raise UsageError(f"--reading: two files are named for the document {document}")
        readings[document] = read_paragraphs(path)
    return readings


def _anchored(
    document: str, paragraphs: Sequence[Paragraph], posts: Sequence[ForumPost]
) -> list[Place]:
    """Each anchor that is found is replaced by the reading's own name for that paragraph."""
    anchors = {post.anchor for post in posts if post.anchor}
    located = locate(anchors, paragraphs)
    if anchors and not located:
        raise EmojikitError(
            f"no post's `anchor` is a paragraph of the reading for {document or 'them'}",
            hint="Give the very HTML that students annotated, or leave --reading out.",
        )
    if missed := len(anchors) - len(located):
        logging.getLogger(__name__).warning(
            "anchors that are not in the reading, and are listed after it: %d", missed
        )
    places, number = [], 0
    for index, paragraph in enumerate(paragraphs):
        number += not paragraph.is_heading
        name = "Heading" if paragraph.is_heading else f"Paragraph {number}"
        own = f"heading {index + 1}" if paragraph.is_heading else f"paragraph {number}"
        passage = document, paragraph.path or own
        kind: Literal["heading", "paragraph"] = "heading" if paragraph.is_heading else "paragraph"
        places.append(Place(passage, name, kind, paragraph.text))
    for post in posts:
        if post.anchor and post.anchor in located:
            post.anchor = places[located[post.anchor]].passage[1]
    return places


def _match(posts: Sequence[ForumPost], places: Sequence[Place]) -> None:
    """A reply that matches no paragraph goes with its thread's first post."""
    prose = [place for place in places if place.kind == "paragraph"]
    if not (posts and prose):
        return
    found = match_paragraphs([post.text for post in posts], [place.text for place in prose])
    matches = dict(zip(posts, found, strict=True))
    for post, own in matches.items():
        if (index := matches.get(post.head) if own is None else own) is not None:
            (post.document, post.anchor), post.is_matched = prose[index].passage, True
