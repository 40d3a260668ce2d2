"""Share the cores among runs, so that they all finish at about the same time."""

import threading
from bisect import insort
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from operator import attrgetter

from emojikit.embeddings.runs import Run
from emojikit.runtime.progress import Advance, track
from emojikit.runtime.workers import map_ordered


def train_runs(runs: Sequence[Run], cores: int, scheduler: str | None = None) -> None:
    """Do the runs that have no output yet. A Dask cluster must see their files."""
    waiting = [run for run in runs if not run.output.exists()]
    with track("Training", sum(run.work for run in waiting), "tokens") as advance:
        if scheduler:
            waiting.sort(key=attrgetter("work"), reverse=True)
            for work in map_ordered(_train_whole, waiting, cores, scheduler=scheduler):
                advance(work)
        else:
            _train_on_threads(waiting, max(1, cores // max(run.threads for run in runs)), advance)


def _train_whole(run: Run) -> int:
    _exhaust(run.train(lambda amount: None))
    return run.work


def _exhaust(steps: Iterator[None]) -> None:
    for _ in steps:
        pass


def _train_on_threads(runs: Sequence[Run], lanes: int, advance: Advance) -> None:
    """Both engines train without the GIL."""
    schedule, pool = Schedule(runs, lanes, advance), ThreadPoolExecutor(lanes)
    try:
        for lane in as_completed([pool.submit(_exhaust, schedule.lane()) for _ in range(lanes)]):
            lane.result()
    except BaseException:  # a failure or Ctrl-C is passed on without waiting for the others
        schedule.stopped = True
        pool.shutdown(wait=False)
        raise
    pool.shutdown()


class _Task:
    def __init__(self, run: Run, schedule: "Schedule") -> None:
        self.left: float = run.work
        self.steps = run.train(lambda amount: schedule.advance(self, amount))


class Schedule:
    """The longest runs go first. One that would otherwise end alone takes a shorter one's lane.

    So five runs on two cores take the time of two and a half, while few models are in memory and
    runs still finish, and are saved, one after another.
    """

    def __init__(self, runs: Sequence[Run], lanes: int, show_progress: Advance) -> None:
        self.stopped = False
        self._lanes, self._show_progress, self._lock = lanes, show_progress, threading.Lock()
        self._waiting = sorted((_Task(run, self) for run in reversed(runs)), key=attrgetter("left"))
        self._left = sum(task.left for task in self._waiting)

    def lane(self) -> Iterator[None]:
        """One core's work, a step at a time, until none is left for it."""
        task = None
        while task := self._next(task):
            try:
                yield next(task.steps)
            except StopIteration:
                task = None

    def advance(self, task: _Task, amount: float) -> None:
        if self.stopped:
            raise InterruptedError
        with self._lock:
            task.left -= amount
            self._left -= amount
        self._show_progress(amount)

    def _next(self, current: _Task | None) -> _Task | None:
        with self._lock:
            if not self._waiting:
                return current
            if current is None:
                return self._waiting.pop()
            if self._waiting[-1].left >= self._left / self._lanes > current.left > 0:
                insort(self._waiting, current, key=attrgetter("left"))
                return self._waiting.pop()
            return current
