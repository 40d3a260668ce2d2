"""What commands show: rich on a terminal, a few plain lines otherwise, nothing when quiet.

Everything shown here may hold users' text, so none of it is read as markup or escape codes.
"""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"[-+−\[(]?\d[\d,.%×\s\[\]()+−–-]*|–|")


@dataclass(frozen=True)
class Table:
    """Whole numbers get separators, other numbers three decimals, and None a dash."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Drawing:
    """Lines that must not be wrapped, such as a dendrogram."""

    title: str
    lines: Sequence[str]


Part = str | Table | Drawing


@dataclass(frozen=True)
class Display:
    quiet: bool

    def summary(self, headline: str, *parts: Part) -> None:
        """What a step did, on standard error. Logs get the sentences, and no tables."""
        if self.quiet:
            return
        if sys.stderr.isatty():
            _draw(sys.stderr, headline, parts)
        else:
            for line in headline, *parts:
                if isinstance(line, str) and line:
                    sys.stderr.write(printable(line) + "\n")

    def command(self, line: str) -> None:
        """A command that is about to run, as one would type it."""
        if sys.stderr.isatty() and not self.quiet:
            console_on(sys.stderr).print(f"\n$ {printable(line)}", style="green", soft_wrap=True)
        else:
            self.summary(f"$ {line}")

    def answer(self, data: Any, headline: str, *parts: Part) -> None:
        """A command's result, on standard output: drawn on a terminal, else `data` as JSON."""
        from emojikit.runtime.files import json_document

        if sys.stdout.isatty():
            _draw(sys.stdout, headline, parts)
        else:
            sys.stdout.buffer.write(json_document(data))


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def console_on(file: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False)


def _draw(file: TextIO, headline: str, parts: Sequence[Part]) -> None:
    console = console_on(file)
    console.print(printable(headline), style="bold")
    for part in parts:
        if isinstance(part, str):
            if part:
                console.print(printable(part))
            continue
        console.print("\n" + printable(part.title), style="cyan")
        if isinstance(part, Table):
            console.print(_rich_table(part))
        else:
            console.print(printable("\n".join(part.lines)), no_wrap=True, overflow="ellipsis")


def _rich_table(table: Table) -> "RenderableType":
    from rich import box
    from rich.table import Table as RichTable

    rows = [[_cell(value) for value in row] for row in table.rows]
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, column in enumerate(table.columns):
        numeric = all(_NUMBER.fullmatch(row[index]) for row in rows)
        drawn.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*row)
    return drawn


def _cell(value: Any) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))
