"""The `run` command."""

import os
import shlex
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

from emojikit.commands.options import Option, Options, Scheduler, Workers
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Summary
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import counted, printable

if TYPE_CHECKING:
    from emojikit.pipeline.running import JobStatus


@dataclass(frozen=True)
class RunOptions(Options):
    study: Annotated[StrPath, Option("A YAML file that lists the study's steps.", path="input")]
    _: KW_ONLY
    dry_run: Annotated[
        bool, Option("Run nothing. Print the work as shell commands, and say which are due.")
    ] = False
    workers: Workers = None
    scheduler: Scheduler = None


class StudyRun(Result, list["JobStatus"]):
    """Each job of a study, with the reason why it had to be run, if it had to."""

    def __init__(self, jobs: list["JobStatus"], study: Path, *, dry_run: bool = False) -> None:
        super().__init__(jobs)
        self.study, self.dry_run = study, dry_run

    @property
    def pages(self) -> list[str]:
        outputs = (path for job, _ in self for path in job.outputs)
        return [os.path.relpath(path) for path in outputs if path.suffix == ".html"]

    def describe(self) -> Summary:
        stale = sum(reason is not None for _, reason in self)
        if self.dry_run:
            following = shlex.join(["emojikit", "run", str(self.study)]) if stale else ""
            return Summary(f"{stale:,} of {counted(len(self), 'job')} would run.", (), following)
        return Summary(
            f"Ran {counted(stale, 'job')}, and skipped {len(self) - stale:,} as up to date.",
            [f"Open in a browser: {page}" for page in self.pages],
        )

    def printed(self) -> str:
        return self._script() if self.dry_run else ""

    def tables(self) -> Tables:
        return {"jobs": lambda: [{"command": str(job), "stale_because": why} for job, why in self]}

    def save(self, path: StrPath) -> Self:
        """Write the study as a shell script."""
        self._inputs.refuse_as_output(path)
        with open_output(path) as file:
            file.write(self._script().encode())
        return self

    def _script(self) -> str:
        lines = [f"cd {shlex.quote(str(self.study.parent))}"]
        for job, why in self:
            lines += [f"# stale: {' '.join(why.split())}" if why else "# up to date", str(job)]
        return printable("\n".join(lines)) + "\n"


@step(RunOptions)
def run(options: RunOptions) -> StudyRun:
    """Run a whole study from one file.

    A step is skipped when its inputs, its options and emojikit's version are unchanged, so a run
    that was killed goes on where it stopped. `emojikit demo` writes a study file to copy.

    Example:
      emojikit run study.yaml --dry-run
      emojikit run study.yaml
    """
    from emojikit.pipeline.running import foresee_study, run_study

    study = Path(options.study)
    if options.dry_run:
        return StudyRun(foresee_study(study), study, dry_run=True)
    return StudyRun(run_study(study, options.workers, options.scheduler), study)
