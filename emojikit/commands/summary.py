"""What a result says about itself. A terminal, a log and a notebook each draw it their own way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from emojikit.runtime.wording import printable

_NUMBER = re.compile(r"[-+−\[(]?\d[\d,.%×\s\[\]()+−–-]*|–|")


@dataclass(frozen=True)
class Table:
    """Whole numbers get separators, other numbers three decimals, and None a dash."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def cells(self) -> list[list[str]]:
        return [[_cell(value) for value in row] for row in self.rows]

    def numeric_columns(self) -> list[bool]:
        cells = self.cells()
        return [all(_NUMBER.fullmatch(row[i]) for row in cells) for i in range(len(self.columns))]


@dataclass(frozen=True)
class Drawing:
    """Lines that must not be wrapped, such as a dendrogram."""

    title: str
    lines: Sequence[str]


Part = str | Table | Drawing


@dataclass(frozen=True)
class Summary:
    """The finding comes first, in one sentence. An empty string among the parts is left out."""

    finding: str
    parts: Sequence[Part] = ()
    next_command: str = ""  # the likely next step, as one would type it in a shell

    def sentences(self) -> list[str]:
        lines = self.finding, *self.parts
        return [printable(line) for line in lines if isinstance(line, str) and line]


def _cell(value: Any) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))
