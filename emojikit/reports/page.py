"""A page: findings, each with its figure and how to read it, as one self-contained HTML file."""

import base64
import hashlib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from emojikit.posts.writers.csv_files import csv_bytes
from emojikit.reports.charts.canvas import EMOJI_FACE, NARROW, WIDE, Chart, as_svg
from emojikit.reports.charts.pictures import with_emoji_as_pictures
from emojikit.runtime import wording
from emojikit.runtime.version import __version__

_LOADER = PackageLoader("emojikit.reports")


@dataclass(frozen=True)
class Grid:
    """A table of text under a figure. With a title, it stays folded until that is clicked."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    numeric: Collection[int] = ()  # columns


@dataclass(frozen=True)
class Figure:
    """A finding, and the chart and the numbers behind it, where there is enough data for them."""

    finding: str
    name: str = ""  # of its files
    chart: Chart | None = None
    rows: Sequence[Mapping[str, object]] = ()
    view: str = ""  # what the reader picks it by, where a section has several
    note: str = ""
    grid: Grid | None = None
    findings: Mapping[str, str] = field(default_factory=dict)  # by view, where one chart serves all

    @cached_property
    def wide(self) -> str:
        return self._drawn(WIDE)

    @property
    def narrow(self) -> str:
        return self._drawn(NARROW)

    @property
    def csv(self) -> bytes:
        return csv_bytes(list(self.rows))

    def _drawn(self, width: int) -> str:
        return as_svg(self.chart, width, self.finding, self.name) if self.chart else ""


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    figures: Sequence[Figure]
    how_to_read: str = ""
    picker: str = "Pair"  # the name of the choice between its figures

    @property
    def views(self) -> list[str]:
        return [view for figure in self.figures for view in figure.findings or [figure.view]]


@dataclass(frozen=True)
class Page:
    kind: str  # names its template and script
    title: str
    headline: str
    standfirst: str
    sections: Sequence[Section]
    parts: Mapping[str, Any] = field(default_factory=dict)  # for its own template
    data: Any = None  # for its script
    attachments: Mapping[str, bytes] = field(default_factory=dict)  # saved with the figures

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each figure as SVG and as CSV."""
        for figure in (figure for section in self.sections for figure in section.figures):
            if figure.chart:
                yield f"{figure.name}.svg", with_emoji_as_pictures(figure.wide).encode()
            if figure.rows:
                yield f"{figure.name}.csv", figure.csv
        yield from self.attachments.items()

    def html(self) -> str:
        templates = _templates()

        def source(extension: str) -> str:
            names = f"page.{extension}", f"{self.kind}.{extension}"
            present = [name for name in names if name in _LOADER.list_templates()]
            return "\n".join(_LOADER.get_source(templates, name)[0] for name in present)

        script = source("js")
        return templates.get_template(f"{self.kind}.html").render(
            page=self,
            sections={section.id: section for section in self.sections},
            version=__version__,
            style=Markup(EMOJI_FACE + source("css")),
            script=Markup(script),
            script_hash=_base64(hashlib.sha256(script.encode()).digest()),
            # Without <, nothing in the data can end the element that holds it.
            data=Markup(orjson.dumps(self.data).decode().replace("<", r"\u003c")),
            **self.parts,
        )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=_LOADER,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        base64=_base64, percent=wording.percent, counted=wording.counted, sentence=_sentence
    )
    return templates


def _sentence(text: str) -> Markup:
    """A line is not broken at a hashtag's hyphen."""
    pieces = re.split(r"(#[\w-]{1,24})", wording.one_line(text))
    pieces[1::2] = [Markup('<span class="tag">{}</span>').format(tag) for tag in pieces[1::2]]
    return Markup().join(pieces)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
