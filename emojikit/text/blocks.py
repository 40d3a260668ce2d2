"""Many texts as one string, so that a pattern is called once and not once for each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

BREAK = "\0"
# To every pattern, the spaces are what the start and the end of a text would be.
SEPARATOR = f" {BREAK} "
# Each keeps the place of something that was taken out of a block, to be cut by other means.
LATER_RUN, LATER_PIECE = "\x03", "\x04"
# Where a text has such a character of its own, another control character does as well.
_UNRESERVED = str.maketrans(dict.fromkeys((BREAK, LATER_RUN, LATER_PIECE), "\x02"))


def as_block(texts: Sequence[str]) -> str:
    """Each text, followed by the separator."""
    block = SEPARATOR.join([*texts, ""])
    if block.count(BREAK) > len(texts) or LATER_RUN in block or LATER_PIECE in block:
        return SEPARATOR.join([*(text.translate(_UNRESERVED) for text in texts), ""])
    return block


def rows_with(texts: Sequence[str], *patterns: re.Pattern[str]) -> set[int]:
    """The texts in which a match of one of the patterns begins."""
    block = SEPARATOR.join(texts)
    starts = [match.start() for pattern in patterns for match in pattern.finditer(block)]
    ends = list(accumulate([len(text) + len(SEPARATOR) for text in texts])) if starts else []
    return {bisect_right(ends, start) for start in starts}
