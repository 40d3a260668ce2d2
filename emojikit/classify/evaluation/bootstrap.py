"""The Bayesian bootstrap of authors: no resample lacks a rare label, as an ordinary one could."""

import numpy as np
from scipy import sparse

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.scores import Interval

_MOST_UNITS = 2000


def pooled_units(author_ids: Integers, most: int, random: np.random.Generator) -> Integers:
    """What is resampled. Pooling authors at random bounds the work, and changes no variance."""
    distinct, units = np.unique(author_ids, return_inverse=True)
    return np.asarray(random.permutation(len(distinct))[units] % most)


def resampled_sums(
    rows: Integers, author_ids: Integers, count: int, random: np.random.Generator
) -> Floats:
    units = pooled_units(author_ids, _MOST_UNITS, random)
    by_unit = sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units))))) @ rows
    return np.asarray(random.exponential(size=(count, len(by_unit))) @ by_unit)


def interval(resampled: Floats, point: float | Floats) -> Interval:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return [min(float(low), float(point)), max(float(high), float(point))]
