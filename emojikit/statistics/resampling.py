"""Correlations over many resamples at once.

A resample is a row of weights: how often it drew each item. The first row draws each item once,
so the first of any draws is the estimate itself, and the rest give its interval.
"""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

Draws = NDArray[np.floating[Any]]
_TAIL = 0.025


@lru_cache(maxsize=8)
def resample(items: int, resamples: int, seed: int) -> NDArray[np.float32]:
    drawn = np.random.default_rng(seed).multinomial(items, np.full(items, 1 / items), resamples)
    return np.vstack([np.ones(items), drawn]).astype(np.float32)


def interval(draws: Draws) -> tuple[float, float]:
    """The central 95% of the resamples, or NaN where most of them have no value."""
    values = np.sort(draws[1:][np.isfinite(draws[1:])])
    if 2 * len(values) < len(draws):
        return np.nan, np.nan
    cut = int(_TAIL * len(values))
    return float(values[cut]), float(values[-1 - cut])


def spearman(series: NDArray[Any], weights: NDArray[np.float32]) -> Draws:
    """Resamples by series by series. Each resample is ranked anew; ties share their mean rank."""
    ranks = np.empty((len(weights), *series.shape), np.float32)
    for place, values in enumerate(series):
        ranks[:, place] = centered_ranks(values, weights)
    return _normalised((ranks * weights[:, None]) @ ranks.transpose(0, 2, 1))


def centered_ranks(values: NDArray[Any], weights: NDArray[np.float32]) -> Draws:
    """Items below, less items above: twice an item's distance from the middle rank."""
    return np.asarray(weights @ np.sign(values - values[:, None]).astype(np.float32))


def pearson_of_pairs(matrices: NDArray[Any], weights: NDArray[np.float32]) -> Draws:
    """Like `spearman`, for Pearson's r between matrices with a value for each pair of items.

    Items are resampled, not pairs, which are not independent. No item is paired with itself.
    """
    apart = ~np.eye(matrices.shape[-1], dtype=bool)
    centered = (matrices - matrices[:, apart].mean(axis=1)[:, None, None]) * apart

    def total(matrix: NDArray[Any]) -> Draws:
        return np.asarray(np.vecdot(weights @ matrix.astype(np.float32), weights), np.float64)

    sums, pairs = [total(matrix) for matrix in centered], np.maximum(total(apart), 1)
    products = np.empty((len(weights), len(matrices), len(matrices)))
    for i, j in combinations_with_replacement(range(len(matrices)), 2):
        product = total(centered[i] * centered[j]) - sums[i] * sums[j] / pairs
        products[:, i, j] = products[:, j, i] = product
    return _normalised(products)


def _normalised(products: Draws) -> Draws:
    """Sums of products as correlations. A constant series has none."""
    squares = products.diagonal(axis1=1, axis2=2).astype(np.float64)
    spreads = np.sqrt(np.where(squares > 0, squares, np.nan))
    return np.asarray(np.clip(products / spreads[:, :, None] / spreads[:, None, :], -1, 1))
