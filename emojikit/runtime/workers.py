"""Run a function over tasks on several processes, in order and with flat memory."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TypeVar

from emojikit.runtime.errors import EmojikitError

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Task = TypeVar("Task")
Result = TypeVar("Result")

_POLL_SECONDS = 0.2


def core_count(workers: int | None = None) -> int:
    """The number of workers asked for, or else the cores that this process may use."""
    if workers:
        return workers
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_ordered(
    function: Callable[[Task], Result],
    tasks: Iterable[Task | None],
    workers: int | None,
    *,
    warm_up: int = 0,
) -> Generator[Result, None, None]:
    """Yield `function(task)` for each task. The function and the tasks must be picklable.

    The first `warm_up` tasks run in this process: small inputs then start no worker, and forked
    workers inherit the models that those tasks loaded. None among the tasks says that the next
    may be long in coming, so all results so far are delivered first.
    """
    count = core_count(workers)
    pending: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        pool = None
        for task in tasks:
            if task is not None and (count == 1 or warm_up > 0):
                warm_up -= 1
                yield function(task)
            elif task is not None:
                pool = pool or stack.enter_context(_open_pool(count))
                pending.append(pool.submit(function, task))
            in_flight = 0 if task is None else 2 * count
            while pool and pending and (len(pending) > in_flight or pending[0].done()):
                yield pool.result(pending.popleft())
        while pool and pending:
            yield pool.result(pending.popleft())


class _Pool:
    """An executor, and the processes that it started."""

    def __init__(self, executor: Executor) -> None:
        import multiprocessing

        self.executor = executor
        others = set(multiprocessing.active_children())
        executor.submit(int)  # starts the workers
        self.processes: set[BaseProcess] = set(multiprocessing.active_children()) - others

    def submit(self, function: Callable[[Task], Result], task: Task) -> Future[Result]:
        return self.executor.submit(function, task)

    def result(self, future: Future[Result]) -> Result:
        # An executor waits for ever on a worker that dies halfway through sending its result.
        while not wait([future], _POLL_SECONDS).done:
            if any(process.exitcode for process in self.processes):
                raise BrokenExecutor
        return future.result()


@contextmanager
def _open_pool(count: int) -> Iterator[_Pool]:
    pool = _Pool(_local_executor(count))
    try:
        yield pool
    except BaseException as error:
        for process in pool.processes:
            process.terminate()
        pool.executor.shutdown(wait=False)
        if isinstance(error, BrokenExecutor):
            raise EmojikitError(
                "a worker process died, perhaps for lack of memory",
                hint="Run again, with fewer --workers if it repeats.",
            ) from error
        raise
    pool.executor.shutdown()


def _local_executor(count: int) -> Executor:
    # Forking costs milliseconds where a new interpreter costs a second, but it is only safe in a
    # process without other threads, and torch keeps threads that Python does not see.
    if sys.platform == "linux" and threading.active_count() == 1 and "torch" not in sys.modules:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        fork = multiprocessing.get_context("fork")
        return ProcessPoolExecutor(count, fork, _start_worker, (os.getpid(),))

    # Unlike the standard library's, loky's workers do not run the user's script again.
    import loky

    executor: Executor = loky.ProcessPoolExecutor(
        count,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    return executor


def _start_worker(parent: int) -> None:
    from threadpoolctl import threadpool_limits

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for everyone
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threadpool_limits(1)
    threading.Thread(target=leave_with_parent, daemon=True).start()
