"""Run a study's stale jobs, in order; a step's shards side by side."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from emojikit.commands.run import RunOptions
from emojikit.pipeline.freshness import Records
from emojikit.pipeline.jobs import Job
from emojikit.pipeline.planning import Stage, plan_study
from emojikit.runtime import progress
from emojikit.runtime.files import beside, sole_writer
from emojikit.runtime.workers import core_count, map_ordered


class Verdict(NamedTuple):
    job: Job
    stale_because: str | None  # None for a job that is up to date


class Watcher:
    """Told of each job as it starts, and of the result of each that ran in this process."""

    def starting(self, job: Job) -> None: ...

    def finished(self, job: Job, result: Any) -> None: ...


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def run_study(options: RunOptions) -> list[Verdict]:
    study = Path(options.study).absolute()
    stages, records = plan_study(Path(options.study)), Records(beside(study, "done"))
    if options.dry_run:
        return list(_foresee(stages, records))
    with sole_writer(study, "is at work on"):
        runner = _Runner(records, options, _watcher.get() or Watcher())
        return [verdict for stage in stages for verdict in runner.run(stage)]


def _foresee(stages: list[Stage], records: Records) -> Iterator[Verdict]:
    changing: set[Path] = set()  # outputs that will be made anew, and the folders around them
    for stage in stages:
        for job in stage.jobs:
            reason = records.why_stale(job)
            if reason is None and changing.intersection(job.inputs):
                reason = "an earlier step is stale"
            if reason:
                changing.update(job.outputs, stage.shard_folders)
            yield Verdict(job, reason)


@dataclass(frozen=True)
class _Runner:
    records: Records
    options: RunOptions
    watcher: Watcher

    def run(self, stage: Stage) -> list[Verdict]:
        self.records.remove_shards_but(stage.jobs, stage.shard_folders)
        verdicts = [Verdict(job, self.records.why_stale(job)) for job in stage.jobs]
        stale = [job for job, reason in verdicts if reason]
        workers, scheduler = self.options.workers, self.options.scheduler
        # With few shards, each is better off with all the workers to itself.
        if len(stale) > 1 and (scheduler or len(stale) >= 2 * core_count(workers) > 2):
            run_alone = partial(_run_alone, self.records)
            with progress.track("Shards", len(stale), "files") as advance:
                for _ in map_ordered(
                    run_alone, self._announced(stale), workers, scheduler=scheduler
                ):
                    advance(1)
        else:
            for job in self._announced(stale):
                result = self.records.run(job, workers=workers, scheduler=scheduler)
                self.watcher.finished(job, result)
        return verdicts

    def _announced(self, jobs: list[Job]) -> Iterator[Job]:
        for job in jobs:
            self.watcher.starting(job)
            yield job


def _run_alone(records: Records, job: Job) -> None:
    with progress.shown_on(None):
        records.run(job, workers=1)
