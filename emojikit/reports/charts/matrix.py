"""A table of percentages, each cell shaded by its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from emojikit.reports.charts.canvas import BLUE, INK, MUTED, SMALL, WIDE, Canvas, text_width

_SHADES = LinearSegmentedColormap.from_list("shades", ["#f4f6f8", "#86b3d4", BLUE])


@dataclass(frozen=True)
class Matrix:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]  # from 0 to 1; None leaves a cell blank
    darkest: float = 1
    row_title: str = ""
    column_title: str = ""

    def draw(self, width: int) -> Canvas:
        values = np.array(self.values, float)
        room_for_rows = 230 if width >= WIDE else 132 if len(self.columns) <= 12 else 80
        left = min(max(map(text_width, self.rows)), room_for_rows) + 8
        left = max(left, text_width(self.row_title, SMALL) + 8)
        across = min(64 if len(self.columns) < 6 else 36, (width - left - 2) / len(self.columns))
        down = min(28, max(across, 17))
        size = min(SMALL, across / 2.1)
        longest = max(text_width(column, SMALL) for column in self.columns)
        room, spare = min(longest, 170), width - left - across * (len(self.columns) - 0.5)
        angle = 0 if longest <= 1.5 * across else 45 if spare >= room * 0.71 else 90
        top = {0: 22, 45: room * 0.71 + 16, 90: room + 10}[angle] + 20 * bool(self.column_title)
        canvas = Canvas(width, top + down * len(self.rows) + 2)
        axes = canvas.axes(left, top, across * len(self.columns), down * len(self.rows))
        axes.pcolor(values, cmap=_SHADES, vmin=0, vmax=self.darkest, edgecolors="white", lw=1)
        axes.invert_yaxis()
        axes.set_axis_off()
        canvas.text(left, 9, self.column_title, width - left, SMALL, color=MUTED)
        canvas.text(left - 8, top - 10, self.row_title, size=SMALL, color=MUTED, ha="right")
        for index, row in enumerate(self.rows):
            canvas.text(left - 8, top + down * (index + 0.5), row, left - 8, ha="right")
        for index, column in enumerate(self.columns):
            x = left + across * (index + 0.5)
            if angle:
                canvas.text(x + 3, top - 6, column, room, min(SMALL, 0.9 * across), rotation=angle)
            else:
                canvas.text(x, top - 10, column, size=SMALL * min(1, across / longest), ha="center")
        for down_by, across_by in np.argwhere(~np.isnan(values)).tolist() if size >= 8 else ():
            value = values[down_by, across_by]
            if percentage := round(100 * value):
                is_dark = value > 0.7 * self.darkest
                x, y = left + across * (across_by + 0.5), top + down * (down_by + 0.5)
                canvas.text(
                    x, y, str(percentage), size=size, ha="center", color="white" if is_dark else INK
                )
        return canvas
