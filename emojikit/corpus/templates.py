"""Near-copies, such as a bot's posts or Wordle's, found by MinHash (Broder 1997).

Two posts are near-copies if they share most of their words and emoji, largely in the same order.
Links, names and numbers do not count. This needs no tokeniser:
in a run of emoji or a script without spaces, two neighbours stand for a word.
"""

import re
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
# Of their pairs of neighbouring words. Without order, a small vocabulary would link all posts.
LEAST_IN_ORDER, FEWEST_IN_ORDER = 0.4, 3
_BANDS, _HASHES_A_BAND = 10, 3
_POSTS_AT_ONCE = 5_000
_PAIRS_AT_ONCE = 100_000
# The result of Wordle or a game like it, which is one template whatever is written around it.
_has_grid = re.compile("[⬛⬜🟥-🟫](?:\ufe0f?[⬛⬜🟥-🟫]){3}").search
# Thai and Lao, Burmese, Khmer, and kana with Han.
_UNSPACED = ((0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x9FFF))


class _Kind(IntEnum):
    GAP = 0
    DIGIT = 1
    LETTER = 2
    UNSPACED = 3
    SYMBOL = 4


def find_templates(texts: Sequence[str]) -> NDArray[np.intp]:
    """For each text, the index of the first text of its template: its own, if it has no copy."""
    if not texts:
        return np.zeros(0, np.intp)
    starts = range(0, len(texts), _POSTS_AT_ONCE)
    parts = [_sets(*_hashed_words(texts[at : at + _POSTS_AT_ONCE])) for at in starts]
    words, in_order = (sparse.vstack(sets, "csr") for sets in zip(*parts, strict=True))
    long = np.flatnonzero(np.diff(words.indptr) >= FEWEST_SHARED)
    pairs = long[_candidate_pairs(words[long])]
    shared, sizes = _overlap(words, pairs)
    pairs = pairs[:, shared >= np.maximum(FEWEST_SHARED, LEAST_JACCARD * (sizes - shared))]
    shared, sizes = _overlap(in_order, pairs)
    pairs = pairs[:, shared >= np.maximum(FEWEST_IN_ORDER, LEAST_IN_ORDER * sizes / 2)]
    grids = np.array([at for at, text in enumerate(texts) if _has_grid(text)], np.intp)
    pairs = np.hstack([pairs, [grids[:-1], grids[1:]]])
    links = sparse.coo_array((np.ones(pairs.shape[1]), tuple(pairs)), (len(texts), len(texts)))
    return _first_of_each(connected_components(links, directed=False)[1])


def _overlap(
    sets: sparse.csr_array, pairs: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each pair of rows, how many members they share, and how many they have together."""
    batches = np.array_split(pairs, 1 + pairs.shape[1] // _PAIRS_AT_ONCE, axis=1)
    shared = [np.diff(sets[a].multiply(sets[b]).indptr) for a, b in batches]
    return np.concatenate(shared), np.diff(sets.indptr)[pairs].sum(axis=0)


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


def _hashed_words(texts: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """All the words in a row, and where each text's begin.

    A word's hash is the sum of those of its pairs of characters.
    """
    plain = [without_links_and_names(text).lower() for text in texts]
    joined = f" {' '.join(plain)} ".encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(joined, np.uint32)
    table = np.zeros(codes.max() + 1, np.uint8)
    table[codes] = 1
    present = np.flatnonzero(table)
    table[present] = [_kind(code) for code in present.tolist()]
    kinds = table[codes]
    runs = kinds + (kinds == _Kind.DIGIT)  # a digit goes on with a word, as in mp3
    before, own, after = runs[:-2], runs[1:-1], runs[2:]
    hashes = _mixed(codes[1:-1], codes[2:] * (own == after)) * (own != _Kind.GAP)
    starts = np.flatnonzero((own > _Kind.LETTER) | ((own == _Kind.LETTER) & (before != own)))
    words = np.add.reduceat(hashes, starts, dtype=np.uint32)
    kind = np.maximum.reduceat(kinds[1:-1], starts)
    # Half of the pairs of an unspaced script are about as many as its words.
    kept = (kind != _Kind.DIGIT) & ((kind != _Kind.UNSPACED) | (words & 1 == 0))
    bounds = np.cumsum([0, *(len(text) + 1 for text in plain)])
    return words[kept], np.searchsorted(starts[kept], bounds)


def _sets(words: NDArray[np.uint32], bounds: NDArray[np.intp]) -> list[sparse.csr_array]:
    """Texts by words, and texts by pairs of neighbouring words."""
    is_last = np.isin(np.arange(1, len(words) + 1), bounds)
    pairs = _mixed(words, np.roll(words, -1))
    tables = []
    for hashes, counts in (words, np.ones_like(is_last)), (pairs, ~is_last):
        parts = counts, (hashes >> 2).astype(np.int32), bounds.astype(np.int32)
        tables.append(table := sparse.csr_array(parts, (len(bounds) - 1, 2**30)))
        table.sum_duplicates()
        table.eliminate_zeros()
    return tables


def _mixed(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[np.uint32]:
    hashes = first * np.uint32(0x9E3779B1) + second * np.uint32(0x85EBCA77)
    hashes = (hashes ^ hashes >> 15) * np.uint32(0xC2B2AE3D)
    return np.asarray(hashes ^ hashes >> 13)


def _kind(code: int) -> _Kind:
    category = unicodedata.category(chr(code))
    if category == "So" or 0x1F000 <= code <= 0x1FAFF:
        return _Kind.SYMBOL
    if category == "Nd":
        return _Kind.DIGIT
    if category[0] not in "LM" or 0xFE00 <= code <= 0xFE0F:
        return _Kind.GAP
    return _Kind.UNSPACED if any(low <= code <= high for low, high in _UNSPACED) else _Kind.LETTER
