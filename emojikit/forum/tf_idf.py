"""Texts as rows of a sparse matrix with a column for each stem."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from emojikit.classify.arrays import Floats

_IMAGINED_TEXTS = 20  # that have none of the words


class Vocabulary(dict[str, int]):
    """The column of each stem."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        stems = dict.fromkeys(chain.from_iterable(texts))
        super().__init__(zip(stems, range(len(stems)), strict=True))

    def presence(self, texts: Sequence[Sequence[str]]) -> csr_array:
        """1 where a text has a stem, however often: a post is too short for repeats to tell."""
        rows = [sorted(map(self.__getitem__, self.keys() & stems)) for stems in texts]
        starts = np.cumsum([0, *map(len, rows)])
        columns = np.fromiter(chain.from_iterable(rows), np.int64, starts[-1])
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(self)))


def inverse_document_frequency(presence: csr_array) -> Floats:
    """Among a handful of texts, a word that all of them have may still be their subject."""
    return np.asarray(np.log((presence.shape[0] + _IMAGINED_TEXTS) / (presence.sum(axis=0) + 0.5)))


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return csr_array(matrix.multiply(1 / np.maximum(lengths, 1e-12)[:, None]))
