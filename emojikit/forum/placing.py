"""Place posts in the readings: by their anchors, or else by their words."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from emojikit.forum.anchors import locate
from emojikit.forum.matching import match_paragraphs
from emojikit.forum.passages import Place
from emojikit.forum.posts import ForumPost
from emojikit.forum.readings import Paragraph, read_paragraphs
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath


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
