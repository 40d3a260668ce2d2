"""emojikit's own CBOW, with gensim's initial values, downsampling, negative samples and rates."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.engines.kernel import LOOKAHEAD, learn
from emojikit.embeddings.engines.simd import aligned_matrix
from emojikit.embeddings.id_streams import END_OF_POST, IdFile
from emojikit.embeddings.settings import FIRST_RATE, LAST_RATE, Word2VecSettings
from emojikit.runtime.progress import Advance

# Ids in one call of the kernel: some milliseconds of work, after which a run can be stopped.
_BATCH = 1 << 16
_BATCHES_A_THREAD = 16  # between two meetings of a run's threads
_NEGATIVE_EXPONENT = 0.75
_NEGATIVES_A_WORD = 32


class EpochSlice(NamedTuple):
    """One epoch's visit to some of the ids, and the shares of training done before and after."""

    epoch: int
    start: int
    stop: int
    done_before: float
    done_after: float


def batches(length: int, epochs: int) -> Iterator[EpochSlice]:
    for epoch in range(epochs):
        for start in range(0, length, _BATCH):
            stop = min(length, start + _BATCH)
            yield EpochSlice(
                epoch, start, stop, *((epoch + i / length) / epochs for i in (start, stop))
            )


def train(
    ids: IdFile, settings: Word2VecSettings, seed: int, threads: int, advance: Advance
) -> NDArray[np.float32]:
    model, waiting = Cbow(ids.counts(), settings, seed), batches(len(ids), settings.epochs)

    def learn_batch(batch: EpochSlice) -> int:
        model.learn(ids.window(batch.start, batch.stop), batch)
        return batch.stop - batch.start

    with ThreadPoolExecutor(threads) as pool:
        each = pool.map if threads > 1 else map
        while some := list(islice(waiting, threads * _BATCHES_A_THREAD)):
            advance(sum(each(learn_batch, some)))
    return np.ascontiguousarray(model.vectors)


class Cbow:
    """`counts` has a number for each id. Those that reach `min_count` get a vector, in order."""

    def __init__(self, counts: NDArray[np.int64], settings: Word2VecSettings, seed: int) -> None:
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
        self._chances[trained] = chances_of_keeping(counts[trained], settings)
        self._chances[END_OF_POST] = 1
        self._negatives = negative_samples(counts[trained], settings.negative, random)

    def learn(self, ids: NDArray[np.int32], batch: EpochSlice) -> None:
        """Several threads may call this at once, at the price of a result that varies."""
        random = np.random.default_rng([self._seed, batch.epoch, batch.start])
        kept = ids.compress(random.random(len(ids), np.float32) < self._chances.take(ids))
        ends = np.full(LOOKAHEAD + 1, END_OF_POST, np.int32)
        words = np.concatenate([ends[:1], self._rows.take(kept), ends])
        reaches = random.integers(1, self._settings.window, len(words), np.uint8, endpoint=True)
        negatives = self._negatives[random.integers(len(self._negatives) - len(words)) :]
        rate, last_rate = np.interp(batch[-2:], [0, 1], [FIRST_RATE, LAST_RATE])
        steps = np.empty(self._settings.negative + 1, np.float32)
        change = (last_rate - rate) / len(words)
        learn(words, reaches, negatives, self._inputs, self._outputs, steps, rate, change)


def chances_of_keeping(
    counts: NDArray[np.int64], settings: Word2VecSettings
) -> NDArray[np.float64]:
    sample = settings.sample_for(int(counts.sum()))
    if not sample:
        return np.ones(len(counts))
    excess = counts / (sample * counts.sum())
    return np.asarray(np.minimum((np.sqrt(excess) + 1) / excess, 1))


def negative_samples(
    counts: NDArray[np.int64], negative: int, random: np.random.Generator
) -> NDArray[np.int32]:
    """A shuffled table of words, `negative` a row.

    A batch reads on from a random row, so the kernel knows which vectors it will need next.
    """
    rows = max(2 * _BATCH, len(counts) * _NEGATIVES_A_WORD // negative)
    weights = np.cumsum(counts**_NEGATIVE_EXPONENT)
    bounds = np.rint(weights / weights[-1] * rows * negative).astype(np.int64)
    table = np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(bounds, prepend=0))
    random.shuffle(table)
    return table.reshape(rows, negative)
