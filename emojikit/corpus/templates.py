"""Near-copies, such as a bot's posts or Wordle's, found by MinHash (Broder 1997).

A post is taken as the set of its words and emoji, without links, names and numbers. It needs no
tokeniser: in a run of emoji or a script without spaces, two neighbours stand for a word.
"""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from emojikit.text.patterns import without_links_and_names

LEAST_JACCARD = 0.6
FEWEST_SHARED = 4  # words and emoji; people who write "good night 😴" are not copying each other
_BANDS, _HASHES_A_BAND = 10, 3
_POSTS_AT_ONCE = 5_000
_PAIRS_AT_ONCE = 100_000
# Thai and Lao, Burmese, Khmer, and kana with Han.
_UNSPACED = ((0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x9FFF))


class _Kind(IntEnum):
    GAP = 0
    LETTER = 1
    UNSPACED = 2
    SYMBOL = 3


def find_templates(texts: Sequence[str]) -> NDArray[np.intp]:
    """For each text, the index of the first text of its template: its own, if it has no copy."""
    if not texts:
        return np.zeros(0, np.intp)
    starts = range(0, len(texts), _POSTS_AT_ONCE)
    sets = sparse.vstack([_word_sets(texts[at : at + _POSTS_AT_ONCE]) for at in starts], "csr")
    sizes = np.diff(sets.indptr)
    long = np.flatnonzero(sizes >= FEWEST_SHARED)
    a, b = long[_candidate_pairs(sets[long])]
    shared = np.zeros(len(a))
    for at in range(0, len(a), _PAIRS_AT_ONCE):
        some = slice(at, at + _PAIRS_AT_ONCE)
        shared[some] = np.diff(sets[a[some]].multiply(sets[b[some]]).indptr)
    alike = (shared >= FEWEST_SHARED) & (shared >= LEAST_JACCARD * (sizes[a] + sizes[b] - shared))
    links = sparse.coo_array((shared[alike], (a[alike], b[alike])), (len(texts), len(texts)))
    return _first_of_each(connected_components(links, directed=False)[1])


def _first_of_each(keys: NDArray[np.integer]) -> NDArray[np.intp]:
    """For each key, the index at which it first occurs."""
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return first[which]


def _candidate_pairs(sets: sparse.csr_array) -> NDArray[np.intp]:
    """Each set with the first one that has the same band of MinHash values."""
    count, words = sets.shape[0], sets.indices.astype(np.uint32)
    if not count:
        return np.zeros((2, 0), np.intp)
    odd = np.random.default_rng(0).integers(2**32, size=(_BANDS, _HASHES_A_BAND), dtype="u4") | 1
    pairs = []
    for factors in odd:
        band = np.zeros(count, np.uint64)
        for factor in factors:
            band = band * 0x9E3779B97F4A7C15 + np.minimum.reduceat(words * factor, sets.indptr[:-1])
        first = _first_of_each(band)
        later = np.flatnonzero(first != np.arange(count))
        pairs.append(first[later] * count + later)
    return np.array(np.divmod(np.unique(np.concatenate(pairs)), count))


def _word_sets(texts: Sequence[str]) -> sparse.csr_array:
    """Texts by hashed words. A word's hash is the sum of those of its pairs of characters."""
    plain = [without_links_and_names(text).lower() for text in texts]
    joined = f" {' '.join(plain)} ".encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(joined, np.uint32)
    table = np.zeros(codes.max() + 1, np.uint8)
    table[codes] = 1
    present = np.flatnonzero(table)
    table[present] = [_kind(code) for code in present.tolist()]
    kinds = table[codes]
    before, own, after = kinds[:-2], kinds[1:-1], kinds[2:]
    following = codes[2:] * (own == after)
    hashes = codes[1:-1] * np.uint32(0x9E3779B1) + following * np.uint32(0x85EBCA77)
    hashes = (hashes ^ hashes >> 15) * np.uint32(0xC2B2AE3D) * (own != _Kind.GAP)
    hashes ^= hashes >> 13
    starts = np.flatnonzero((own > _Kind.LETTER) | ((own == _Kind.LETTER) & (before != own)))
    words = np.add.reduceat(hashes, starts, dtype=np.uint32)
    kept = (own[starts] != _Kind.UNSPACED) | (words & 1 == 0)  # half, to be as many as the words
    starts, words = starts[kept], words[kept] >> 2
    bounds = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in plain)]))
    parts = np.ones(len(words), bool), words.astype(np.int32), bounds.astype(np.int32)
    sets = sparse.csr_array(parts, (len(texts), 2**30))
    sets.sum_duplicates()
    return sets


def _kind(code: int) -> _Kind:
    category = unicodedata.category(chr(code))
    if category == "So" or 0x1F000 <= code <= 0x1FAFF:
        return _Kind.SYMBOL
    if category[0] not in "LM" or 0xFE00 <= code <= 0xFE0F:
        return _Kind.GAP
    return _Kind.UNSPACED if any(low <= code <= high for low, high in _UNSPACED) else _Kind.LETTER
