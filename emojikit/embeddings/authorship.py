"""Who writes what: how widely each token is used, and emoji counts for random folds of authors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.id_streams import EncodedCorpus
from emojikit.text.contacts import is_contact_detail, is_like_a_handle

FOLDS = 64
SEVERAL_AUTHORS = 5


class EmojiUse(NamedTuple):
    """By fold of authors, which gives the spread of a rate of use."""

    uses: NDArray[np.int64]  # folds by emoji
    posts_with: NDArray[np.int64]  # folds by emoji
    posts: NDArray[np.int64]


def count_emoji_use(corpus: EncodedCorpus, emoji: NDArray[np.intp]) -> EmojiUse:
    columns = np.full(len(corpus.vocabulary) + 2, -1, np.int32)  # with room for the negative ids
    columns[emoji] = np.arange(len(emoji))
    uses, posts_with = np.zeros((2, FOLDS, len(emoji)), np.int64)
    totals = np.zeros(FOLDS, np.int64)
    for posts, ids in corpus.chunks():
        folds, places = posts["author"] % FOLDS, np.flatnonzero(columns[ids] >= 0)
        owners = np.searchsorted(np.cumsum(posts["length"] + 1), places, side="right")
        cells, times = np.unique(owners * len(emoji) + columns[ids[places]], return_counts=True)
        post, column = np.divmod(cells, len(emoji))
        np.add.at(uses, (folds[post], column), times)
        np.add.at(posts_with, (folds[post], column), 1)
        totals += np.bincount(folds, minlength=FOLDS)
    return EmojiUse(uses, posts_with, totals)


def fewest_authors(corpus: EncodedCorpus) -> NDArray[np.uint8]:
    """For each id, a number of authors that it has at least. 1 means exactly one."""
    size = len(corpus.vocabulary) + 2  # with room for the negative ids
    in_fold, is_shared = np.zeros((size, FOLDS), bool), np.zeros(size, bool)
    first_author = np.full(size, -1, np.int32)
    for posts, ids in corpus.chunks():
        authors = np.repeat(posts["author"], posts["length"] + 1)
        in_fold[ids, authors % FOLDS] = True
        is_new = first_author[ids] < 0
        first_author[ids[is_new]] = authors[is_new]
        is_shared[ids[first_author[ids] != authors]] = True
    return np.asarray(np.maximum(in_fold.sum(axis=1), 1 + is_shared)[:-2], np.uint8)


def may_be_stored(corpus: EncodedCorpus, authors: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """For each id: an emoji, or a word that is no contact detail and not one person's own."""
    fewest = 2 if corpus.known_authors >= SEVERAL_AUTHORS else 1
    is_common = [
        count >= (SEVERAL_AUTHORS if is_like_a_handle(token) else fewest)
        and not is_contact_detail(token)
        for token, count in zip(corpus.vocabulary, authors.tolist(), strict=True)
    ]
    return np.asarray(corpus.is_emoji | is_common)
