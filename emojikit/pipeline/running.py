"""Run a study's stale jobs, in order; a step's shards side by side."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from emojikit.commands.audience import audience
from emojikit.commands.results import Result
from emojikit.pipeline.freshness import JobRecords, outputs_recorded_in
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
    records, statuses = JobRecords.of(study), []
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
        runner = _Runner(JobRecords.of(study), _followers(stages), workers, scheduler)
        return [status for stage in stages for status in runner.run(stage)]


def _followers(stages: list[Stage]) -> dict[Path, Command]:
    """Each `tokenize` that reads one file and nothing else, by that file."""
    jobs = (job for stage in stages for job in stage.jobs if isinstance(job, Command))
    return {job.inputs[0]: job for job in jobs if job.name == "tokenize" and len(job.inputs) == 1}


class _Pass(NamedTuple):
    """A job, and the `tokenize` of its posts that it does on the way, if there is one."""

    job: Job
    follower: Command | None

    def run(self, records: JobRecords, workers: int | None, scheduler: str | None) -> list[object]:
        job, follower = self
        if follower is None or not isinstance(job, Command):
            with records.recording(job):
                return [job.run(workers=workers, scheduler=scheduler)]
        with records.recording(job):
            results = job.run_into(follower, workers=workers, scheduler=scheduler)
        with records.recording(follower):
            return results


@dataclass(frozen=True)
class _Runner:
    records: JobRecords
    followers: dict[Path, Command]
    workers: int | None
    scheduler: str | None
    done_on_the_way: list[Job] = field(default_factory=list)

    def run(self, stage: Stage) -> list[JobStatus]:
        reasons = [self.records.why_stale(job) for job in stage.jobs]
        stale = [self._pass(job) for job, why in zip(stage.jobs, reasons, strict=True) if why]
        workers, scheduler = self.workers, self.scheduler
        # With few shards, each is better off with all the workers to itself.
        if len(stale) > 1 and (scheduler or len(stale) >= 2 * core_count(workers) > 2):
            run_alone = partial(_run_alone, self.records)
            with progress.track("Shards", len(stale), "files") as advance:
                for _ in map_ordered(run_alone, _announced(stale), workers, scheduler=scheduler):
                    advance(1)
        else:
            for one in _announced(stale):
                for result in one.run(self.records, workers, scheduler):
                    if isinstance(result, Result):
                        audience().result(result)
        done = {id(job) for job in self.done_on_the_way}
        return [
            JobStatus(job, "an earlier step was stale" if id(job) in done else why)
            for job, why in zip(stage.jobs, reasons, strict=True)
        ]

    def _pass(self, job: Job) -> _Pass:
        if isinstance(job, Command) and job.name == "filter":
            follower = self.followers.get(job.given["output"])
            self.done_on_the_way.extend([follower] if follower else [])
            return _Pass(job, follower)
        return _Pass(job, None)


def _announced(passes: list[_Pass]) -> Iterator[_Pass]:
    for one in passes:
        for job in one:
            if isinstance(job, Command):
                audience().command(str(job))
        yield one


def _run_alone(records: JobRecords, one: _Pass) -> None:
    with progress.shown_on(None):
        one.run(records, workers=1, scheduler=None)
