"""A dendrogram with its cut."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import dendrogram

from emojikit.classify.grouping import Grouping
from emojikit.classify.groups import group_of_each
from emojikit.reports.charts.canvas import BLUE, BOLD, MUTED, RUST, SMALL, Canvas, text_width

_LINE, _TOP, _AXIS = 24, 24, 42
_LEAF = 10  # SciPy's distance between two leaves


@dataclass(frozen=True)
class Tree:
    grouping: Grouping
    axis: str

    def draw(self, width: int) -> Canvas:
        grouping, tree = self.grouping, self.grouping.tree.copy()
        furthest = 1.05 * max(grouping.cut, 0.01, *tree[np.isfinite(tree[:, 2]), 2])
        tree[:, 2] = tree[:, 2].clip(0, 2 * furthest)  # what never joins runs off the edge
        drawn = dendrogram(tree, no_plot=True)
        left = min(max(map(text_width, grouping.labels)) * BOLD, 0.48 * width) + 8
        height, span = _LINE * len(grouping.labels), width - left - 14
        canvas = Canvas(width, _TOP + height + _AXIS)
        axes = canvas.axes(left, _TOP, span, height)
        axes.set(xlim=(0, furthest), ylim=(_LEAF * len(grouping.labels), 0), yticks=[])
        axes.locator_params(axis="x", nbins=max(3, span // 70))
        for x, y in zip(drawn["dcoord"], drawn["icoord"], strict=True):
            joined = max(x) <= grouping.cut
            axes.plot(x, y, color=BLUE if joined else MUTED, linewidth=2.6 if joined else 1)
        axes.axvline(grouping.cut, color=RUST, linestyle=(0, (4, 3)), linewidth=1.4)

        cut = min(left + span * grouping.cut / furthest, width - 32)
        canvas.text(cut, 11, f"cut at {grouping.cut:.2f}", size=SMALL, color=RUST, ha="center")
        canvas.text(width, canvas.height - 11, self.axis, width, SMALL, color=MUTED, ha="right")
        group_of = group_of_each(grouping.groups)
        for line, label in enumerate(grouping.labels[leaf] for leaf in drawn["leaves"]):
            weight = "bold" if len(grouping.groups[group_of[label]]) > 1 else "normal"
            y = _TOP + _LINE * (line + 0.5)
            canvas.text(left - 8, y, label, left - 8, ha="right", weight=weight)
        return canvas
