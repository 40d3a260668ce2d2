"""The weighted generalised covariance measure (Shah and Peters 2020; Scheidegger et al. 2022).

Given what a post says, does the chance of an item differ between two groups by more than one
factor, its popularity? Each post adds the residual of the item, times the residual of the group,
times the post's vector. If not, these sum to nothing, as long as either regression is right.

An item's chance also moves when another item takes over one of its topics. So its own posts must
differ too, and p is the larger of the two tests' (an intersection-union test, Berger 1982).
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import chdtrc, chdtri, chndtrinc

from emojikit.statistics.propensity import propensities
from emojikit.statistics.ridge import Matrix, cross_fitted, predictions

Floats = NDArray[np.float64]

PARTS = 15  # for cross-fitting; with few, the choice of parts would sway the result
FOLDS = 17 * PARTS  # clusters are summed into these, which costs 1/255 of the evidence
POWER = 0.8
_PENALTY = 5.0
_LEAST_CHANCE = 1e-5
_ITEMS_AT_ONCE = 96


@dataclass(frozen=True)
class Observations:
    """A row for each post."""

    vectors: Matrix  # along which the groups are compared
    topics: Matrix  # what is held equal, with a constant column
    covariates: Matrix  # further things to hold equal, exactly
    has: sparse.csr_array  # posts by items
    is_second: NDArray[np.bool_]
    cluster: NDArray[np.intp]
    weights: Matrix


class Distances(NamedTuple):
    """For each item, between the two groups' mean vectors of the posts that have it."""

    p: Floats
    squared: Floats  # unbiased, and so negative half the time where there is no difference
    df: Floats  # with `noise`, the chi-squared law that its estimate nearly follows
    noise: Floats

    def estimate(self) -> Floats:
        return np.asarray(np.sqrt(np.maximum(self.squared, 0)))

    def interval(self) -> tuple[Floats, Floats]:
        """The 95% interval. A negative estimate counts as 0, or luck could make it empty."""
        seen = self.estimate() ** 2 / self.noise + self.df
        low, high = (self._distance(seen, below) for below in (0.975, 0.025))
        low = np.where(self.p < 0.025, low, 0)
        return np.minimum(low, self.estimate()), np.maximum(high, self.estimate())

    def detectable(self, level: float) -> Floats:
        return self._distance(chdtri(self.df, level), 1 - POWER)

    def _distance(self, seen: Floats, below: float) -> Floats:
        """The true distance at which the statistic would fall below `seen` with this chance."""
        shift = np.where(seen > chdtri(self.df, 1 - below), chndtrinc(seen, self.df, below), 0)
        return np.asarray(np.sqrt(shift * self.noise))


def conditional_distances(posts: Observations, threads: int = 1) -> tuple[Distances, Matrix]:
    """Also each post's propensity score."""
    part, weights, second = posts.cluster % PARTS, posts.weights, posts.is_second
    x = np.hstack([posts.topics, posts.covariates]) if posts.covariates.size else posts.topics
    centred = (second - np.average(second, weights=weights)).astype(np.float32)
    outcomes = sparse.hstack([sparse.csr_array(centred[:, None]), posts.has], "csr")
    models = cross_fitted(x, outcomes, weights, part, _PENALTY)
    score = predictions(x, models[:, :, :1], part)[:, 0]
    propensity = propensities(score, posts.covariates, second, weights)

    by_fold = np.argsort(posts.cluster % FOLDS, kind="stable")
    folds = np.split(by_fold, np.flatnonzero(np.diff(posts.cluster[by_fold] % FOLDS)) + 1)

    def moments(first: int) -> Floats:
        some = slice(first, first + _ITEMS_AT_ONCE)
        own = np.ascontiguousarray(models[:, :, 1:][:, :, some])
        expected = [np.maximum(x[rows] @ own[part[rows[0]]], _LEAST_CHANCE) for rows in folds]
        return _item_moments(posts, posts.has[:, some], propensity, folds, expected)

    with ThreadPoolExecutor(threads) as pool:
        found = pool.map(moments, range(0, posts.has.shape[1], _ITEMS_AT_ONCE))
        adjusted, unadjusted = map(_with_p, np.hstack(list(found)))
    # Where the groups lie wholly apart, residuals are tiny for want of any overlap to learn from.
    apart = weights @ (propensity * (1 - propensity)) / (weights @ (second - propensity) ** 2)
    p, noise = np.maximum(adjusted.p, unadjusted.p), adjusted.noise * max(apart, 1)
    return adjusted._replace(p=p, noise=noise), propensity


def plain_distance(
    vectors: Matrix, is_second: NDArray[np.bool_], cluster: NDArray[np.intp], weights: Matrix
) -> Distances:
    """Between the mean vectors of two sets of posts, with nothing held equal."""
    share = np.average(is_second, weights=weights)
    residuals = weights * (is_second - share) / (weights.sum() * share * (1 - share))
    summing = sparse.csr_array((residuals, (cluster % FOLDS, np.arange(len(cluster)))))
    terms = summing @ (vectors - np.average(vectors, axis=0, weights=weights))
    shares = np.bincount(cluster % FOLDS, weights) / weights.sum()
    return _with_p(np.array([_distance(terms, shares @ shares)]))


def _item_moments(
    posts: Observations,
    has: sparse.csr_array,
    propensity: Matrix,
    folds: list[NDArray[np.intp]],
    expected: list[Matrix],
) -> Floats:
    """Those of each item with topics held equal, and then without."""
    second, weights = posts.is_second, posts.weights
    sides = np.array([~second, second]) * weights
    all_expected = sum(sides[:, rows] @ own for rows, own in zip(folds, expected, strict=True))
    observed = np.asarray(sides @ has, np.float32)
    popularity = observed / all_expected
    odds, ratio = (1 - propensity) / propensity, popularity[0] / popularity[1]

    # The terms are (observed - expected x popularity) x (group - tilted) x weight x vector, where
    # tilted = 1 / (1 + odds x ratio) is the propensity of a post that has the item.
    post, item = has.nonzero()
    fold_of = np.empty(len(second), np.intp)
    vectors = np.column_stack([posts.vectors, np.ones_like(weights)])  # ones give plain sums
    sums = np.empty((has.shape[1], len(folds), vectors.shape[1]), np.float32)
    by_post = weights * np.where(second, -odds, 1)
    for fold, (rows, own) in enumerate(zip(folds, expected, strict=True)):
        own /= 1 + np.outer(odds[rows], ratio)
        sums[:, fold] = own.T @ (vectors[rows] * by_post[rows, None]) * popularity[0][:, None]
        fold_of[rows] = fold

    def by_item_and_fold(values: Matrix) -> Matrix:
        places = item * len(folds) + fold_of[post], post
        summing = sparse.csr_array((values * weights[post], places), (sums[..., 0].size, len(odds)))
        return np.reshape(summing @ vectors, sums.shape)

    def moments(tilted: Matrix, of_expected: Matrix | float) -> list[tuple[float, float, float]]:
        terms = by_item_and_fold(second[post] - tilted) + of_expected
        information = by_item_and_fold(tilted * (1 - tilted))
        total = information[..., -1].sum(axis=1)[:, None, None]
        centres, shares = (
            information.sum(axis=1, keepdims=True) / total,
            information[..., -1:] / total,
        )
        centred = (terms - terms[..., -1:] * centres)[..., :-1] / total
        return list(map(_distance, centred, (shares**2).sum(axis=(1, 2))))

    plain = (observed[1] / observed.sum(axis=0))[item]
    return np.array([moments(1 / (1 + odds[post] * ratio[item]), sums), moments(plain, 0)])


def _distance(terms: Floats, concentration: float) -> tuple[float, float, float]:
    """The sum over pairs of folds, with its variance and third moment under the wild bootstrap."""
    terms = terms[terms.any(axis=1)].astype(float)
    products, own = terms.T @ terms, np.vecdot(terms, terms)
    variance = 2 * ((products**2).sum() - (own**2).sum())
    through_own = own @ np.vecdot(terms @ products, terms)
    third = 8 * (np.vdot(products @ products, products) - 3 * through_own + 2 * (own**3).sum())
    # Centring took degrees of freedom, as it does from a variance.
    noise = own.sum() / max(1 - concentration, 0.5)
    return (terms.sum(axis=0) ** 2).sum() - noise, variance, third


def _with_p(moments: Floats) -> Distances:
    """The tail is that of the shifted chi-squared law with the same three moments (Pearson III)."""
    squared, variance, third = moments.T
    spread = np.sqrt(np.maximum(variance, 1e-12))
    df = 8 / np.clip(third / spread**3, 0.2, 8**0.5) ** 2
    noise = spread / np.sqrt(2 * df)
    return Distances(chdtrc(df, np.maximum(squared / noise + df, 0)), squared, df, noise)
