"""A matplotlib figure that is measured in pixels from its top left corner.

In SVG, text is left for the browser to draw, which has colour emoji and a font for every script.
matplotlib cannot measure those, so margins come from an estimate and not from its layout engine.
"""

import io
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, Protocol, cast

import numpy as np
from matplotlib import rc_context, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from emojikit.reports.charts.fonts import GRAPHEME, emoji_picture, ems, font_families
from emojikit.runtime.wording import one_line
from emojikit.text.emoji import split_emoji

WIDE, NARROW = 720, 350
SIZE, SMALL = 13, 11.5
BOLD = 1.14  # times as wide
PICTURE = 1.2  # the side of an emoji's picture, in ems
# Marks differ in shape or lightness as well, so nothing is told by hue alone.
INK, MUTED, RULE, BLUE, PALE, RUST = (
    "#1c1c1c",
    "#5d6166",
    "#e2e2e2",
    "#14507d",
    "#c9cdd2",
    "#a6400f",
)

# A text font may have emoji in black and white, and an emoji font has digits: hence the range.
EMOJI_FACE = (
    "@font-face{font-family:ColourEmoji;"
    "src:local('Apple Color Emoji'),local('Segoe UI Emoji'),local('Noto Color Emoji');"
    "unicode-range:U+200D,U+231A-23FF,U+2600-27BF,U+2B00-2BFF,U+FE0F,U+1F000-1FAFF,U+E0020-E007F}"
)
_FONTS = "ColourEmoji, 'Helvetica Neue', Arial, sans-serif"
# A font on each text, ids that would clash in a page, turns by nothing, and idle decimals.
_NEEDLESS = re.compile(
    r'font-family: [^;"]*;? ?|(?<=<g) id="[^"]*"| transform="rotate\(-0 [^"]*"|(?<=\.\d\d)\d+'
)
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "font.size": SMALL,
    "axes.facecolor": "none",
    "grid.color": RULE,
    "axes.axisbelow": True,
    "xtick.major.pad": 6,
    "lines.solid_capstyle": "butt",
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.color": MUTED for axis in "xy"},
}


class Chart(Protocol):
    def draw(self, width: int) -> "Canvas": ...


class _ShowableFigure(Figure):
    """pyplot does not manage it, so by itself it would show neither in a notebook nor a window."""

    def _repr_png_(self) -> tuple[bytes, dict[str, float]]:
        self.savefig(picture := io.BytesIO(), format="png", dpi=144)
        return picture.getvalue(), {"width": 72 * self.get_figwidth()}

    def show(self, warn: bool = True) -> None:
        from matplotlib import pyplot

        pyplot.figure(FigureClass=cast(type[Figure], lambda **_: self))
        pyplot.show()


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.figure = _ShowableFigure(figsize=(width / 72, height / 72), dpi=72)
        self._pixels = (
            Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure
        )

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        across, down = self.width, self.height
        box = left / across, 1 - (top + height) / down, width / across, height / down
        return self.figure.add_axes(box)

    def text(
        self, x: float, y: float, words: str, room: float = 1e9, size: float = SIZE, **looks: Any
    ) -> None:
        """One line, centred on `y` unless it is rotated, and cut to fit `room`."""
        looks = {"color": INK, "rotation_mode": "anchor", **looks}
        room /= BOLD if looks.get("weight") == "bold" else 1
        baseline = y if looks.get("rotation") else y + 0.35 * size
        self.figure.text(
            x, baseline, fitted(words, room, size), size=size, transform=self._pixels, **looks
        )

    def rule(self, y: float) -> None:
        line = Line2D([0, self.width], [y, y], color=PALE, linewidth=0.8, transform=self._pixels)
        self.figure.add_artist(line)

    def key(self, entries: Mapping[str, Mapping[str, Any]]) -> None:
        """A legend along the top: each entry's words, after a sample of its line or marker."""
        for (x, y), (words, looks) in zip(
            _key_places([*entries], self.width), entries.items(), strict=True
        ):
            sample = Line2D([x, x + 10, x + 20], [y] * 3, markevery=[1], **looks)
            sample.set_transform(self._pixels)
            self.figure.add_artist(sample)
            self.text(x + 26, y, words, self.width - 26, SMALL, color=MUTED)


def key_height(entries: Sequence[str], width: float) -> float:
    return _key_places(entries, width)[-1][1] + 18 if entries else 0


def _key_places(entries: Sequence[str], width: float) -> list[tuple[float, float]]:
    x, y, places = 0.0, 9.0, []
    for words in entries:
        needed = 26 + text_width(words, SMALL)
        if x and x + needed > width:
            x, y = 0, y + 18
        places.append((x, y))
        x += needed + 14
    return places


def text_width(words: str, size: float = SIZE) -> float:
    return size * sum(map(ems, GRAPHEME.findall(words)))


def fitted(words: str, room: float, size: float = SIZE) -> str:
    words = one_line(words)
    if text_width(words, size) <= room + 0.01:
        return words
    kept, left = "", room / size - 1
    for grapheme in GRAPHEME.findall(words):
        if (left := left - ems(grapheme)) < 0:
            break
        kept += grapheme
    return kept.rstrip() + "…"


def runs_of(
    words: str, size: float, bold: bool, anchor: float
) -> Iterator[tuple[str, float, bool]]:
    """Each emoji and each stretch between: where it starts, and whether it is an emoji."""
    runs = split_emoji(words)
    widths = [
        text_width(run, size) * (BOLD if bold and at % 2 == 0 else 1) for at, run in enumerate(runs)
    ]
    x = -anchor * sum(widths)
    for at, (run, width) in enumerate(zip(runs, widths, strict=True)):
        if run.strip():
            yield run, x, at % 2 == 1
        x += width


def as_figure(chart: Chart) -> Figure:
    """For matplotlib to draw by itself. It has no colour fonts, so each emoji is a picture."""
    settings: Any = {**_SETTINGS, "font.family": font_families()}
    with style.context("default"), rc_context(settings):
        figure = chart.draw(WIDE).figure
        for text in [*figure.texts]:
            if any(map(emoji_picture, split_emoji(text.get_text())[1::2])):
                _replace_with_runs(figure, text)
        figure.draw_without_rendering()  # makes the ticks, while these settings hold
    return figure


def _replace_with_runs(figure: Figure, text: Text) -> None:
    size, angle = float(text.get_fontsize()), math.radians(text.get_rotation())
    along = np.array([math.cos(angle), -math.sin(angle)])
    up = np.array([-math.sin(angle), -math.cos(angle)])
    anchor = {"left": 0, "center": 0.5, "right": 1}[text.get_horizontalalignment()]
    for run, x, is_emoji in runs_of(text.get_text(), size, text.get_fontweight() == "bold", anchor):
        start = np.array(text.get_position()) + x * along
        if is_emoji and (picture := emoji_picture(run)):
            image = OffsetImage(np.asarray(picture), zoom=PICTURE * size / picture.width)
            middle = start + size * (PICTURE / 2 * along + 0.35 * up)
            box = AnnotationBbox(image, middle, xycoords=text.get_transform(), frameon=False, pad=0)
            figure.add_artist(box).set(label=run, zorder=text.get_zorder())
        else:
            piece = figure.text(start[0], start[1], run)
            piece.update_from(text)
            piece.set(horizontalalignment="left", rotation_mode="anchor")
    text.remove()


def as_svg(chart: Chart, width: int, title: str, name: str) -> str:
    """An <svg> element. `name` makes its ids unique in a page, and the same in every run."""
    settings: Any = {**_SETTINGS, "svg.hashsalt": f"{name} {width}"}
    with style.context("default"), rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas, output = chart.draw(width), io.StringIO()
        canvas.figure.savefig(
            output, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    drawn = output.getvalue()
    body = drawn[drawn.index(">", drawn.index("<svg")) + 1 :]
    # Users' text has its < and > escaped by now, so this meets matplotlib's own tags only.
    body = re.sub(r"(?:\n\s*)?(<[^>]*>)", lambda tag: _NEEDLESS.sub("", tag[1]), body)
    size = f"{canvas.width:g}", f"{canvas.height:g}"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{size[0]}" height="{size[1]}" viewBox="0 0 {size[0]} {size[1]}" role="img" '
        f'font-family="{_FONTS}"><title>{escape(one_line(title))}</title>'
        f"<style>{EMOJI_FACE}</style>{body}"
    )
