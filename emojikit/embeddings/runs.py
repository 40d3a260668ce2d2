"""A run is one model, trained from files into a file. It can be pickled and done anywhere."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.engines import load_engine
from emojikit.embeddings.id_streams import IdFile
from emojikit.embeddings.settings import Word2VecSettings
from emojikit.runtime.files import open_output
from emojikit.runtime.progress import Advance, track
from emojikit.runtime.workers import map_ordered


@dataclass(frozen=True)
class Run:
    ids: IdFile
    settings: Word2VecSettings
    seed: int
    output: Path
    threads: int = 1  # with more than one, the result varies

    @property
    def work(self) -> int:
        return len(self.ids) * self.settings.epochs

    def train(self, advance: Advance = lambda amount: None) -> None:
        engine = load_engine(self.settings.engine)
        vectors = engine.train(self.ids, self.settings, self.seed, self.threads, advance)
        with open_output(self.output) as file:
            np.save(file, vectors)

    def vectors(self) -> NDArray[np.float32]:
        return np.asarray(np.load(self.output, mmap_mode="r"))


def train_runs(runs: Sequence[Run], cores: int, scheduler: str | None = None) -> None:
    """Do the runs that have no output yet, longest first. A Dask cluster must see their files."""
    waiting = sorted((run for run in runs if not run.output.exists()), key=lambda run: -run.work)
    with track("Training", sum(run.work for run in waiting), "tokens") as advance:
        if scheduler:
            trained = map_ordered(Run.train, waiting, cores, scheduler=scheduler)
            for _, run in zip(trained, waiting, strict=True):
                advance(run.work)
        else:
            _train_on_threads(waiting, max(1, cores // max(run.threads for run in runs)), advance)


def _train_on_threads(runs: Sequence[Run], threads: int, advance: Advance) -> None:
    stopped, pool = threading.Event(), ThreadPoolExecutor(threads)

    def advance_or_stop(amount: float) -> None:
        if stopped.is_set():
            raise InterruptedError
        advance(amount)

    try:
        for future in as_completed([pool.submit(run.train, advance_or_stop) for run in runs]):
            future.result()
    except BaseException:  # a failure or Ctrl-C is passed on without waiting for the others
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()
