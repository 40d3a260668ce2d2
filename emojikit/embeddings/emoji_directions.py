"""Post vectors along the directions in which emoji differ, by reduced-rank ridge regression.

Most of what tells two posts apart has no bearing on their emoji. So a post is described by the
emoji that its words would lead one to expect. The model is cross-fitted: a post's own emoji, and
its author's, take no part in its vector. It never sees the groups.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from emojikit.embeddings.post_vectors import Vectors, evenly_spaced, tf_idf
from emojikit.statistics.ridge import cross_fitted, predictions, sparse_ridge

RANK = 48
_PARTS = 5
_MOST_POSTS = 25_000  # that a model of words learns from
_MOST_SPLITS, _POSTS_IN_ALL_SPLITS = 4, 60_000
_WORD_PENALTY, _VECTOR_PENALTY = 6.0, 3.0


def emoji_targets(has: sparse.csr_array, topics: Vectors, weights: Vectors) -> Vectors:
    """Each post's emoji as one point, where emoji that go with the same topics lie close."""
    by_post = weights / np.maximum(has.sum(axis=1), 1)
    by_emoji = np.maximum(has.T @ weights, 1) ** -0.25  # or the commonest few would be all
    emoji = sparse.csr_array(has * np.sqrt(by_post)[:, None] * by_emoji).astype(np.float32)
    axes = np.linalg.svd(emoji.T @ (topics - topics.mean(axis=0)), full_matrices=False)[0]
    targets = emoji @ axes[:, :RANK]
    return np.asarray(targets - targets.mean(axis=0))


def splits(cluster: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Ways to cross-fit. With few posts one split is noisy, so several are averaged."""
    count = np.clip(_POSTS_IN_ALL_SPLITS // len(cluster), 1, _MOST_SPLITS)
    _, which = np.unique(cluster, return_inverse=True)
    shuffles = (np.random.default_rng(seed).permutation(which.max() + 1) for seed in range(count))
    return [shuffle[which] % _PARTS for shuffle in shuffles]


def expected_from_words(
    counts: sparse.csr_array,
    vocabulary: Sequence[str],
    targets: Vectors,
    parts: Sequence[NDArray[np.intp]],
    threads: int = 1,
) -> Vectors:
    """A word is also the n-grams of its characters, so that rare forms learn from common ones."""
    chosen = evenly_spaced(len(targets), _MOST_POSTS)
    known = np.flatnonzero(counts[chosen].sum(axis=0))
    posts = tf_idf(counts[:, known])
    grams = tf_idf(_shared_ngrams([vocabulary[word] for word in known.tolist()]))
    spelling = sparse.hstack([sparse.eye_array(len(known), dtype=np.float32), grams], "csr")
    posts.sum_duplicates()  # SciPy would otherwise do so in place, from several threads
    spelling.sum_duplicates()

    def predict(held_out: NDArray[np.bool_]) -> Vectors:
        rows = chosen[~held_out[chosen]]
        x = aslinearoperator(posts[rows]) @ aslinearoperator(spelling)
        squares = posts[rows].power(2).sum(axis=0) @ spelling.power(2)
        coefficients = sparse_ridge(x, targets[rows], squares, _WORD_PENALTY)
        return np.asarray(posts[held_out] @ (spelling @ coefficients))

    expected = np.zeros_like(targets)
    held_out = [part == index for part in parts for index in range(_PARTS)]
    with ThreadPoolExecutor(threads) as pool:
        for rows, predicted in zip(held_out, pool.map(predict, held_out), strict=True):
            expected[rows] += predicted / len(parts)
    return expected


def expected_from_vectors(
    vectors: Vectors, targets: Vectors, parts: Sequence[NDArray[np.intp]]
) -> Vectors:
    alike = np.ones(len(targets), np.float32)
    fits = ((cross_fitted(vectors, targets, alike, part, _VECTOR_PENALTY), part) for part in parts)
    return np.asarray(np.mean([predictions(vectors, *fit) for fit in fits], axis=0))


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
