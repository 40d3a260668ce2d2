"""A CBOW model in training, with gensim's initial values, subsampling, noise and schedule."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.kernel import LOOKAHEAD, learn
from emojikit.embeddings.settings import END_OF_POST, FIRST_RATE, LAST_RATE, Settings
from emojikit.embeddings.simd import aligned_matrix

# Ids in one call of the kernel: some milliseconds of work, after which a run can be stopped.
SLICE = 1 << 16
_NOISE_EXPONENT = 0.75
_NOISE_A_WORD = 32


class Lesson(NamedTuple):
    """One epoch's visit to one slice, and the shares of all training done before and after."""

    epoch: int
    start: int
    stop: int
    done_before: float
    done_after: float


def lessons(length: int, epochs: int) -> Iterator[Lesson]:
    for epoch in range(epochs):
        for start in range(0, length, SLICE):
            stop = min(length, start + SLICE)
            yield Lesson(
                epoch, start, stop, *((epoch + i / length) / epochs for i in (start, stop))
            )


class Cbow:
    """`counts` has a number for each id. Those that reach `min_count` get a vector, in order."""

    def __init__(self, counts: NDArray[np.int64], settings: Settings, seed: int) -> None:
        self._settings, self._seed = settings, seed
        random = np.random.default_rng(seed)
        trained = np.flatnonzero(counts >= settings.min_count)
        self.vectors, self._inputs = aligned_matrix(len(trained), settings.dim)
        self._outputs = aligned_matrix(len(trained), settings.dim)[1]
        self.vectors[:] = (random.random(self.vectors.shape, np.float32) * 2 - 1) / settings.dim

        # Two more places, at the end, answer to the negative ids: END_OF_POST and UNKNOWN.
        self._rows = np.full(len(counts) + 2, END_OF_POST, np.int32)
        self._rows[trained] = np.arange(len(trained))
        self._chances = np.zeros(len(counts) + 2, np.float32)
        self._chances[trained] = _chances_of_keeping(counts[trained], settings)
        self._chances[END_OF_POST] = 1
        self._noise = _noise_words(counts[trained], settings.negative, random)

    def learn(self, ids: NDArray[np.int32], lesson: Lesson) -> None:
        """Train on a slice. Several threads may, at the price of a result that varies."""
        random = np.random.default_rng([self._seed, lesson.epoch, lesson.start])
        kept = ids.compress(random.random(len(ids), np.float32) < self._chances.take(ids))
        ends = np.full(LOOKAHEAD + 1, END_OF_POST, np.int32)
        words = np.concatenate([ends[:1], self._rows.take(kept), ends])
        reaches = random.integers(1, self._settings.window, len(words), np.uint8, endpoint=True)
        noise = self._noise[random.integers(len(self._noise) - len(words)) :]
        rate, last_rate = np.interp(lesson[-2:], [0, 1], [FIRST_RATE, LAST_RATE])
        steps = np.empty(self._settings.negative + 1, np.float32)
        change = (last_rate - rate) / len(words)
        learn(words, reaches, noise, self._inputs, self._outputs, steps, rate, change)


def _chances_of_keeping(counts: NDArray[np.int64], settings: Settings) -> NDArray[np.float64]:
    sample = settings.sample_for(int(counts.sum()))
    if not sample:
        return np.ones(len(counts))
    excess = counts / (sample * counts.sum())
    return np.asarray(np.minimum((np.sqrt(excess) + 1) / excess, 1))


def _noise_words(
    counts: NDArray[np.int64], negative: int, random: np.random.Generator
) -> NDArray[np.int32]:
    """Noise words in a shuffled table, `negative` a row.

    A lesson reads on from a random row, so the kernel knows which vectors it will need next.
    """
    rows = max(2 * SLICE, len(counts) * _NOISE_A_WORD // negative)
    weights = np.cumsum(counts**_NOISE_EXPONENT)
    bounds = np.rint(weights / weights[-1] * rows * negative).astype(np.int64)
    table = np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(bounds, prepend=0))
    random.shuffle(table)
    return table.reshape(rows, negative)
