"""What commands show: rich on a terminal, a few plain lines otherwise, nothing when quiet.

Everything shown here may hold users' text, so none of it is read as markup or escape codes.
"""

import os
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from emojikit.classify.annotation.questions import Ask
from emojikit.commands.audience import Audience
from emojikit.commands.results import JsonResult, Result
from emojikit.commands.summary import Summary, Table
from emojikit.runtime.files import json_document
from emojikit.runtime.wording import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


@dataclass(frozen=True)
class Display(Audience):
    quiet: bool

    def conclude(self, result: Result, *, is_saved: bool) -> None:
        """Show the result of the command that the user typed."""
        sys.stdout.write(result.printed())
        sys.stdout.flush()
        if isinstance(result, JsonResult) and not is_saved:
            if sys.stdout.isatty():
                _draw(sys.stdout, result.describe())
            else:
                sys.stdout.buffer.write(json_document(result))
        elif not self.quiet and (sys.stderr.isatty() or not result.is_nightly):
            _tell(result.describe())

    def result(self, result: Result) -> None:
        if not self.quiet:
            _tell(replace(result.describe(), next_command=""))

    def command(self, line: str) -> None:
        if sys.stderr.isatty() and not self.quiet:
            console_on(sys.stderr).print(f"\n$ {printable(line)}", style="green", soft_wrap=True)
        elif not self.quiet:
            _tell(Summary(f"$ {line}"))

    def keyboard(self) -> AbstractContextManager[Ask]:
        from emojikit.cli.labelling import keyboard

        return keyboard(console_on(sys.stderr))


def _tell(summary: Summary) -> None:
    """On standard error. A log gets the sentences, and no tables."""
    if sys.stderr.isatty():
        _draw(sys.stderr, summary)
    else:
        sys.stderr.writelines(f"{_from_here(line)}\n" for line in summary.sentences())


def _from_here(text: str) -> str:
    """Results know their whole paths, but users type them from the current folder."""
    here = Path.cwd()
    return printable(text if here == here.parent else text.replace(f"{here}{os.sep}", ""))


def console_on(file: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False)


def _draw(file: TextIO, summary: Summary) -> None:
    console = console_on(file)
    console.print(_from_here(summary.finding), style="bold")
    for part in summary.parts:
        if isinstance(part, str):
            if part:
                console.print(_from_here(part))
            continue
        console.print("\n" + printable(part.title), style="cyan")
        if isinstance(part, Table):
            console.print(_rich_table(part))
        else:
            console.print(printable("\n".join(part.lines)), no_wrap=True, overflow="ellipsis")
    if summary.next_command:
        console.print(f"\nNext: {_from_here(summary.next_command)}", style="green", soft_wrap=True)


def _rich_table(table: Table) -> "RenderableType":
    from rich import box
    from rich.table import Table as RichTable

    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, numeric in zip(table.columns, table.numeric_columns(), strict=True):
        drawn.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in table.cells():
        drawn.add_row(*row)
    return drawn
