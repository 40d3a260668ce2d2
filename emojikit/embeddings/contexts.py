"""Which words an emoji is posted with, counted directly rather than learnt."""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.embeddings.encoded import IdFile
from emojikit.embeddings.settings import END_OF_POST

# Words are hashed into so many signed sums. That keeps distances, needs no common vocabulary
# between corpora, and spells out no post.
_BUCKETS = 256


def word_buckets(vocabulary: list[str]) -> sparse.csr_array:
    """Tokens by buckets."""
    hashes = np.array([zlib.crc32(token.encode()) for token in vocabulary])
    signs = 1.0 - 2 * (hashes // _BUCKETS % 2)
    places = np.arange(len(vocabulary)), hashes % _BUCKETS
    return sparse.csr_array((signs, places), shape=(len(vocabulary), _BUCKETS))


def mean_contexts(
    ids: IdFile, emoji: NDArray[np.intp], words: NDArray[np.intp], buckets: sparse.csr_array
) -> NDArray[np.float32]:
    """Emoji by buckets: the mean of the posts that hold the emoji, each a unit vector of words."""
    sums, posts = np.zeros((len(emoji), _BUCKETS)), np.zeros(len(emoji))
    for window in ids.windows():
        post_of, known = np.cumsum(window == END_OF_POST), window >= 0
        holds = sparse.csr_array(
            (np.ones(known.sum(), bool), (post_of[known], window[known])),
            shape=(post_of[-1] + 1, buckets.shape[0]),
        )
        with_emoji, with_words = holds[:, emoji].T.astype(float), holds[:, words]
        lengths = np.diff(with_words.indptr)
        weighted = with_emoji.multiply(1 / np.sqrt(np.maximum(lengths, 1)))
        sums += (weighted @ (with_words @ buckets[words])).toarray()
        posts += with_emoji @ (lengths > 0)
    return (sums / np.maximum(posts, 1)[:, None]).astype(np.float32)
