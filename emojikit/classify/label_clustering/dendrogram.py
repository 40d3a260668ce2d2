"""A grouping's tree as lines of text. Labels stand on the right, so their width cannot skew it."""

from collections import defaultdict

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from emojikit.classify.label_clustering.linkage import Grouping

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_STROKES = " ───│┘└┴│┐┌┬│┤├┼"  # by the sum of the directions in which a cell's strokes leave it
_WIDTH = 44


def draw_dendrogram(grouping: Grouping) -> list[str]:
    """Height grows to the left. Labels that must stay apart are never joined."""
    tree, label_count = grouping.tree, len(grouping.labels)
    top = max([grouping.cut, 0.01, *tree[np.isfinite(tree[:, 2]), 2]]) * 1.03

    def column_at(height: float) -> int:
        return round((1 - min(height, top) / top) * (_WIDTH - 2))

    order = leaves_list(np.nan_to_num(tree)).tolist()
    places = {leaf: (2 * line, _WIDTH) for line, leaf in enumerate(order)}  # of each node
    cells: defaultdict[tuple[int, int], int] = defaultdict(int)
    cut = column_at(grouping.cut)
    for join, (first, second, height, _) in enumerate(tree.tolist()):
        children = sorted([places[int(first)], places[int(second)]])
        column = column_at(height)
        if column == cut:  # rounding must not put a join on the wrong side
            column += 1 if join < label_count - len(grouping.groups) else -1
        column = min(column, *(start for _, start in children))
        for line, start in children:
            for step in range(column, start):
                cells[line, step] |= _RIGHT
                cells[line, step + 1] |= _LEFT
        for line in range(children[0][0], children[1][0]) if np.isfinite(height) else ():
            cells[line, column] |= _DOWN
            cells[line + 1, column] |= _UP
        places[label_count + join] = (children[0][0] + children[1][0]) // 2, column

    lines = []
    for line in range(2 * label_count - 1):
        strokes = [_STROKES[cells[line, column]] for column in range(_WIDTH)]
        strokes[cut] = "┊" if strokes[cut] == " " else strokes[cut]
        label = "" if line % 2 else grouping.labels[order[line // 2]]
        lines.append(f"{''.join(strokes)} {label}".rstrip())
    scale = f"{top:.2f}".ljust(_WIDTH - 2) + "0"
    return [scale, *lines, " " * cut + f"cut at {grouping.cut:.2f}"]
