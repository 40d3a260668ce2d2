"""Hashed n-grams of characters and of words, in compiled loops.

Characters need no tokeniser, so Chinese, Japanese and emoji are read like anything else.
"""

from collections.abc import Callable, Sequence

import numpy as np

from emojikit.classify.arrays import Floats, Integers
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
def _hash_text(points: Integers, buckets: Integers, spans: Integers | None) -> int:
    """Write each n-gram's bucket, and perhaps its start and end. Return how many there are."""
    count = 0
    for start in range(len(points)):
        state = np.uint64(1)
        for position in range(start, min(start + _LONGEST, len(points))):
            state = _mix(state, points[position])
            buckets[count] = _bucket(state, 0, FIRST_WORD_BUCKET)
            if spans is not None:
                spans[count, 0], spans[count, 1] = start, position + 1
            count += 1
    word = previous = np.uint64(2)
    previous_start = previous_end = 0
    for position in range(len(points) - 1):
        if points[position] <= 32:
            continue
        word = _mix(word, points[position])
        if not (_continues_word(points[position]) and _continues_word(points[position + 1])):
            buckets[count] = _bucket(word, FIRST_WORD_BUCKET, BUCKETS)
            buckets[count + 1] = _bucket(_mix(previous * _MIXER, word), FIRST_WORD_BUCKET, BUCKETS)
            if spans is not None:
                spans[count, 0], spans[count + 1, 0] = previous_end, previous_start
                spans[count : count + 2, 1] = position + 1
                previous_start, previous_end = previous_end, position + 1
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
        count = _hash_text(points[starts[row] : starts[row + 1]], buckets[first:], None)
        for bucket in buckets[first : first + count]:
            bit = 1 << (bucket & 7)
            buckets[end] = bucket
            end += seen[bucket >> 3] & bit == 0
            seen[bucket >> 3] |= bit
        for bucket in buckets[first:end]:
            seen[bucket >> 3] = 0
        ends[row + 1] = end
    return buckets[: ends[-1]], ends


def weights_by_character(text: str, weights_of: Callable[[Integers], Floats]) -> Floats:
    """What each character of `text.lower()` adds, if the weight of each distinct n-gram is shared
    evenly among the characters that it covers, apart from spaces."""
    points, _ = code_points([text])
    spans = np.empty((len(points) * (_LONGEST + 2), 2), np.int64)
    buckets = np.empty(len(spans), np.int32)
    count = _hash_text(points, buckets, spans)
    distinct, which, repeats = np.unique(buckets[:count], return_inverse=True, return_counts=True)
    (starts, ends), visible = spans[:count].T, np.append(0, np.cumsum(points > 32))
    shares = (weights_of(distinct) / repeats)[which] / (visible[ends] - visible[starts]).clip(min=1)
    steps = np.bincount(starts, shares, len(visible)) - np.bincount(ends, shares, len(visible))
    return np.asarray(np.cumsum(steps)[:-1] * (points > 32))[1:-1]
