"""Group posts by the words that they share: TF-IDF, cosine similarity and average linkage."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from emojikit.forum.tf_idf import Floats, Vocabulary, inverse_document_frequency, unit_rows

_CONTEXT = 0.5  # the weight of a word outside the sentence that asks
# The posts of a group are on average this similar: a share of the usual similarity between a post
# and its nearest neighbour, within bounds. Short posts have close neighbours, and essays do not.
_SHARE_OF_NEAREST, _LEAST_SIMILARITY, _MOST_SIMILARITY = 0.3, 0.05, 0.15
_SAME_SUBJECT = 0.25  # the similarity from which two groups are merged
_MOST_LINKED = 2500  # posts; linkage takes quadratic time, so any others join the nearest group


class Words(NamedTuple):
    """A post's stems."""

    asking: Sequence[str]
    everywhere: Sequence[str]


def cluster_posts(posts: Sequence[Words], others: Sequence[Sequence[str]]) -> list[list[int]]:
    """Each group's posts, the most typical first. `others` are posts that need no help."""
    vectors = _vectors(posts, others)
    linked = np.arange(0, len(posts), 1 + (len(posts) - 1) // _MOST_LINKED)
    similarity = (vectors[linked] @ vectors[linked].T).toarray()
    np.fill_diagonal(similarity, 0)
    usual = np.median(similarity.max(axis=1))
    least = np.clip(_SHARE_OF_NEAREST * usual, _LEAST_SIMILARITY, _MOST_SIMILARITY)
    centres = _means(vectors[linked], _average_linkage(similarity, least), fewest=2)
    if not centres.shape[0]:
        return []
    # People put one trouble in different words. The mean of a group shows what single posts hide.
    directions = unit_rows(centres)
    centres = _means(
        centres, _average_linkage((directions @ directions.T).toarray(), _SAME_SUBJECT)
    )
    closeness = csr_array(vectors @ centres.T)
    nearest, fit = closeness.argmax(axis=1), closeness.max(axis=1).toarray()
    groups: dict[int, list[int]] = {}
    for post in np.argsort(-fit, kind="stable").tolist():
        if fit[post] >= least:
            groups.setdefault(nearest[post], []).append(post)
    return list(groups.values())


def _average_linkage(similarity: Floats, least: float) -> NDArray[np.intp]:
    """The number of each row's group."""
    if len(similarity) < 2:
        return np.zeros(len(similarity), np.intp)
    tree = linkage(squareform(np.maximum(0, 1 - similarity), checks=False), "average")
    return np.asarray(fcluster(tree, 1 - least, "distance") - 1)


def _means(rows: csr_array, groups: NDArray[np.intp], fewest: int = 1) -> csr_array:
    sizes = np.bincount(groups)
    shares = csr_array((1 / sizes[groups], (groups, np.arange(len(groups)))))
    return csr_array(shares[sizes >= fewest] @ rows)


def _vectors(posts: Sequence[Words], others: Sequence[Sequence[str]]) -> csr_array:
    """A word weighs more the rarer it is in the whole forum, and not only among these posts."""
    vocabulary = Vocabulary(post.everywhere for post in posts)
    everywhere = vocabulary.presence([post.everywhere for post in posts])
    asking = vocabulary.presence([post.asking for post in posts])
    weights = inverse_document_frequency(
        vocabulary.presence([*(post.everywhere for post in posts), *others])
    )
    weights[everywhere.sum(axis=0) < 2] /= 2  # it can join no two posts, and only sets one apart
    return unit_rows(csr_array((_CONTEXT * everywhere + (1 - _CONTEXT) * asking).multiply(weights)))
