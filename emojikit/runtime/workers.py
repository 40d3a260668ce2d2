"""Run a function over tasks on several processes or machines, in order and with flat memory."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from typing import TypeVar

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


def map_ordered(
    function: Callable[[Task], Result],
    tasks: Iterable[Task | None],
    workers: int | None,
    *,
    warm_up: int = 0,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(task)` for each task, which must be picklable and safe to repeat.

    Without a Dask `scheduler`, the first `warm_up` tasks run in this process: small inputs then
    start no worker, and forked workers inherit the models that those tasks loaded. None among the
    tasks says that the next may be long in coming, so all results so far are delivered first.
    """
    count = core_count(workers)
    pending: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        pool = stack.enter_context(dask_pool(scheduler)) if scheduler else None
        for task in tasks:
            if task is not None and pool is None and (count == 1 or warm_up > 0):
                warm_up -= 1
                yield function(task)
            elif task is not None:
                pool = pool or stack.enter_context(local_pool(count))
                pending.append(pool.executor.submit(function, task))
            while (
                pool
                and pending
                and (task is None or len(pending) > 2 * pool.width or pending[0].done())
            ):
                yield _result(pending.popleft(), pool)
        while pool and pending:
            yield _result(pending.popleft(), pool)


def _result(future: Future[Result], pool: Pool) -> Result:
    while not wait([future], _POLL_SECONDS).done:
        pool.check_workers()
    return future.result()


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
