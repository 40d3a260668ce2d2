"""Hashed n-grams of characters and of words, in compiled loops.

Characters need no tokeniser, so Chinese, Japanese and emoji are read like anything else.
"""

from collections.abc import Sequence

import numpy as np

from emojikit.classify.data.examples import Integers
from emojikit.runtime.cache import compiled

BUCKETS = 1 << 22
FIRST_WORD_BUCKET = BUCKETS * 3 // 4  # characters hash below it, words from it on
MOST_CHARACTERS = 20_000  # of one post

_LONGEST = 6
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def code_points(texts: Sequence[str]) -> tuple[Integers, Integers]:
    """All texts in one array, in lower case and between spaces, and where each begins."""
    framed = [f" {text[:MOST_CHARACTERS].lower()} " for text in texts]
    points = np.frombuffer("".join(framed).encode("utf-32-le", "replace"), np.uint32)
    return points, np.cumsum([0, *map(len, framed)])


@compiled(inline="always")
def _mix(state: np.uint64, value: np.uint64) -> np.uint64:
    return ((state >> np.uint64(29)) ^ state ^ np.uint64(value)) * _MIXER


@compiled(inline="always")
def _bucket(state: np.uint64, first: int, end: int) -> int:
    return first + int(((state >> np.uint64(32)) * np.uint64(end - first)) >> np.uint64(32))


@compiled(inline="always")
def _continues_word(point: int) -> bool:
    """Letters and digits of the scripts that use spaces. Any other sign is a word by itself."""
    return 97 <= point <= 122 or 48 <= point <= 57 or point == 39 or 0xC0 <= point < 0x2000


@compiled()
def _hash_text(points: Integers, buckets: Integers) -> int:
    """Write the bucket of every n-gram to `buckets`, and return how many there are."""
    count = 0
    for start in range(len(points)):
        state = np.uint64(1)
        for position in range(start, min(start + _LONGEST, len(points))):
            state = _mix(state, points[position])
            buckets[count] = _bucket(state, 0, FIRST_WORD_BUCKET)
            count += 1
    word = previous = np.uint64(2)
    for position in range(len(points) - 1):
        if points[position] <= 32:
            continue
        word = _mix(word, points[position])
        if not (_continues_word(points[position]) and _continues_word(points[position + 1])):
            buckets[count] = _bucket(word, FIRST_WORD_BUCKET, BUCKETS)
            buckets[count + 1] = _bucket(_mix(previous * _MIXER, word), FIRST_WORD_BUCKET, BUCKETS)
            count += 2
            previous, word = word, np.uint64(2)
    return count


@compiled()
def distinct_buckets(points: Integers, starts: Integers) -> tuple[Integers, Integers]:
    """The buckets that each text fills, and where each text's begin: a CSR matrix's indices."""
    buckets = np.empty(len(points) * (_LONGEST + 2), np.int32)
    ends = np.zeros(len(starts), np.int64)
    seen = np.zeros(BUCKETS // 8, np.uint8)  # bits, to fit in the processor's cache
    for row in range(len(starts) - 1):
        first = end = ends[row]
        count = _hash_text(points[starts[row] : starts[row + 1]], buckets[first:])
        for bucket in buckets[first : first + count]:
            bit = 1 << (bucket & 7)
            buckets[end] = bucket
            end += seen[bucket >> 3] & bit == 0
            seen[bucket >> 3] |= bit
        for bucket in buckets[first:end]:
            seen[bucket >> 3] = 0
        ends[row + 1] = end
    return buckets[: ends[-1]], ends
