"""Workers behind `concurrent.futures.Executor`: local processes, or a Dask cluster's."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from emojikit.runtime.errors import EmojikitError, needs_extra

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_CONNECT_SECONDS = 10
# A batch system may take long to start the first worker; a lost one is restarted in seconds.
_FIRST_WORKER_SECONDS, _LOST_WORKERS_SECONDS = 3600, 20
_LEAST_CLUSTER_WIDTH = 16  # a cluster may grow after we have looked


class Pool(NamedTuple):
    executor: Executor
    width: int  # how many tasks it runs at once
    check_workers: Callable[[], None]  # raises if a result can no longer come


@contextmanager
def local_pool(count: int) -> Iterator[Pool]:
    import multiprocessing

    executor, others = _local_executor(count), set(multiprocessing.active_children())
    executor.submit(int)  # starts the workers
    processes = set(multiprocessing.active_children()) - others

    def check_workers() -> None:
        # An executor waits for ever on a worker that dies halfway through sending its result.
        if any(process.exitcode for process in processes):
            raise BrokenExecutor

    try:
        yield Pool(executor, count, check_workers)
    except BaseException as error:
        for process in processes:
            _kill(process)
        executor.shutdown(wait=False)
        if isinstance(error, BrokenExecutor):
            raise EmojikitError(
                "a worker process died, perhaps for lack of memory",
                hint="Run again, with fewer --workers if it repeats.",
            ) from error
        raise
    executor.shutdown()


def _kill(process: "BaseProcess") -> None:
    """One that is still starting would answer SIGTERM with a traceback. loky's have no `kill`."""
    if sys.platform == "win32":
        process.terminate()
    elif process.pid and process.is_alive():
        with suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)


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
    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for everyone
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def dask_pool(address: str) -> Iterator[Pool]:
    """Dask itself repeats the tasks of a worker that dies. emojikit connects, and never listens."""
    with needs_extra("dask", "--scheduler"):
        import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EmojikitError(
            f"no Dask scheduler answers at {address}", hint="Start one with `dask scheduler`."
        ) from error
    watch = _ClusterWatch(client, address)
    try:
        width = max(_LEAST_CLUSTER_WIDTH, watch.threads())
        yield Pool(client.get_executor(pure=False), width, watch.check_workers)
    except distributed.KilledWorker as error:
        raise EmojikitError(
            "a task killed several Dask workers, perhaps for lack of memory",
            hint="Give each worker more memory.",
        ) from error
    except CancelledError as error:
        raise EmojikitError(f"the Dask scheduler at {address} dropped the work") from error
    finally:
        client.close(timeout=1)


class _ClusterWatch:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._give_up_at = time.monotonic() + _FIRST_WORKER_SECONDS
        if not self.threads():
            logging.getLogger(__name__).warning("waiting for a worker to join %s", address)

    def threads(self) -> int:
        try:
            threads = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError) as error:
            raise EmojikitError(f"the Dask scheduler at {self._address} is gone") from error
        if threads:
            self._give_up_at = time.monotonic() + _LOST_WORKERS_SECONDS
        return int(threads)

    def check_workers(self) -> None:
        if not self.threads() and time.monotonic() > self._give_up_at:
            raise EmojikitError(f"the Dask scheduler at {self._address} has no workers")
