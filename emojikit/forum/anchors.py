"""Which paragraph of a reading each post's anchor means."""

import re
from collections.abc import Collection, Mapping, Sequence

from emojikit.forum.readings import BLOCKS, Paragraph

_NUMBERED = re.compile(r"(?:[A-Za-z¶#_ -]*|(?P<parent>/.*/)p\[)(?P<number>\d{1,6})\]?")


def locate(anchors: Collection[str], paragraphs: Sequence[Paragraph]) -> Mapping[str, int]:
    """Each anchor's paragraph, by its XPath, its element's id, or its number in the reading."""
    places = {p.id: i for i, p in enumerate(paragraphs) if p.id}
    places |= {p.path: i for i, p in enumerate(paragraphs) if p.path}
    found = {}
    for anchor in anchors:
        path = re.sub(r"(?<=\w)(?=/|$)", "[1]", anchor.lower())
        while path.startswith("/") and path not in places:  # it may end inside the paragraph
            path, _, last = path.rpartition("/")
            if last.partition("[")[0] in BLOCKS:
                path = ""
        if (place := places.get(anchor.removeprefix("#"), places.get(path))) is not None:
            found[anchor] = place
    return found or _by_number(anchors, paragraphs)


def _by_number(anchors: Collection[str], paragraphs: Sequence[Paragraph]) -> dict[str, int]:
    numbered = {anchor: m for anchor in anchors if (m := _NUMBERED.fullmatch(anchor))}
    # p[2] of one section is not p[2] of another, and an XPath that misses means another edition.
    parents = {match["parent"] for match in numbered.values()}
    if len(parents) > 1 or (parents != {None} and any(p.path for p in paragraphs)):
        return {}
    prose = [index for index, paragraph in enumerate(paragraphs) if not paragraph.is_heading]
    first = min([1, *(int(match["number"]) for match in numbered.values())])
    places = {anchor: int(match["number"]) - first for anchor, match in numbered.items()}
    return {anchor: prose[place] for anchor, place in places.items() if place < len(prose)}
