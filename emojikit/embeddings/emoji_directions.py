"""Post vectors along the directions in which emoji differ, by reduced-rank ridge regression.

Most of what tells two posts apart has no bearing on their emoji. So a post is described by the
emoji that its words would lead one to expect. The model is cross-fitted: a post's own emoji, and
its author's, take no part in its vector. It never sees the groups.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from emojikit.embeddings.post_vectors import Vectors, evenly_spaced, tf_idf
from emojikit.statistics.ridge import sparse_ridge

RANK = 48
_PARTS = 5
_MOST_POSTS = 25_000  # that a model of words learns from
_MOST_SPLITS, _POSTS_IN_ALL_SPLITS = 4, 60_000
_WORD_PENALTY, _VECTOR_PENALTY = 6.0, 3.0


class Fold(NamedTuple):
    """The posts that a model learns from, and those that it is then applied to."""

    fitted: NDArray[np.bool_]
    predicted: NDArray[np.bool_]


def emoji_targets(has: sparse.csr_array, topics: Vectors, weights: Vectors) -> Vectors:
    """Each post's emoji as one point, where emoji that go with the same topics lie close."""
    by_post = weights / np.maximum(has.sum(axis=1), 1)
    by_emoji = np.maximum(has.T @ weights, 1) ** -0.25  # or the commonest few would be all
    emoji = sparse.csr_array(has * np.sqrt(by_post)[:, None] * by_emoji).astype(np.float32)
    axes = np.linalg.svd(emoji.T @ (topics - topics.mean(axis=0)), full_matrices=False)[0]
    targets = emoji @ axes[:, :RANK]
    return np.asarray(targets - targets.mean(axis=0))


def cross_fitting(cluster: NDArray[np.intp]) -> list[Fold]:
    """With few posts one split into parts is noisy, so there are several."""
    count = np.clip(_POSTS_IN_ALL_SPLITS // len(cluster), 1, _MOST_SPLITS)
    _, which = np.unique(cluster, return_inverse=True)
    shuffles = (np.random.default_rng(seed).permutation(which.max() + 1) for seed in range(count))
    splits = [shuffle[which] % _PARTS for shuffle in shuffles]
    return [Fold(part != index, part == index) for part in splits for index in range(_PARTS)]


def expected_from_words(
    counts: sparse.csr_array,
    vocabulary: Sequence[str],
    targets: Vectors,
    folds: Sequence[Fold],
    threads: int = 1,
) -> Vectors:
    """A word is also the n-grams of its characters, so that rare forms learn from common ones."""
    chosen = np.flatnonzero(np.any([fold.fitted for fold in folds], axis=0))
    chosen = chosen[evenly_spaced(len(chosen), _MOST_POSTS)]
    known = np.flatnonzero(counts[chosen].sum(axis=0))
    posts = tf_idf(counts[:, known])
    grams = tf_idf(_shared_ngrams([vocabulary[word] for word in known.tolist()]))
    spelling = sparse.hstack([sparse.eye_array(len(known), dtype=np.float32), grams], "csr")
    posts.sum_duplicates()  # SciPy would otherwise do so in place, from several threads
    spelling.sum_duplicates()

    def predict(fold: Fold) -> Vectors:
        rows = chosen[fold.fitted[chosen]]
        x = aslinearoperator(posts[rows]) @ aslinearoperator(spelling)
        squares = posts[rows].power(2).sum(axis=0) @ spelling.power(2)
        coefficients = sparse_ridge(x, targets[rows], squares, _WORD_PENALTY)
        return np.asarray(posts[fold.predicted] @ (spelling @ coefficients))

    with ThreadPoolExecutor(threads) as pool:
        return _summed(targets, folds, pool.map(predict, folds))


def expected_from_vectors(vectors: Vectors, targets: Vectors, folds: Sequence[Fold]) -> Vectors:
    def predict(fold: Fold) -> Vectors:
        x = vectors[fold.fitted]
        squares = x.T @ x + _VECTOR_PENALTY * np.eye(x.shape[1], dtype=np.float32)
        return np.asarray(
            vectors[fold.predicted] @ np.linalg.solve(squares, x.T @ targets[fold.fitted])
        )

    return _summed(targets, folds, map(predict, folds))


def _summed(targets: Vectors, folds: Sequence[Fold], predictions: Iterable[Vectors]) -> Vectors:
    expected = np.zeros_like(targets)
    for fold, predicted in zip(folds, predictions, strict=True):
        expected[fold.predicted] += predicted
    return expected


def _shared_ngrams(words: Sequence[str]) -> sparse.csr_array:
    """Words by the n-grams that several of them have."""
    column: defaultdict[str, int] = defaultdict()
    column.default_factory = column.__len__
    grams = list(map(_ngrams, words))
    columns = np.array([column[gram] for own in grams for gram in own], np.int32)
    bounds = np.cumsum([0, *map(len, grams)], dtype=np.int32)
    table = sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds))
    return table[:, np.bincount(columns) > 1]


def _ngrams(word: str) -> list[str]:
    """A Chinese, Japanese or Korean character says as much as several letters."""
    if word[0] >= "\u3040":
        return list(dict.fromkeys([*word, *(word[at : at + 2] for at in range(len(word) - 1))]))
    word = f" {word} "
    return list(
        dict.fromkeys([word[at : at + n] for n in (3, 4) for at in range(len(word) - n + 1)])
    )
