"""A run is one model, trained from files into a file. Runs share no memory."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.encoded import IdFile
from emojikit.embeddings.settings import Settings
from emojikit.runtime.files import open_output
from emojikit.runtime.progress import Advance, track


@dataclass(frozen=True)
class Run:
    ids: IdFile
    settings: Settings
    seed: int
    output: Path
    threads: int = 1  # with more than one, the result varies

    @property
    def work(self) -> int:
        return len(self.ids) * self.settings.epochs

    def __call__(self, advance: Advance = lambda amount: None) -> None:
        if self.settings.engine == "gensim":
            from emojikit.embeddings.gensim_engine import train_with_gensim

            vectors = train_with_gensim(self.ids, self.settings, self.seed, self.threads, advance)
        else:
            vectors = self._train_on_kernel(advance)
        with open_output(self.output) as file:
            np.save(file, vectors)

    def vectors(self) -> NDArray[np.float32]:
        return np.asarray(np.load(self.output, mmap_mode="r"))

    def _train_on_kernel(self, advance: Advance) -> NDArray[np.float32]:
        from emojikit.embeddings.cbow import Cbow, lessons

        model = Cbow(self.ids.counts(), self.settings, self.seed)
        course, turn = lessons(len(self.ids), self.settings.epochs), threading.Lock()

        def study() -> None:
            while True:
                with turn:
                    lesson = next(course, None)
                if lesson is None:
                    return
                model.learn(self.ids.window(lesson.start, lesson.stop), lesson)
                advance(lesson.stop - lesson.start)

        _on_threads([study] * self.threads, self.threads)
        return np.ascontiguousarray(model.vectors)


def train_runs(runs: Sequence[Run], cores: int) -> None:
    """Do the runs that have no output yet. The longest go first, so that short ones fill gaps."""
    waiting = sorted((run for run in runs if not run.output.exists()), key=lambda run: -run.work)
    stopped = threading.Event()
    with track("Training", sum(run.work for run in waiting), "tokens") as advance:

        def advance_or_stop(amount: float) -> None:
            if stopped.is_set():
                raise InterruptedError
            advance(amount)

        side_by_side = max(1, cores // max(run.threads for run in runs))
        try:
            _on_threads((partial(run, advance_or_stop) for run in waiting), side_by_side)
        finally:
            stopped.set()


def _on_threads(jobs: Iterable[Callable[[], None]], threads: int) -> None:
    """Both engines train without the GIL. A failure or Ctrl-C is passed on without waiting."""
    pool = ThreadPoolExecutor(threads)
    try:
        for job in as_completed([pool.submit(job) for job in jobs]):
            job.result()
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()
