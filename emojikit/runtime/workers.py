"""Run a function over tasks on several processes or machines, in order and with flat memory."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from emojikit.runtime.pools import Pool, dask_pool, local_pool

Task = TypeVar("Task")
Result = TypeVar("Result")

_POLL_SECONDS = 0.2


def core_count(workers: int | None = None) -> int:
    """The number of workers asked for, or else the cores that this process may use."""
    if workers:
        return workers
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Finished(Generic[Result]):
    """Among the tasks, a result that is there already and only needs its place in the order."""

    result: Result


def map_ordered(
    function: Callable[[Task], Result],
    tasks: Iterable[Task | Finished[Result] | None],
    workers: int | None,
    *,
    warm_up: int = 0,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(task)` for each task, which must be picklable and safe to repeat.

    Without a Dask `scheduler`, the first `warm_up` tasks run in this process: small inputs then
    start no worker, and forked workers inherit the models that those tasks loaded. None among the
    tasks says that the next may be long in coming, so all results so far are delivered first.
    Where the tasks come from another such map, the two share their workers.
    """
    count = core_count(workers)
    pending: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        crew = _lent_crew.get()
        if crew is None or (crew.count, crew.scheduler) != (count, scheduler):
            crew = _Crew(count, scheduler, stack)
        for task in _lending(crew, iter(tasks)):
            is_local = crew.pool is None and not scheduler and (count == 1 or warm_up > 0)
            if isinstance(task, Finished):
                pending.append(_completed(task.result))
            elif task is not None and is_local:
                warm_up -= 1
                pending.append(_completed(function(task)))
            elif task is not None:
                pending.append(crew.submit(function, task))
            while pending and (task is None or pending[0].done() or len(pending) > crew.backlog):
                yield crew.result(pending.popleft())
        while pending:
            yield crew.result(pending.popleft())


@dataclass
class _Crew:
    """A pool that starts when it is first needed, and ends with the map that owns `stack`."""

    count: int
    scheduler: str | None
    stack: ExitStack
    pool: Pool | None = None

    @property
    def backlog(self) -> int:
        return 2 * (self.pool.width if self.pool else 1)

    def submit(self, function: Callable[[Task], Result], task: Task) -> Future[Result]:
        if self.pool is None:
            pool = dask_pool(self.scheduler) if self.scheduler else local_pool(self.count)
            self.pool = self.stack.enter_context(pool)
        return self.pool.executor.submit(function, task)

    def result(self, future: Future[Result]) -> Result:
        while self.pool and not wait([future], _POLL_SECONDS).done:
            self.pool.check_workers()
        return future.result()


_lent_crew: ContextVar[_Crew | None] = ContextVar("lent_crew", default=None)


def _lending(crew: _Crew, tasks: Iterator[Task]) -> Iterator[Task]:
    """A map that starts while the next task is being made finds the crew."""
    while True:
        earlier = _lent_crew.set(crew)
        try:
            task = next(tasks)
        except StopIteration:
            return
        finally:
            _lent_crew.reset(earlier)
        yield task


def _completed(result: Result) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(result)
    return future


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Thousands of new lists and dicts would set off sweeps that can find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
