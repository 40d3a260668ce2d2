"""An emoji's senses, by substitute-based word sense induction (Başkaya et al. 2013).

A post is described by the other emoji that would suit it, and these descriptions are clustered.
That sorts posts by what an emoji does in them, where their words alone would sort them by topic.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.post_words import PostWords
from emojikit.corpus.sampling import PostSample
from emojikit.corpus.use import Side
from emojikit.cultures.contexts import post_weights
from emojikit.embeddings.emoji_directions import (
    Fold,
    emoji_targets,
    expected_from_vectors,
    expected_from_words,
)
from emojikit.embeddings.post_vectors import Vectors, lsa_vectors, principal_components, unit_rows
from emojikit.statistics.clusters import best_jaccard, k_means, silhouette, squared_distances

MOST_SENSES = 6
LEAST_STABILITY = 0.75  # what Hennig (2007) asks of a stable cluster
_NEARLY_AS_CLEAR = 0.75  # of the best silhouette; less, and one sense has been cut in two
_WRITERS_A_SENSE = 20
_FEWEST_SUBSTITUTES, _POSTS_A_SUBSTITUTE, _MOST_SUBSTITUTES, _MOST_ALIKE = 8, 20, 150, 3
_WEIGHT_OF_COMPANY = _WEIGHT_OF_WORDS = 0.5
_DIMENSIONS, _CLUSTERED_DIMENSIONS = 40, 8
_RESAMPLES, _STARTS, _FINAL_STARTS = 20, 8, 30
_MOST_POSTS_FITTED = 3_000


class Clusters(NamedTuple):
    """The largest is number 0."""

    of_post: NDArray[np.intp]
    distance: Vectors  # squared, of each post from the centre of its cluster
    stability: list[float | None]  # of each cluster; None where there is only one


class Senses(NamedTuple):
    rows: NDArray[np.intp]  # the emoji's posts in the sample
    clusters: Clusters
    like: list[list[str]]  # for each sense, other emoji that are used in the same way


def find_senses(
    sample: PostSample,
    words: PostWords,
    emoji: str,
    encoded: Vectors | None = None,
    count: int | None = None,
    seed: int = 0,
) -> Senses:
    """Every post of the sample has words and an emoji. `encoded` has an encoder's vectors."""
    is_own = sample.has_emoji(emoji)
    if not len(rows := np.flatnonzero(is_own)):
        return Senses(rows, Clusters(rows, np.zeros(0, np.float32), []), [])
    vectors = lsa_vectors(words.counts) if encoded is None else encoded
    described = unit_rows(vectors[rows] - vectors[rows].mean(axis=0))
    weights = Side("", sample, sample.groups).weights[rows].astype(np.float32)
    common = np.flatnonzero(~is_own @ sample.has >= _POSTS_A_SUBSTITUTE)[:_MOST_SUBSTITUTES]
    if len(common) < _FEWEST_SUBSTITUTES:
        clusters = find_clusters(described, sample.cluster[rows], weights, count, seed)
        return Senses(rows, clusters, [[] for _ in clusters.stability])

    expected = _expected_emoji(sample, words, vectors, ~is_own, is_encoded=encoded is not None)
    has = sample.has[:, common]
    of_emoji = unit_rows(has[~is_own].T @ expected[~is_own])
    suitable = unit_rows(expected[rows] + _WEIGHT_OF_COMPANY * unit_rows(has[rows] @ of_emoji))
    # The posts' own vectors keep a say, for what no other emoji stands for.
    described = np.hstack([suitable, _WEIGHT_OF_WORDS * described])
    clusters = find_clusters(described, sample.cluster[rows], weights, count, seed)
    like = []
    for sense in range(len(clusters.stability)):
        likeness = of_emoji @ suitable[clusters.of_post == sense].mean(axis=0)
        nearest = common[np.argsort(-likeness, kind="stable")[:_MOST_ALIKE]]
        like.append([sample.emoji[column] for column in nearest])
    return Senses(rows, clusters, like)


def _expected_emoji(
    sample: PostSample,
    words: PostWords,
    vectors: Vectors,
    fitted: NDArray[np.bool_],
    *,
    is_encoded: bool,
) -> Vectors:
    """Which emoji suit each post, as learnt from the `fitted` ones."""
    known = emoji_targets(sample.has[fitted], vectors[fitted], post_weights(sample)[fitted])
    targets = np.zeros((len(fitted), known.shape[1]), np.float32)
    targets[fitted], folds = known, [Fold(fitted, np.ones_like(fitted))]
    expected = expected_from_words(words.counts, words.vocabulary, targets, folds)
    if is_encoded:
        expected += expected_from_vectors(vectors - vectors.mean(axis=0), targets, folds)
    return unit_rows(expected)


def find_clusters(
    descriptions: Vectors,
    writers: NDArray[np.intp],
    weights: Vectors,
    count: int | None = None,
    seed: int = 0,
) -> Clusters:
    """By k-means. Unless `count` is given, the most clusters that are all stable and apart."""
    random, points = np.random.default_rng(seed), principal_components(descriptions, _DIMENSIONS)
    most = min(count or MOST_SENSES, len(np.unique(points.round(4), axis=0)))
    if count is None:
        most = min(most, len(np.unique(writers)) // _WRITERS_A_SENSE)
    fitted = random.permutation(len(points))[:_MOST_POSTS_FITTED]
    some, their_weights = points[fitted], weights[fitted]
    leading = points @ _leading_axes(some, their_weights)
    apart = np.sqrt(squared_distances(leading[fitted], leading[fitted]))
    candidates = [
        squared_distances(
            k_means(leading[fitted], their_weights, k, _FINAL_STARTS, random), leading
        )
        for k in range(most, 1, -1)[: 1 if count else None]
    ]
    clearness = [silhouette(apart, squares.argmin(axis=0)[fitted]) for squares in candidates]
    for squares, clear in zip(candidates, clearness, strict=True):
        if not count and clear < _NEARLY_AS_CLEAR * max(clearness):
            continue
        labels, k = squares.argmin(axis=0), len(squares)
        stability = _stability(some, labels[fitted], k, writers[fitted], their_weights, random)
        if count or stability.min() >= LEAST_STABILITY:
            sizes = np.bincount(labels, minlength=k)
            order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
            squares = squares[order]
            return Clusters(squares.argmin(axis=0), squares.min(axis=0), stability[order].tolist())
    return Clusters(np.zeros(len(points), np.intp), np.vecdot(points, points), [None])


def _leading_axes(points: Vectors, weights: Vectors) -> Vectors:
    """A few principal components hold what parts the clusters, and the rest is mostly noise."""
    centred = points - np.average(points, axis=0, weights=weights)
    return np.linalg.eigh(centred.T * weights @ centred)[1][:, -_CLUSTERED_DIMENSIONS:]


def _stability(
    points: Vectors,
    labels: NDArray[np.intp],
    k: int,
    writers: NDArray[np.intp],
    weights: Vectors,
    random: np.random.Generator,
) -> NDArray[np.float64]:
    """Hennig's (2007): each cluster's mean Jaccard index with its best match in a resample.

    Writers are resampled by Rubin's (1981) Bayesian bootstrap, which leaves no cluster empty.
    """
    _, writer = np.unique(writers, return_inverse=True)
    jaccard = np.zeros(k)
    for _ in range(_RESAMPLES):
        drawn = random.standard_exponential(writer.max() + 1, np.float32)[writer] * weights
        leading = points @ _leading_axes(points, drawn)
        squares = squared_distances(k_means(leading, drawn, k, _STARTS, random), leading)
        jaccard += best_jaccard(labels, squares.argmin(axis=0), weights, k)
    return jaccard / _RESAMPLES
