"""A PDF holds only lines. Its paragraphs are put together from gaps, indents and short lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import one_line
from emojikit.text.scripts import CJK, fold_forms

if TYPE_CHECKING:
    from pypdf import PageObject

_SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)」]?$")
_BROKEN_WORD = re.compile(rf"(?<=[a-z])-\n(?=[a-z])|(?<=[{CJK}，。、])\n(?=[{CJK}])")
_RADICALS_AND_LIGATURES = re.compile("[\u2f00-\u2fdf\ufb00-\ufb06]")


@dataclass
class _Line:
    text: str
    left: float = 0
    height: float = 0  # above the foot of its page
    size: float = 0  # of its type


def pdf_paragraphs(path: Path) -> Iterator[tuple[str, bool]]:
    """Each paragraph's text, and whether it is a heading."""
    from pypdf import PdfReader

    with path.open("rb") as file:
        try:
            pages = [_lines_of(page) for page in PdfReader(file).pages]
        except Exception as error:  # pypdf passes on whatever a damaged file sets off
            raise EmojikitError(f"{path} cannot be read as a PDF: {error}") from error
    if not (lines := _without_headers(pages)):
        return
    size, length = median(line.size for line in lines), median(len(line.text) for line in lines)
    drops = sorted(a.height - b.height for a, b in pairwise(lines) if a.height > b.height)
    leading = min(drops[len(drops) // 4], 2.5 * size) if drops else size
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        paragraph.append(line.text)
        if following is None or _ends_paragraph(line, following, leading, length):
            yield one_line(_BROKEN_WORD.sub("", "\n".join(paragraph))), line.size > 1.12 * size
            paragraph = []


def _ends_paragraph(line: _Line, following: _Line, leading: float, usual_length: float) -> bool:
    drop = line.height - following.height  # negative where a page or a column ends
    has_gap = drop > 1.3 * max(leading, line.size)
    is_indented = following.left - line.left > 0.8 * line.size
    may_end = drop < 0 or is_indented or len(line.text) < 0.85 * usual_length
    stops = len(line.text) < 0.5 * usual_length or (
        may_end and bool(_SENTENCE_END.search(line.text))
    )
    return has_gap or stops or abs(line.size - following.size) > 0.1 * line.size


def _lines_of(page: "PageObject") -> list[_Line]:
    lines = [_Line("")]

    def add(text: str, frame: Sequence[float], at: Sequence[float], _: object, size: float) -> None:
        scale = hypot(at[2], at[3]) * hypot(frame[2], frame[3])
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append(_Line(""))
            if not lines[-1].text.strip():
                lines[-1].left = at[4] * frame[0] + at[5] * frame[2] + frame[4]
                lines[-1].height = at[4] * frame[1] + at[5] * frame[3] + frame[5]
                lines[-1].size = size * scale
            lines[-1].text += _RADICALS_AND_LIGATURES.sub(lambda c: fold_forms(c[0]), piece)

    page.extract_text(visitor_text=add)
    return [replace(line, text=line.text.strip()) for line in lines if line.text.strip()]


def _without_headers(pages: Sequence[Sequence[_Line]]) -> list[_Line]:
    """A page's number, and a line that stands at the edge of most pages, belong to no paragraph."""

    def key(line: _Line) -> str:
        return re.sub(r"\d+", "", line.text).strip()

    edges = [[*page[:2], *page[-2:]] for page in pages]
    pages_with = Counter(text for edge in edges for text in {*map(key, edge)})
    return [
        line
        for page, edge in zip(pages, edges, strict=True)
        for line in page
        if line not in edge or (key(line) and pages_with[key(line)] <= max(2, len(pages) // 2))
    ]
