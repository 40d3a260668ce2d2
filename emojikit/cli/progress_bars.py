"""Progress bars with rate and time left, for a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import filesize
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn, TimeRemainingColumn
from rich.text import Text

from emojikit.cli.display import console_on
from emojikit.runtime.progress import Advance
from emojikit.runtime.wording import printable

_SECONDS_BETWEEN_FRAMES = 0.1


class _CountAndRate(ProgressColumn):
    def render(self, task: Task) -> Text:
        unit, rate = task.fields["unit"], task.speed or 0
        if unit == "bytes":
            return Text(f"{filesize.decimal(int(task.completed))}, {filesize.decimal(int(rate))}/s")
        return Text(f"{task.completed:,.0f} {unit}, {rate:,.{0 if rate >= 100 else 1}f}/s")


class ProgressBars:
    """Frames are drawn as work advances: a drawing thread would rule out forking workers."""

    def __init__(self) -> None:
        self._drawn_at = 0.0
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            _CountAndRate(),
            TimeRemainingColumn(),
            console=console_on(sys.stderr),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )

    @contextmanager
    def __call__(self, description: str, total: float | None, unit: str) -> Iterator[Advance]:
        task = self._progress.add_task(printable(description), total=total, unit=unit)

        def advance(amount: float) -> None:
            self._progress.advance(task, amount)
            if time.monotonic() - self._drawn_at > _SECONDS_BETWEEN_FRAMES:
                self._drawn_at = time.monotonic()
                self._progress.start()
                self._progress.refresh()

        try:
            yield advance
        finally:
            self._progress.remove_task(task)
            if not self._progress.tasks:
                self._progress.stop()
