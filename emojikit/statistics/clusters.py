"""Clusters of weighted points, and how far they can be trusted.

Judging stability takes hundreds of small runs of k-means. They are made many at once here, in less
time than scikit-learn takes to load.
"""

import numpy as np
from numpy.typing import NDArray

from emojikit.statistics.ridge import Matrix

_MOST_ROUNDS = 20


def k_means(
    points: Matrix, weights: Matrix, k: int, starts: int, random: np.random.Generator
) -> Matrix:
    """The centres of the best of several runs, each begun by k-means++."""
    centres = np.empty((starts, k, points.shape[1]), np.float32)
    nearest = np.ones((starts, len(points)), np.float32)
    for index in range(k):
        chances = np.cumsum(weights * nearest, axis=1)
        drawn = chances >= random.random((starts, 1)) * chances[:, -1:]
        centres[:, index] = points[drawn.argmax(axis=1)]
        squares = squared_distances(centres[:, index], points)
        nearest = np.minimum(nearest, squares) if index else squares
    for _ in range(_MOST_ROUNDS):
        squares = squared_distances(centres.reshape(starts * k, -1), points).reshape(starts, k, -1)
        nearest = squares.min(axis=1)
        members = (squares == nearest[:, None]) * weights
        before, centres = centres, members @ points / (members.sum(axis=2, keepdims=True) + 1e-9)
        if np.array_equal(before, centres):
            break
    return np.asarray(centres[np.argmin(nearest @ weights)])


def squared_distances(these: Matrix, those: Matrix) -> Matrix:
    squares = -2 * these @ those.T
    squares += np.vecdot(these, these)[:, None]
    squares += np.vecdot(those, those)
    return np.asarray(np.maximum(squares, 0, out=squares))


def silhouette(distances: Matrix, labels: NDArray[np.intp]) -> float:
    """Rousseeuw's (1987), from the distances between all points: how well the clusters part."""
    members = labels[:, None] == np.unique(labels)
    means = distances @ members.astype(np.float32) / np.maximum(members.sum(axis=0) - members, 1)
    own, nearest = means[members], np.where(members, np.inf, means).min(axis=1)
    return float(np.mean((nearest - own) / (np.maximum(nearest, own) + 1e-9)))


def best_jaccard(
    labels: NDArray[np.intp], others: NDArray[np.intp], weights: Matrix, k: int
) -> NDArray[np.float64]:
    """For each cluster of `labels`, its Jaccard index with the most similar one of `others`."""
    both = np.bincount(labels * k + others, weights, k * k).reshape(k, k)
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return np.asarray((both / np.maximum(either, 1e-9)).max(axis=1))
