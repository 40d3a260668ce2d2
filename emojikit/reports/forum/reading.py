"""A reading's paragraphs, and which of them each post's anchor means."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import one_line

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = {*_HEADINGS, "p", "li", "td", "div", "body"}  # those at which Nota Bene cuts an anchor
_UNSEEN = {"script", "style", "template", "noscript", "svg"}
_BREAKS = {"br", "tr", "th", "dt", "dd", "figcaption", "blockquote", "pre", "section", "caption"}
_NUMBERED = re.compile(r"(?:[A-Za-z¶#_ -]*|(?P<parent>/.*/)p\[)(?P<number>\d{1,6})\]?")


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_heading: bool = False
    path: str = ""
    id: str | None = None


def readings_by_document(
    paths: Sequence[StrPath], documents: Collection[str]
) -> dict[str, list[Paragraph]]:
    """A file belongs to the document of its name, or to the only one."""
    if len(paths) == len(documents) == 1:
        return {next(iter(documents)): _paragraphs(Path(paths[0]))}
    named = {Path(d).stem.lower(): d for d in documents} | {d.lower(): d for d in documents}
    readings = {}
    for path in map(Path, paths):
        if (document := named.get(path.name.lower(), named.get(path.stem.lower()))) is None:
            raise EmojikitError(
                f"{path}: no post is about a document called {path.stem}",
                hint=f"Name the file as its document: {', '.join(sorted(documents)[:12])}.",
            )
        readings[document] = _paragraphs(path)
    return readings


def locate(anchors: Collection[str], paragraphs: Sequence[Paragraph]) -> Mapping[str, int]:
    """Each anchor's paragraph, by its XPath, its element's id, or its number in the reading."""
    places = {p.id: i for i, p in enumerate(paragraphs) if p.id}
    places |= {p.path: i for i, p in enumerate(paragraphs) if p.path}
    found = {}
    for anchor in anchors:
        path = re.sub(r"(?<=\w)(?=/|$)", "[1]", anchor.lower())
        while path.startswith("/") and path not in places:  # it may end inside the paragraph
            path, _, last = path.rpartition("/")
            if last.partition("[")[0] in _BLOCKS:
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


def _paragraphs(path: Path) -> list[Paragraph]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise EmojikitError(
            f"{path} is not UTF-8 text", "Save it as HTML or text, in UTF-8."
        ) from None
    if path.suffix.lower() in (".html", ".htm", ".xhtml") and (body := LexborHTMLParser(text).body):
        return list(_blocks(body, "/html[1]/body[1]"))
    pieces = re.split(r"\n\s*\n", text.strip())
    return [
        Paragraph(one_line(p))
        for p in (pieces if len(pieces) > 1 else text.split("\n"))
        if p.strip()
    ]


def _blocks(block: LexborNode, path: str) -> Iterator[Paragraph]:
    """The block's own text, then the blocks inside it. Markup is dropped, and only text is kept."""
    words: list[str] = []
    inner: list[Paragraph] = []

    def walk(parent: LexborNode, parent_path: str) -> None:
        seen: Counter[str] = Counter()
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            seen[tag] += 1
            if tag == "-text":
                words.append(node.text())
            elif tag in _BLOCKS:
                words.append(" ")
                inner.extend(_blocks(node, f"{parent_path}/{tag}[{seen[tag]}]"))
            elif tag not in _UNSEEN:
                walk(node, f"{parent_path}/{tag}[{seen[tag]}]")
                words.append(" " * (tag in _BREAKS))

    walk(block, path)
    if text := one_line("".join(words)):
        yield Paragraph(text, block.tag in _HEADINGS, path, block.attributes.get("id"))
    yield from inner
