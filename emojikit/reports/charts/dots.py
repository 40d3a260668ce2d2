"""Estimates with their intervals, one a line, each beside its ceiling if it has one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from emojikit.reports.charts.canvas import (
    BLUE,
    INK,
    MUTED,
    PALE,
    SIZE,
    SMALL,
    WIDE,
    Canvas,
    key_height,
    text_width,
)
from emojikit.runtime.wording import decimal

Estimate = tuple[float | None, float | None, float | None]  # the value, then its interval
NOTHING: Estimate = (None, None, None)

_LINE, _GAP, _VALUES, _AXIS = 22, 14, 46, 44


@dataclass(frozen=True)
class Dot:
    label: str
    estimate: Estimate
    ceiling: Estimate = NOTHING
    notes: Sequence[str] = ()
    hollow: bool = False
    heading: str = ""  # starts a block wherever it changes


@dataclass(frozen=True)
class Dots:
    dots: Sequence[Dot]
    axis: str
    meaning: str = ""  # of a filled dot, for the key
    hollow_meaning: str = ""
    note_titles: Sequence[str] = ()
    number: Callable[[float | None], str] = decimal
    reach: float = 1  # the axis goes at least this far
    ceiling_meaning: str = "Noise ceiling"

    def draw(self, width: int) -> Canvas:
        layout, key = _Layout(self, width), self.key()
        top = key_height([*key], width) + (_LINE if self.note_titles and layout.wide else 0)
        places, headings, height = layout.places()
        canvas = Canvas(width, top + height + _AXIS)
        canvas.key(key)
        axes = canvas.axes(layout.left, top, layout.span, height)
        self.plot(axes, self.dots, places, height, ticks=max(2, int(layout.span // 48)))
        middle = layout.left + layout.span / 2 if layout.wide else width / 2
        canvas.text(middle, top + height + 34, self.axis, width, SMALL, color=MUTED, ha="center")
        for y, heading in headings:
            canvas.text(0, top + y, heading, width - 20, weight="bold", backgroundcolor="white")
        for y, dot in zip(places, self.dots, strict=True):
            layout.label(canvas, top + y, dot)
        if layout.wide:
            layout.columns(canvas, top - _LINE / 2, self.note_titles, size=SMALL, color=MUTED)
        return canvas

    def key(self) -> dict[str, dict[str, Any]]:
        spanned = any(dot.estimate[1] is not None for dot in self.dots)
        dot = {"color": BLUE, "marker": "o", "linewidth": 1.6 * spanned}
        key = {self.meaning + ", with its 95% interval" * spanned: dot} if self.meaning else {}
        if self.hollow_meaning and any(d.hollow and d.estimate[0] is not None for d in self.dots):
            key[self.hollow_meaning] = dot | {"markerfacecolor": "white"}
        if any(dot.ceiling[0] is not None for dot in self.dots):
            bar = {"marker": "|", "markersize": 13, "markeredgewidth": 2, "markeredgecolor": INK}
            is_band = any(dot.ceiling[1] is not None for dot in self.dots)
            key[self.ceiling_meaning] = {"color": PALE, "linewidth": 9 * is_band, **bar}
        return key

    def plot(
        self, axes: Axes, dots: Sequence[Dot], places: Sequence[float], height: float, ticks: int
    ) -> None:
        """Some of the dots, on the scale of all."""
        everything = np.array([(*dot.estimate, *dot.ceiling) for dot in self.dots], float).ravel()
        least, most = np.nanmin([0, *everything]), np.nanmax([self.reach, *everything])
        value, low, high = np.array([dot.estimate for dot in dots], float).T
        ceiling, floor, roof = np.array([dot.ceiling for dot in dots], float).T
        y = np.array(places)
        margin = 0.025 * (most - least) or 0.025
        axes.set(xlim=(least - margin, most + margin), ylim=(height, 0), yticks=[])
        axes.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: self.number(x)))
        axes.grid(axis="x")
        axes.axvline(0, color=MUTED, linewidth=0.8)
        axes.hlines(y, floor, roof, PALE, linewidth=9)
        axes.plot(ceiling, y, "|", color=INK, markersize=13, markeredgewidth=2)
        axes.hlines(y, low, high, BLUE, linewidth=1.6, zorder=3)
        hollow = np.array([dot.hollow for dot in dots])
        for chosen, face in (~hollow, BLUE), (hollow, "white"):
            axes.plot(value[chosen], y[chosen], "o", color=BLUE, mfc=face, markersize=7, zorder=4)


@dataclass(frozen=True)
class SideBySide:
    """The same dots with a line for each heading, and a plot for each label."""

    chart: Dots

    def draw(self, width: int) -> Canvas:
        chart, key = self.chart, self.chart.key()
        lines = list(dict.fromkeys(dot.heading for dot in chart.dots))
        titles = list(dict.fromkeys(dot.label for dot in chart.dots))
        left, height = min(max(map(text_width, lines)), 120) + _GAP, _LINE * len(lines)
        columns = min(len(titles), 3 if width >= WIDE else 1)
        span, top = (width - left) / columns, key_height([*key], width)
        panel = _LINE + height + _AXIS - 10
        canvas = Canvas(width, top + math.ceil(len(titles) / columns) * panel + 10)
        canvas.key(key)
        for index, title in enumerate(titles):
            x, y = left + index % columns * span, top + index // columns * panel + _LINE
            canvas.text(x, y - _LINE / 2, title, span - _GAP, weight="bold")
            dots = [dot for dot in chart.dots if dot.label == title]
            places = [_LINE * (lines.index(dot.heading) + 0.5) for dot in dots]
            chart.plot(canvas.axes(x, y, span - 28, height), dots, places, height, ticks=3)
            for line, words in enumerate(lines if index % columns == 0 else ()):
                canvas.text(0, y + _LINE * (line + 0.5), words, left - _GAP)
        canvas.text(
            width / 2, canvas.height - 11, chart.axis, width, SMALL, color=MUTED, ha="center"
        )
        return canvas


class _Layout:
    """Labels stand left of the plot and notes right of it. A phone gets them on their own lines."""

    def __init__(self, chart: Dots, width: int) -> None:
        self._chart, self._width, self.wide = chart, width, width >= WIDE
        labels = max(text_width(dot.label) for dot in chart.dots)
        self._stacked = not self.wide and (labels > 165 or bool(chart.note_titles))
        self._notes = [
            min(
                300 / len(chart.note_titles),
                max(text_width(title, SMALL), *(text_width(dot.notes[i]) for dot in chart.dots)),
            )
            for i, title in enumerate(chart.note_titles if self.wide else ())
        ]
        self.left = 18 if self._stacked else min(labels, 300 - sum(self._notes) / 2.5) + _GAP
        self.span = width - self.left - _VALUES - sum(room + _GAP for room in self._notes) - 2

    def places(self) -> tuple[list[float], list[tuple[float, str]], float]:
        """How far down each dot and each heading is, and the whole height."""
        y, heading, headings = 2.0, "", []
        places: list[float] = []
        for dot in self._chart.dots:
            if dot.heading != heading:
                y += _LINE + (8 if places else 0)
                headings.append((y - _LINE / 2, heading := dot.heading))
            y += 21 * self._stacked
            places.append(y + _LINE / 2)
            y += _LINE + (17 * len(self._lines_under(dot)) + 5) * self._stacked
        return places, headings, y + 2

    def label(self, canvas: Canvas, y: float, dot: Dot) -> None:
        value = self._chart.number(dot.estimate[0])
        canvas.text(self.left + self.span + _VALUES, y, value, ha="right", weight="bold")
        if not self._stacked:
            canvas.text(0, y, dot.label, self.left - _GAP)
            self.columns(canvas, y, dot.notes)
            return
        backed: dict[str, Any] = {"bbox": {"facecolor": "white", "linewidth": 0, "pad": 1}}
        canvas.rule(y - 31)
        canvas.text(0, y - 18, dot.label, self._width - 2, **backed)
        for i, line in enumerate(self._lines_under(dot), 1):
            canvas.text(0, y + 17 * i, line, self._width - 2, SMALL, color=MUTED, **backed)

    def columns(
        self, canvas: Canvas, y: float, cells: Sequence[str], size: float = SIZE, color: str = INK
    ) -> None:
        x = self.left + self.span + _VALUES + _GAP
        for cell, room in zip(cells, self._notes, strict=True):
            canvas.text(x, y, cell, room, size, color=color)
            x += room + _GAP

    def _lines_under(self, dot: Dot) -> list[str]:
        titled = zip(self._chart.note_titles, dot.notes, strict=True)
        notes = [f"{title}: {note}" for title, note in titled if note]
        together = " · ".join(notes)
        return [together] if notes and text_width(together, SMALL) < self._width else notes
