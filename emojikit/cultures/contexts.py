"""What the test of meaning knows of each post: its topics, and the emoji that its words suggest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.post_words import PostWords
from emojikit.corpus.sampling import PostSample
from emojikit.embeddings.emoji_directions import (
    RANK,
    cross_fitting,
    emoji_targets,
    expected_from_vectors,
    expected_from_words,
)
from emojikit.embeddings.post_vectors import (
    LSA_DIMENSIONS,
    Vectors,
    evenly_spaced,
    lsa_vectors,
    principal_components,
    unit_rows,
)

ENCODER_DIMENSIONS = 64
MOST_CLUSTERS = 100
_POSTS_A_CLUSTER, _CLUSTERED_POSTS, _ROUNDS, _SHARPNESS = 60, 10_000, 8, 8
_COMMON_WORDS = 30  # whose mere presence is held equal: a name, a link, a question mark
# General dimensions catch what no emoji predicts, and all there is where emoji are few.
_GENERAL_DIMENSIONS, _GENERAL_WEIGHT = 32, 0.5
_WHITENING = 0.3


@dataclass(frozen=True)
class Contexts:
    vectors: Vectors  # on which two groups are compared; their total variance is 1
    topics: Vectors  # which are held equal; the first column is constant


def post_weights(sample: PostSample) -> Vectors:
    """A template is one post, and an author's n posts count for the square root of n."""
    weights = 1 / np.bincount(sample.template)[sample.template]
    sizes = np.maximum(np.bincount(sample.cluster, weights), 1)
    return np.asarray(weights / np.sqrt(sizes)[sample.cluster], np.float32)


def contexts_of(
    sample: PostSample, words: PostWords | None, encoded: Vectors | None, threads: int = 1
) -> Contexts:
    """From words, an encoder's vectors or both. Between languages, words are of no use."""
    spaces, held_equal = [], []
    if words:
        spaces.append(unit_rows(principal_components(lsa_vectors(words.counts), LSA_DIMENSIONS)))
        commonest = np.argsort(-np.bincount(words.counts.indices), kind="stable")[:_COMMON_WORDS]
        held_equal.append(words.counts[:, commonest].sign().toarray() / 4)
    if encoded is not None:
        spaces.append(unit_rows(principal_components(encoded, ENCODER_DIMENSIONS)))

    folds = cross_fitting(sample.cluster)
    targets = emoji_targets(sample.has, np.hstack(spaces), post_weights(sample))
    expected = np.zeros_like(targets)
    if words:
        expected += expected_from_words(words.counts, words.vocabulary, targets, folds, threads)
    if encoded is not None:
        expected += expected_from_vectors(spaces[-1], targets, folds)
    directed = unit_rows(principal_components(expected, RANK, _WHITENING))

    general = _GENERAL_WEIGHT * unit_variance(spaces[-1][:, :_GENERAL_DIMENSIONS])
    constant = np.full((len(targets), 1), 10, np.float32)  # so large that no penalty matters
    return Contexts(
        unit_variance(_damp_authors(np.hstack([unit_variance(directed), general]), sample)),
        np.hstack([constant, directed, *spaces, *map(_soft_clusters, spaces), *held_equal]),
    )


def without_direction(encoded: Vectors, is_second: NDArray[np.bool_]) -> Vectors:
    """Even a multilingual encoder tells which language a post is in, mostly along one line."""
    line = unit_rows((encoded[is_second].mean(axis=0) - encoded[~is_second].mean(axis=0))[None])
    return encoded - encoded @ line.T @ line


def unit_variance(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / max(np.sqrt(vectors.var(axis=0).sum()), np.float32(1e-6)))


def _damp_authors(vectors: Vectors, sample: PostSample) -> Vectors:
    """What an author's posts have in common is noise that more of their posts do not average out.

    So, much as in a regression with random effects, each author's mean is divided by the square
    root of their design effect. That leaves an author with a single post as they were.
    """
    _, author = np.unique(sample.cluster, return_inverse=True)
    weights = 1 / np.bincount(sample.template)[sample.template]
    sizes = np.bincount(author, weights)
    if (repeats := weights.sum() - len(sizes)) < 1:
        return vectors
    centred = vectors - vectors.mean(axis=0)
    means = sparse.csr_array((weights / sizes[author], (author, np.arange(len(author))))) @ centred
    total = weights @ np.vecdot(centred, centred)
    within = (total - sizes @ np.vecdot(means, means)) / repeats
    correlation = np.clip(1 - within / max(total / weights.sum(), 1e-9), 0, 1)
    damping = 1 - (1 + np.maximum(sizes - 1, 0) * correlation) ** -0.5
    return np.asarray(vectors - (damping[:, None] * means).astype(np.float32)[author])


def _soft_clusters(vectors: Vectors) -> Vectors:
    """How near each post is to each centre of spherical k-means. A regression on these can bend."""
    some = vectors[evenly_spaced(len(vectors), _CLUSTERED_POSTS)]
    centres = some[evenly_spaced(len(some), min(MOST_CLUSTERS, 1 + len(some) // _POSTS_A_CLUSTER))]
    for _ in range(_ROUNDS):
        places = (some @ centres.T).argmax(axis=1), np.arange(len(some))
        centres = unit_rows(sparse.csr_array((np.ones(len(some), np.float32), places)) @ some)
    nearness = np.exp(vectors @ (_SHARPNESS * centres.T))
    nearness *= 2 / nearness.sum(axis=1, keepdims=True)
    return np.asarray(nearness)
