import importlib
import os
import shlex
import sys
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from emojikit.cli.display import Display
from emojikit.commands.registry import STEPS
from emojikit.commands.results import Result
from emojikit.commands.run import RunOptions
from emojikit.pipeline.jobs import Command, Job
from emojikit.pipeline.running import Verdict, Watcher, watched_by
from emojikit.runtime.wording import printable


def while_running(display: Display) -> AbstractContextManager[None]:
    return watched_by(_Narrator(display))


class _Narrator(Watcher):
    def __init__(self, display: Display) -> None:
        self._display = display

    def starting(self, job: Job) -> None:
        if isinstance(job, Command):
            self._display.command(str(job))

    def finished(self, job: Job, result: Any) -> None:
        # A result that a command would print has gone to the step's output file instead.
        if isinstance(job, Command) and hasattr(job.options(), "output"):
            if isinstance(result, Result):
                self._display.result(result)
                return
            name = STEPS[job.name].run.__name__
            command = importlib.import_module(f"emojikit.cli.commands.{name}")
            shown = replace(job, given=job.given | {"output": os.path.relpath(job.given["output"])})
            command.show(result, shown.options(), self._display)


def show(verdicts: list[Verdict], options: RunOptions, display: Display) -> None:
    stale = sum(reason is not None for _, reason in verdicts)
    if not options.dry_run:
        display.summary(f"Ran {stale:,} jobs; {len(verdicts) - stale:,} were up to date.")
        return
    lines = [f"cd {shlex.quote(str(Path(options.study).parent))}"]
    for job, reason in verdicts:
        lines += [f"# stale: {' '.join(reason.split())}" if reason else "# up to date", str(job)]
    sys.stdout.write(printable("\n".join(lines)) + "\n")
    display.summary(f"{stale:,} of {len(verdicts):,} jobs are stale.")
