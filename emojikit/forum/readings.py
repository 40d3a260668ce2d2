"""A reading's paragraphs, from HTML, text, Word or PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from emojikit.forum.pdf_paragraphs import pdf_paragraphs
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import one_line

_HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS = {*_HEADINGS, "p", "li", "td", "div", "body"}  # those at which Nota Bene cuts an anchor
_UNSEEN = {"script", "style", "template", "noscript", "svg"}
_BREAKS = {"br", "tr", "th", "dt", "dd", "figcaption", "blockquote", "pre", "section", "caption"}


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_heading: bool = False
    path: str = ""  # its XPath, in HTML
    id: str | None = None


def read_paragraphs(path: Path) -> list[Paragraph]:
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        paragraphs = [Paragraph(*found) for found in pdf_paragraphs(path)]
    elif suffix == ".docx":
        paragraphs = [Paragraph(each.text, each.is_heading) for each in _in_html(_word_html(path))]
    elif suffix in (".html", ".htm", ".xhtml"):
        paragraphs = _in_html(_text_of(path))
    else:
        pieces = re.split(r"\n\s*\n", text := _text_of(path).strip())
        lines = map(one_line, pieces if len(pieces) > 1 else text.split("\n"))
        paragraphs = [Paragraph(line) for line in lines if line]
    if not paragraphs:
        hint = (
            "If it is a scan, run text recognition (OCR) on it first." if suffix == ".pdf" else None
        )
        raise EmojikitError(f"{path} has no text", hint)
    return paragraphs


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise EmojikitError(
            f"{path} is not UTF-8 text", "Save it as .pdf or .docx, or as HTML or text in UTF-8."
        ) from None


def _word_html(path: Path) -> str:
    import mammoth

    with path.open("rb") as file:
        try:
            converted = mammoth.convert_to_html(
                file, style_map="p.Title => h1:fresh", convert_image=lambda image: []
            )
        except Exception as error:  # of the archive, of its XML, or of what that holds
            raise EmojikitError(f"{path} cannot be read as a Word document: {error}") from error
    return str(converted.value)


def _in_html(markup: str) -> list[Paragraph]:
    body = LexborHTMLParser(markup).body
    return list(_blocks(body, "/html[1]/body[1]")) if body else []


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
            elif tag in BLOCKS:
                words.append(" ")
                inner.extend(_blocks(node, f"{parent_path}/{tag}[{seen[tag]}]"))
            elif tag not in _UNSEEN:
                walk(node, f"{parent_path}/{tag}[{seen[tag]}]")
                words.append(" " * (tag in _BREAKS))

    walk(block, path)
    if text := one_line("".join(words)):
        yield Paragraph(text, block.tag in _HEADINGS, path, block.attributes.get("id"))
    yield from inner
