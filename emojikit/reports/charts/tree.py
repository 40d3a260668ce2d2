"""A dendrogram with its cut."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import dendrogram

from emojikit.reports.charts.canvas import BLUE, BOLD, MUTED, RUST, SMALL, Canvas, text_width

_LINE, _TOP, _AXIS = 24, 24, 42
_LEAF = 10  # SciPy's distance between two leaves


@dataclass(frozen=True)
class Tree:
    linkage: NDArray[np.floating]  # SciPy's; a join that is forbidden is at infinity
    labels: Sequence[str]
    cut: float
    merged: Collection[str]  # the labels that share a group
    axis: str

    def draw(self, width: int) -> Canvas:
        tree = self.linkage.copy()
        furthest = 1.05 * max(self.cut, 0.01, *tree[np.isfinite(tree[:, 2]), 2])
        tree[:, 2] = tree[:, 2].clip(0, 2 * furthest)  # what never joins runs off the edge
        drawn = dendrogram(tree, no_plot=True)
        left = min(max(map(text_width, self.labels)) * BOLD, 0.48 * width) + 8
        height, span = _LINE * len(self.labels), width - left - 14
        canvas = Canvas(width, _TOP + height + _AXIS)
        axes = canvas.axes(left, _TOP, span, height)
        axes.set(xlim=(0, furthest), ylim=(_LEAF * len(self.labels), 0), yticks=[])
        axes.locator_params(axis="x", nbins=max(3, span // 70))
        for x, y in zip(drawn["dcoord"], drawn["icoord"], strict=True):
            joined = max(x) <= self.cut
            axes.plot(x, y, color=BLUE if joined else MUTED, linewidth=2.6 if joined else 1)
        axes.axvline(self.cut, color=RUST, linestyle=(0, (4, 3)), linewidth=1.4)

        cut = min(left + span * self.cut / furthest, width - 32)
        canvas.text(cut, 11, f"cut at {self.cut:.2f}", size=SMALL, color=RUST, ha="center")
        canvas.text(width, canvas.height - 11, self.axis, width, SMALL, color=MUTED, ha="right")
        for line, label in enumerate(self.labels[leaf] for leaf in drawn["leaves"]):
            weight = "bold" if label in self.merged else "normal"
            y = _TOP + _LINE * (line + 0.5)
            canvas.text(left - 8, y, label, left - 8, ha="right", weight=weight)
        return canvas
