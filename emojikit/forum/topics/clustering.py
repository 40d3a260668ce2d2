"""Group posts by the words that they share, as TF-IDF vectors with cosine similarity.

Groups grow from words. A tree of single posts would hang on which two happen to be joined first,
and so give other groups whenever a few posts come or go.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from emojikit.classify.arrays import Floats
from emojikit.forum.tf_idf import Vocabulary, inverse_document_frequency, unit_rows

# A word outside the sentence that asks counts half, and all of them as ten such words at most.
_CONTEXT, _CONTEXT_WORDS = 0.5, 10
# A post is on average this similar to the others of its group: a share of the usual similarity to
# a nearest neighbour, within bounds. Short posts have close neighbours, and essays do not.
_SHARE_OF_NEAREST, _LEAST_SIMILARITY, _MOST_SIMILARITY = 0.35, 0.05, 0.15
_SAME_SUBJECT = 0.25  # the similarity from which two groups are merged
_NEARLY_ALL = 0.8
_SEEDS, _ROUNDS, _MOST_GROUPS = 200, 3, 40
_MOST_COMPARED = 2500  # posts; that takes quadratic time, so any others join the nearest group


class Words(NamedTuple):
    """A post's stems, and how much it counts: a doubtful post must fit a group better to join."""

    asking: Sequence[str]
    everywhere: Sequence[str]
    weight: float


def cluster_posts(posts: Sequence[Words], others: Sequence[Sequence[str]]) -> list[list[int]]:
    """Each group's posts, the most typical first. `others` are posts that need no help."""
    vectors = csr_array(_vectors(posts, others).multiply([[post.weight] for post in posts]))
    sample = vectors[:: 1 + (len(posts) - 1) // _MOST_COMPARED]
    similarity = (sample @ sample.T).toarray()
    np.fill_diagonal(similarity, 0)
    usual = np.median(similarity.max(axis=1))
    least = float(np.clip(_SHARE_OF_NEAREST * usual, _LEAST_SIMILARITY, _MOST_SIMILARITY))
    if not len(cores := _densest(_grown_from_words(sample, similarity, least), similarity)):
        return []
    cores = _merged(cores, sample)
    closeness = vectors @ ((cores / cores.sum(axis=1, keepdims=True)) @ sample).T
    nearest, fit = closeness.argmax(axis=1), closeness.max(axis=1)
    groups: dict[int, list[int]] = {}
    for post in np.argsort(-fit, kind="stable").tolist():
        if fit[post] >= least:
            groups.setdefault(nearest[post], []).append(post)
    return list(groups.values())


def _grown_from_words(vectors: csr_array, similarity: Floats, least: float) -> Floats:
    """Groups × posts: 1 for a member. Each begins as the posts that have one weighty word."""
    squares = vectors.power(2)
    worth = squares.sum(axis=0) * ((squares > 0).sum(axis=0) > 1)
    weights = squares[:, np.argsort(-worth, kind="stable")[:_SEEDS]].toarray().T
    for _ in range(_ROUNDS):
        others = np.maximum(weights.sum(axis=1, keepdims=True) - weights, 1e-9)
        fit = weights @ similarity / others
        weights = (fit >= least) * fit**2
    return np.asarray(weights > 0, float)


def _densest(groups: Floats, similarity: Floats) -> Floats:
    """In turn, the group whose posts have most in common, less the posts of earlier ones."""
    chosen: list[Floats] = []
    shared = groups @ similarity
    while len(chosen) < _MOST_GROUPS and len(groups):
        density = (shared * groups).sum(axis=1) / np.maximum(groups.sum(axis=1), 1)
        if density.max() < 1e-6:
            break
        chosen.append(groups[density.argmax()].copy())
        taken = chosen[-1] > 0
        shared -= groups[:, taken] @ similarity[taken]
        groups[:, taken] = 0
    return np.array(chosen)


def _merged(groups: Floats, vectors: csr_array) -> Floats:
    """People put one trouble in different words. A group's mean shows what single posts hide."""
    directions = unit_rows(csr_array(groups @ vectors))
    similarity = (directions @ directions.T).toarray()
    # Groups are also one subject if nearly all their posts have a word that few other posts have.
    having, everywhere = groups @ (vectors > 0), (vectors > 0).sum(axis=0)
    is_theirs = having >= _NEARLY_ALL * groups.sum(axis=1, keepdims=True)
    is_theirs &= (having * is_theirs).sum(axis=0) >= _NEARLY_ALL * everywhere
    similarity[is_theirs @ is_theirs.T] = 1
    homes: list[int] = []
    for row in similarity:
        home = max(sorted({*homes}), key=row.__getitem__, default=None)
        homes.append(home if home is not None and row[home] >= _SAME_SUBJECT else len(homes))
    return np.asarray((np.unique(homes)[:, None] == homes) @ groups)


def _vectors(posts: Sequence[Words], others: Sequence[Sequence[str]]) -> csr_array:
    """A word weighs more the rarer it is in the whole forum, and not only among these posts."""
    vocabulary = Vocabulary(post.everywhere for post in posts)
    everywhere = vocabulary.presence([post.everywhere for post in posts])
    asking = vocabulary.presence([post.asking for post in posts])
    weights = inverse_document_frequency(
        vocabulary.presence([*(post.everywhere for post in posts), *others])
    )
    weights[everywhere.sum(axis=0) < 2] /= 2  # it can join no two posts, and only sets one apart
    context = everywhere - asking
    share = _CONTEXT * np.sqrt(_CONTEXT_WORDS / np.maximum(_CONTEXT_WORDS, context.sum(axis=1)))
    return unit_rows(csr_array((asking + context.multiply(share[:, None])).multiply(weights)))
