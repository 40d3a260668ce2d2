"""A run is one model, trained from files into a file. It can be pickled and done anywhere."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.encoded import IdFile
from emojikit.embeddings.settings import Settings
from emojikit.runtime.files import open_output
from emojikit.runtime.progress import Advance

_LESSONS_A_THREAD = 16  # between two meetings of a run's threads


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

    def train(self, advance: Advance) -> Iterator[None]:
        """Train and save, pausing wherever the run can be set aside. gensim never pauses."""
        if self.settings.engine == "gensim":
            from emojikit.embeddings.gensim_engine import train_with_gensim

            vectors = train_with_gensim(self.ids, self.settings, self.seed, self.threads, advance)
        else:
            vectors = yield from self._train_on_kernel(advance)
        with open_output(self.output) as file:
            np.save(file, vectors)

    def vectors(self) -> NDArray[np.float32]:
        return np.asarray(np.load(self.output, mmap_mode="r"))

    def _train_on_kernel(self, advance: Advance) -> Generator[None, None, NDArray[np.float32]]:
        from emojikit.embeddings.cbow import Cbow, Lesson, lessons

        model = Cbow(self.ids.counts(), self.settings, self.seed)
        course = lessons(len(self.ids), self.settings.epochs)

        def study(lesson: Lesson) -> None:
            model.learn(self.ids.window(lesson.start, lesson.stop), lesson)
            advance(lesson.stop - lesson.start)

        if self.threads == 1:
            yield from map(study, course)
        else:
            with ThreadPoolExecutor(self.threads) as pool:
                while batch := list(islice(course, self.threads * _LESSONS_A_THREAD)):
                    yield from pool.map(study, batch)
        return np.ascontiguousarray(model.vectors)
