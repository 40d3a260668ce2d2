"""Run a study's stale jobs, in order; a step's shards side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from emojikit.commands.audience import audience
from emojikit.commands.results import Result
from emojikit.pipeline.freshness import Records, outputs_recorded_in
from emojikit.pipeline.jobs import Command, Job
from emojikit.pipeline.planning import Stage, plan_study
from emojikit.pipeline.shards import remove_other_shards
from emojikit.runtime import progress
from emojikit.runtime.files import sole_writer
from emojikit.runtime.workers import core_count, map_ordered


class JobStatus(NamedTuple):
    job: Job
    stale_because: str | None  # None for a job that is up to date


def foresee_study(study: Path) -> list[JobStatus]:
    records, statuses = Records.of(study), []
    changing: set[Path] = set()  # outputs that will be made anew, and the folders around them
    for stage in plan_study(study):
        for job in stage.jobs:
            reason = records.why_stale(job)
            if reason is None and changing.intersection(job.inputs):
                reason = "an earlier step is stale"
            if reason:
                changing.update(job.outputs, stage.shard_folders)
            statuses.append(JobStatus(job, reason))
    return statuses


def run_study(study: Path, workers: int | None, scheduler: str | None) -> list[JobStatus]:
    stages = plan_study(study)
    with sole_writer(study.absolute(), "is at work on"):
        recorded = outputs_recorded_in(study.absolute().parent)
        for stage in stages:
            wanted = {path for job in stage.jobs for path in job.outputs}
            for folder, suffix in stage.shard_folders.items():
                remove_other_shards(folder, suffix, wanted, recorded)
        runner = _Runner(Records.of(study), workers, scheduler)
        return [status for stage in stages for status in runner.run(stage)]


@dataclass(frozen=True)
class _Runner:
    records: Records
    workers: int | None
    scheduler: str | None

    def run(self, stage: Stage) -> list[JobStatus]:
        statuses = [JobStatus(job, self.records.why_stale(job)) for job in stage.jobs]
        stale = [job for job, reason in statuses if reason]
        workers, scheduler = self.workers, self.scheduler
        # With few shards, each is better off with all the workers to itself.
        if len(stale) > 1 and (scheduler or len(stale) >= 2 * core_count(workers) > 2):
            run_alone = partial(_run_alone, self.records)
            with progress.track("Shards", len(stale), "files") as advance:
                for _ in map_ordered(run_alone, _announced(stale), workers, scheduler=scheduler):
                    advance(1)
        else:
            for job in _announced(stale):
                with self.records.recording(job):
                    result = job.run(workers=workers, scheduler=scheduler)
                if isinstance(result, Result):
                    audience().result(result)
        return statuses


def _announced(jobs: list[Job]) -> Iterator[Job]:
    for job in jobs:
        if isinstance(job, Command):
            audience().command(str(job))
        yield job


def _run_alone(records: Records, job: Job) -> None:
    with progress.shown_on(None), records.recording(job):
        job.run(workers=1)
