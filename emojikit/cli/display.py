"""What commands show: rich on a terminal, a few plain lines otherwise, nothing when quiet.

Everything shown here may hold users' text, so none of it is read as markup or escape codes.
"""

import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TextIO

from emojikit.classify.annotation.questions import Ask
from emojikit.commands.audience import Audience
from emojikit.commands.results import JsonResult, Result
from emojikit.commands.summary import Part, Summary, Table
from emojikit.runtime.files import json_document
from emojikit.runtime.wording import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


@dataclass(frozen=True)
class Display(Audience):
    quiet: bool

    def conclude(self, result: Result) -> None:
        """Show the result of the command that the user typed."""
        sys.stdout.write(result.printed())
        sys.stdout.flush()
        if isinstance(result, JsonResult) and not sys.stdout.isatty():
            sys.stdout.buffer.write(json_document(result))
        elif isinstance(result, JsonResult):
            _draw(sys.stdout, result.describe())
        elif not self.quiet and sys.stderr.isatty():
            _draw(sys.stderr, result.describe())
        elif not result.is_nightly:
            self.result(result)

    def result(self, result: Result) -> None:
        if not self.quiet:
            summary = result.describe()
            self.summary(summary.finding, *summary.parts)

    def keyboard(self) -> AbstractContextManager[Ask]:
        from emojikit.cli.labelling import keyboard

        return keyboard(console_on(sys.stderr))

    def summary(self, headline: str, *parts: Part) -> None:
        """What a step did, on standard error. Logs get the sentences, and no tables."""
        if self.quiet:
            return
        if sys.stderr.isatty():
            _draw(sys.stderr, Summary(headline, parts))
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
        if sys.stdout.isatty():
            _draw(sys.stdout, Summary(headline, parts))
        else:
            sys.stdout.buffer.write(json_document(data))


def console_on(file: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=file, markup=False, emoji=False, highlight=False)


def _draw(file: TextIO, summary: Summary) -> None:
    console = console_on(file)
    console.print(printable(summary.finding), style="bold")
    for part in summary.parts:
        if isinstance(part, str):
            if part:
                console.print(printable(part))
            continue
        console.print("\n" + printable(part.title), style="cyan")
        if isinstance(part, Table):
            console.print(_rich_table(part))
        else:
            console.print(printable("\n".join(part.lines)), no_wrap=True, overflow="ellipsis")
    if summary.next_command:
        console.print(f"\nNext: {printable(summary.next_command)}", style="green", soft_wrap=True)


def _rich_table(table: Table) -> "RenderableType":
    from rich import box
    from rich.table import Table as RichTable

    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, numeric in zip(table.columns, table.numeric_columns(), strict=True):
        drawn.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in table.cells():
        drawn.add_row(*row)
    return drawn
