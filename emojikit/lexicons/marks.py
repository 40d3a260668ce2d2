"""The cells that say whether a term is in a category: X, yes, 1, 0.5 and the like."""

import re
from collections.abc import Iterable

from emojikit.lexicons.collecting import EntryCollector

NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_MARKS = {
    **dict.fromkeys(["x", "ｘ", "×", "✓", "✔", "○", "y", "yes", "true"], 1.0),
    **dict.fromkeys(["", "-", "n", "no", "false", "na", "n/a"], 0.0),
}


def share_of_marks(cells: Iterable[str]) -> float | None:
    """How many of the filled cells are marks or weights, from 0 to 1; None if none is filled."""
    marks = [_weight(cell) is not None for cell in cells if cell]
    return sum(marks) / len(marks) if marks else None


class Memberships:
    """Reads one file's marks. A category vector is a plain mean, so only a weight's sign counts."""

    def __init__(self, collector: EntryCollector) -> None:
        self._collector = collector
        self._warned = False

    def says_member(self, cell: str, term: str, line: int) -> bool:
        weight = _weight(cell)
        if weight is None:
            hint = "Mark a word's categories with X, and leave its other cells empty."
            raise self._collector.error(f"{cell!r} is neither X nor a number", hint, line)
        if weight < 0:
            self._collector.skip("negative weight", term, line)
        elif weight not in (0, 1) and not self._warned:
            self._collector.warn("weights are not used: every weight above 0 counts as X", line)
            self._warned = True
        return weight > 0


def _weight(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else _MARKS.get(cell.casefold())
