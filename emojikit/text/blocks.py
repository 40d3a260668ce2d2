"""Many texts as one string, so that a pattern is called once and not once for each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

BREAK = "\0"
# To every pattern, the spaces are what the start and the end of a text would be.
SEPARATOR = f" {BREAK} "
_INSTEAD_OF_BREAK = "\x02"  # like any control character, it divides words and is no token


class Block:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self.text = SEPARATOR.join([*texts, ""])
        if self.text.count(BREAK) > len(texts):
            self.text = SEPARATOR.join([*(t.replace(BREAK, _INSTEAD_OF_BREAK) for t in texts), ""])

    def rows_with(self, *patterns: re.Pattern[str]) -> set[int]:
        """The texts in which a match of one of the patterns begins."""
        starts = [match.start() for pattern in patterns for match in pattern.finditer(self.text)]
        ends = (
            list(accumulate(len(text) + len(SEPARATOR) for text in self._texts)) if starts else []
        )
        return {bisect_right(ends, start) for start in starts}
