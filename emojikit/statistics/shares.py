"""Shares of posts, their ratios and their trends, with the author as the unit of evidence.

The input has a row for each cluster: an author, or a fold of authors. Variances are those of the
jackknife, which leaves out each row in turn, so what one bot posts a thousand times gets a wide
interval and not a small p.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, expit, stdtr, stdtrit

Floats = NDArray[np.float64]
_PSEUDOCOUNT = 0.5  # gives an item that one side lacks a finite value


class ClusterCounts(NamedTuple):
    hits: NDArray[Any]  # clusters by items: the posts that have the item
    totals: NDArray[Any]  # each cluster's posts


class Estimates(NamedTuple):
    """A value for each item, with its 95% interval and a two-sided p. NaN where it has none."""

    value: Floats
    low: Floats
    high: Floats
    p: Floats


def effective_sizes(counts: ClusterCounts, posts: int) -> Floats:
    """For each item, the independent posts that would tell its share as well as these do."""
    hits, totals = counts.hits[counts.totals > 0], counts.totals[counts.totals > 0, None]
    if len(totals) < 2:
        return np.ones(hits.shape[1])
    share = hits.sum(axis=0) / totals.sum()
    squares = _jackknife((hits.sum(axis=0) - hits) / (totals.sum() - totals))
    by_size = np.full(len(share), totals.sum() ** 2 / (totals**2).sum())  # Kish's
    sizes = np.divide(share * (1 - share), squares.sum(axis=0), by_size, where=share % 1 > 0)
    return np.asarray(np.minimum(sizes, posts))


def share_interval(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """Clopper and Pearson's, at the effective size (Korn and Graubard 1998)."""
    hits, misses = share * size, (1 - share) * size
    low, high = betaincinv(hits, misses + 1, 0.025), betaincinv(hits + 1, misses, 0.975)
    return np.where(share > 0, low, 0 * size), np.where(share < 1, high, 1 + 0 * size)  # NaN stays


def log_odds_ratios(a: ClusterCounts, b: ClusterCounts) -> Estimates:
    """Positive where `a` has the item more. A row is the same cluster on both sides."""
    rows = (a.totals > 0) | (b.totals > 0)
    hits = np.array([a.hits[rows], b.hits[rows]], float)
    misses = np.array([a.totals[rows], b.totals[rows]], float)[:, :, None] - hits
    table = np.array([hits.sum(axis=1), misses.sum(axis=1)]) + _PSEUDOCOUNT
    odds = np.log(table[0] / table[1])
    left_out = np.log((table[0][:, None] - hits) / (table[1][:, None] - misses))
    squares = _jackknife(left_out[0] - left_out[1])
    if min(np.count_nonzero(a.totals), np.count_nonzero(b.totals)) < 2:
        squares = squares * np.nan
    # No cluster moves a count of 0, so the variance is at least Woolf's for independent posts.
    woolf = (1 / table).sum(axis=(0, 1))
    # On the log scale the rarer side's few authors would set the degrees of freedom, and the
    # starkest differences would be found least.
    shares = expit(left_out)
    df = _degrees_of_freedom(_jackknife(shares[0] - shares[1]))
    # A lack is judged by the clusters that might have had the item, and not by the few that do.
    totals = np.array([a.totals, b.totals], float)
    clusters = totals.sum(axis=1) ** 2 / np.maximum((totals**2).sum(axis=1), 1e-300)  # Kish's
    expected = clusters[odds.argmin(axis=0)] * expit(odds.max(axis=0))
    of_excess = _degrees_of_freedom(_jackknife(np.where(odds[0] > odds[1], *shares)))
    return _student(
        odds[0] - odds[1], squares, woolf, np.maximum(df, np.minimum(expected, of_excess))
    )


def trends(counts: ClusterCounts, timed: ClusterCounts, squared_times: NDArray[Any]) -> Estimates:
    """The slope of each share on time, by least squares, as in Cochran and Armitage's test.

    `timed` has the sums of the posts' times where `counts` has their numbers.
    """

    def slope(hits: Floats, timed_hits: Floats, n: Floats, t: Floats, tt: Floats) -> Floats:
        spread = n * tt - t**2
        return np.asarray((n * timed_hits - t * hits) / np.where(spread > 1e-9, spread, np.nan))

    rows = counts.totals > 0
    by_item = [counts.hits[rows], timed.hits[rows]]
    parts = by_item + [sums[rows, None] for sums in (counts.totals, timed.totals, squared_times)]
    hits, _, n, t, tt = totals = [part.sum(axis=0) for part in parts]
    left_out = slope(*(total - part for total, part in zip(totals, parts, strict=True)))
    independent = (hits + _PSEUDOCOUNT) * (n - hits + _PSEUDOCOUNT) / n / (n * tt - t**2)
    squares = _jackknife(left_out)
    return _student(slope(*totals), squares, independent, _degrees_of_freedom(squares))


def _jackknife(left_out: Floats) -> Floats:
    """Each cluster's part of the variance."""
    return np.asarray((left_out - left_out.mean(axis=0)) ** 2 * (1 - 1 / len(left_out)))


def _degrees_of_freedom(parts: Floats) -> Floats:
    """The fewer clusters the parts of a variance rest on, the fewer (Satterthwaite 1946)."""
    clusters = parts.sum(axis=0) ** 2 / ((parts**2).sum(axis=0) + 1e-300)
    return np.asarray(np.clip(clusters, 1, max(len(parts) - 1, 1)))


def _student(value: Floats, squares: Floats, least_variance: Floats, df: Floats) -> Estimates:
    error = np.sqrt(np.maximum(squares.sum(axis=0), least_variance))
    margin = stdtrit(df, 0.975) * error
    return Estimates(value, value - margin, value + margin, 2 * stdtr(df, -np.abs(value) / error))
