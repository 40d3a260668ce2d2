"""An emoji's senses, by substitute-based word sense induction (Başkaya et al. 2013).

A post is described by the other emoji that would suit it, and these descriptions are clustered.
That sorts posts by what an emoji does in them, where their words alone would sort them by topic.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge
from sklearn.metrics import silhouette_score

from emojikit.embeddings.post_vectors import Vectors, unit_rows

MOST_SENSES = 6
LEAST_STABILITY = 0.75  # what Hennig (2007) asks of a stable cluster
_NEARLY_AS_CLEAR = 0.75  # of the best silhouette; less, and one sense has been cut in two
_WRITERS_A_SENSE = 20
_SUBSTITUTES, _FEWEST_SUBSTITUTES, _POSTS_A_SUBSTITUTE = 150, 8, 20
_RIDGE_PENALTY = 10
_WEIGHT_OF_WORDS = 0.5
_DIMENSIONS = 30
_RESAMPLES = 20
_MOST_POSTS_FITTED = 3_000


class Senses(NamedTuple):
    """The largest sense is number 0."""

    of_post: NDArray[np.intp]
    distance: NDArray[np.float32]  # of each post from the centre of its sense
    stability: list[float | None]  # of each sense; None where there is only one


class Substitutes:
    """Which emoji suit a post, as learnt from the posts that have other emoji."""

    def __init__(self, vectors: Vectors, has: sparse.csr_array) -> None:
        """`has` is posts by emoji, with the commonest emoji first."""
        common = np.flatnonzero(has.sum(axis=0) >= _POSTS_A_SUBSTITUTE)[:_SUBSTITUTES]
        self.columns = common if len(common) >= _FEWEST_SUBSTITUTES else common[:0]
        if not len(self.columns):
            return
        used = has[:, self.columns].toarray()
        targets = unit_rows(used)
        # Half standardised: rare emoji get a say, but not their noise.
        targets = (targets - targets.mean(axis=0)) / np.sqrt(targets.std(axis=0) + 1e-6)
        self._model = Ridge(_RIDGE_PENALTY).fit(vectors, targets)
        self._of_emoji = unit_rows(used.T @ unit_rows(self._model.predict(vectors)))

    def describe(self, vectors: Vectors, has: sparse.csr_array) -> Vectors:
        """The posts' own vectors keep a say, for what no other emoji stands for."""
        own = unit_rows(vectors - vectors.mean(axis=0))
        if not len(self.columns):
            return own
        return np.hstack([self._suitable(vectors, has), _WEIGHT_OF_WORDS * own])

    def nearest(self, vectors: Vectors, has: sparse.csr_array, most: int = 3) -> list[int]:
        """The columns of the emoji that are used in the same way as these posts."""
        if not len(self.columns):
            return []
        likeness = self._of_emoji @ self._suitable(vectors, has).mean(axis=0)
        return [int(self.columns[i]) for i in np.argsort(-likeness, kind="stable")[:most]]

    def _suitable(self, vectors: Vectors, has: sparse.csr_array) -> Vectors:
        """From a post's words, and from the other emoji that it has."""
        company = unit_rows(has[:, self.columns] @ self._of_emoji)
        return unit_rows(unit_rows(self._model.predict(vectors)) + company)


def find_senses(
    descriptions: Vectors,
    writers: NDArray[np.intp],
    weights: NDArray[np.floating],
    count: int | None = None,
    seed: int = 0,
) -> Senses:
    """By k-means. Unless `count` is given, the most senses that are all stable and apart."""
    centred = descriptions - descriptions.mean(axis=0)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -_DIMENSIONS:]
    most = min(count or MOST_SENSES, len(np.unique(points.round(4), axis=0)))
    if count is None:
        most = min(most, len(np.unique(writers)) // _WRITERS_A_SENSE)
    fitted = np.random.default_rng(seed).permutation(len(points))[:_MOST_POSTS_FITTED]
    some, their_writers, their_weights = points[fitted], writers[fitted], weights[fitted]
    models = [
        KMeans(k, n_init=10, random_state=seed).fit(some, None, their_weights)
        for k in range(most, 1, -1)[: 1 if count else None]
    ]
    silhouettes = [1.0 if count else silhouette_score(some, model.labels_) for model in models]
    for model, silhouette in zip(models, silhouettes, strict=True):
        if silhouette < _NEARLY_AS_CLEAR * max(silhouettes):
            continue
        stability = _stability(model, some, their_writers, their_weights, seed)
        if count or stability.min() >= LEAST_STABILITY:
            distances = model.transform(points)
            sizes = np.bincount(distances.argmin(axis=1), minlength=model.n_clusters)
            order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
            nearest = distances[:, order].argmin(axis=1)
            return Senses(nearest, distances.min(axis=1), stability[order].tolist())
    return Senses(np.zeros(len(points), np.intp), np.linalg.norm(points, axis=1), [None])


def _stability(
    model: KMeans,
    points: Vectors,
    writers: NDArray[np.intp],
    weights: NDArray[np.floating],
    seed: int,
) -> NDArray[np.float64]:
    """Hennig's (2007): each cluster's mean Jaccard index with its best match in a resample.

    Writers are resampled by Rubin's (1981) Bayesian bootstrap, which leaves no cluster empty.
    """
    random, k = np.random.default_rng(seed), model.n_clusters
    _, writer = np.unique(writers, return_inverse=True)
    jaccard = np.zeros(k)
    for resample in range(_RESAMPLES):
        drawn = random.exponential(size=writer.max() + 1)[writer] * weights
        again = KMeans(k, n_init=2, random_state=resample).fit(points, None, drawn)
        both = np.bincount(model.labels_ * k + again.labels_, weights, k * k).reshape(k, k)
        either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
        jaccard += (both / np.maximum(either, 1e-9)).max(axis=1)
    return jaccard / _RESAMPLES
