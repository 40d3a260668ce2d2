"""Small multiples: the same chart for each corpus, pair or tag, on one scale."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from emojikit.reports.charts.canvas import (
    BLUE,
    BOLD,
    INK,
    MUTED,
    PALE,
    SMALL,
    WIDE,
    Canvas,
    key_height,
    text_width,
)
from emojikit.reports.charts.dots import Estimate
from emojikit.runtime.wording import decimal

_TITLE, _BAR = 26, 21


@dataclass(frozen=True)
class Bars:
    """Each panel's bars are a label, a length, and the words at the bar's end."""

    panels: Mapping[str, Sequence[tuple[str, float, str]]]
    label_size: float = 13

    def draw(self, width: int) -> Canvas:
        bars = [bar for panel in self.panels.values() for bar in panel]
        labels = max(text_width(label, self.label_size) for label, _, _ in bars) + 6
        values = max(text_width(words, SMALL) for _, _, words in bars) + 22
        labels = min(labels, width - values - 42)  # a long name must leave room for its bar
        height = _BAR * max(map(len, self.panels.values()))
        grid = _Grid(len(self.panels), width, labels + values + 42, _TITLE + height + 14)
        canvas, longest = Canvas(width, grid.height), max(length for _, length, _ in bars) or 1
        span = grid.panel_width - labels - values
        for (x, y), (title, panel) in zip(grid.corners(), self.panels.items(), strict=True):
            canvas.text(x, y + 11, title, grid.panel_width - 14, weight="bold")
            axes = canvas.axes(x + labels, y + _TITLE, span, height)
            middles = _BAR * (np.arange(len(panel)) + 0.5)
            axes.hlines(middles, 0, [length for _, length, _ in panel], BLUE, linewidth=13)
            axes.set(xlim=(0, longest), ylim=(height, 0))
            axes.set_axis_off()
            for middle, (label, length, words) in zip(middles + y + _TITLE, panel, strict=True):
                canvas.text(x, middle, label, labels - 6, size=self.label_size)
                end = x + labels + span * length / longest + 4
                canvas.text(end, middle, words, size=SMALL, color=MUTED)
        return canvas


@dataclass(frozen=True)
class Curve:
    x: Sequence[float]
    estimates: Sequence[Estimate]
    is_reference: bool = False  # drawn dashed and grey, behind the other


@dataclass(frozen=True)
class Lines:
    panels: Mapping[str, Sequence[Curve]]
    ticks: Mapping[float, str]
    meaning: str
    reference_meaning: str = ""
    axis: str = ""
    number: Callable[[float | None], str] = decimal
    reach: float = 0.01
    colours: Mapping[str, str] = field(default_factory=dict)  # by panel

    def draw(self, width: int) -> Canvas:
        looks = {self.meaning: _looks(False), self.reference_meaning: _looks(True)}
        key = {words: look for words, look in looks.items() if words}
        top, height = key_height([*key], width), 260 if len(self.panels) == 1 else 96
        titles = BOLD * max(map(text_width, self.panels)) + 18
        narrowest = min(max(170, titles), 240) if width >= WIDE else 170
        grid = _Grid(len(self.panels), min(width, 440 * len(self.panels)), narrowest, height + 62)
        canvas = Canvas(width, top + grid.height + 14 * bool(self.axis))
        canvas.key(key)
        values = [e for curves in self.panels.values() for c in curves for e in c.estimates]
        known = [0, self.reach, *np.array(values, float).ravel()]
        locator = MaxNLocator(height // 60 + 3, steps=[1, 2, 5, 10])
        least = np.nanmin(known)
        levels = list(locator.tick_values(least, np.nanmax(known)))
        for (x, y), (title, curves) in zip(grid.corners(), self.panels.items(), strict=True):
            canvas.text(x, top + y + 11, title, grid.panel_width - 18, weight="bold")
            axes = canvas.axes(x + 42, top + y + _TITLE + 4, grid.panel_width - 56, height)
            self._frame(axes, room=grid.panel_width - 56)
            axes.set(yticks=levels, ylim=(least, levels[-1]))
            for curve in curves:
                _plot(axes, curve, self.colours.get(title, BLUE))
        middle = grid.columns * grid.panel_width / 2
        canvas.text(middle, canvas.height - 9, self.axis, width, SMALL, color=MUTED, ha="center")
        return canvas

    def _frame(self, axes: Axes, room: float) -> None:
        places = sorted(self.ticks)
        widest = max(text_width(words, SMALL) for words in self.ticks.values()) + 16
        shown = places[:: math.ceil(len(places) / max(2, room // widest))]
        margin = 0.06 * (places[-1] - places[0]) or 1
        axes.set(xlim=(places[0] - margin, places[-1] + margin))
        axes.set_xticks(shown, [self.ticks[place] for place in shown])
        axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: self.number(y)))
        axes.grid(axis="y")
        axes.axhline(0, color=MUTED, linewidth=0.8)


def calendar_places(periods: Iterable[str]) -> dict[str, int]:
    """A place for each period from the first to the last, so that gaps keep their length."""
    starts = np.unique(np.array([*periods], "datetime64"))
    step = int(np.gcd.reduce(np.diff(starts).astype(int))) or 1  # 7 for weeks
    return {str(day): n for n, day in enumerate(np.arange(starts[0], starts[-1] + 1, step))}


def _looks(is_reference: bool, colour: str = BLUE) -> dict[str, Any]:
    if is_reference:
        return {"color": INK, "linestyle": (0, (3, 2)), "linewidth": 1.2}
    return {"color": colour, "marker": "o", "markersize": 4.5, "linewidth": 1.8, "zorder": 3}


def _plot(axes: Axes, curve: Curve, colour: str) -> None:
    value, low, high = np.array(curve.estimates, float).T
    looks = _looks(curve.is_reference, colour)
    shade, alpha = (PALE, 0.6) if curve.is_reference else (colour, 0.18)
    if len(value) == 1:  # a band and a dashed line both need two points
        axes.vlines(curve.x, low, high, linewidth=12, color=shade, alpha=alpha)
        looks = {"marker": "_", "markersize": 16, **looks}
    elif len(value) > 24:
        looks["markersize"] = 2
    axes.fill_between(curve.x, low, high, linewidth=0, color=shade, alpha=alpha)
    axes.plot(curve.x, value, clip_on=False, **looks)


class _Grid:
    """As many panels in a row as fit, and rows of equal length where that is possible."""

    def __init__(self, panels: int, width: float, narrowest: float, panel_height: float) -> None:
        rows = math.ceil(panels / max(1, width // narrowest))
        self._panels, self._panel_height = panels, panel_height
        self.columns = math.ceil(panels / rows)
        self.panel_width, self.height = width / self.columns, rows * panel_height

    def corners(self) -> Iterator[tuple[float, float]]:
        for row, column in (divmod(panel, self.columns) for panel in range(self._panels)):
            yield column * self.panel_width, row * self._panel_height
