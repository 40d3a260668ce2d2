"""Which posts are copies of each other: the same text again, or one post quoted in another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from emojikit.classify.arrays import Integers
from emojikit.classify.data.examples import number_alike
from emojikit.text.fingerprint import fingerprint
from emojikit.text.scripts import CJK

_WORD = re.compile(rf"[^\W{CJK}]+|[{CJK}]")
_SHORTEST_QUOTATION = 8  # words
# What turns up inside more posts than this is a stock phrase, and ties none of them together.
_MOST_QUOTERS = 5


def duplicate_ids(texts: Sequence[str]) -> Integers:
    """A number for each text, which its duplicates and the posts that quote it share."""
    numbers = number_alike(map(fingerprint, texts))
    distinct = [texts[row] for row in np.unique(numbers, return_index=True)[1].tolist()]
    pairs = np.array(list(_quotations(distinct)), np.int64).reshape(-1, 2)
    links = sparse.coo_array((np.ones(len(pairs)), pairs.T), shape=(len(distinct),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][numbers])


def _quotations(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs of a text, and another that holds all its words in their order."""
    wordings = [" ".join(_WORD.findall(text.lower())) for text in texts]
    by_opening = defaultdict(list)
    for index, wording in enumerate(wordings):
        by_opening[tuple(f"{wording} ".split(" ", _SHORTEST_QUOTATION)[:-1])].append(index)
    # Many posts with one opening follow a template; comparing them all would be quadratic.
    openings = {opening for opening, found in by_opening.items() if len(found) <= 50}

    quoters = defaultdict(list)
    for index, wording in enumerate(wordings):
        words = wording.split()
        runs = zip(*[words[start:] for start in range(_SHORTEST_QUOTATION)], strict=False)
        for opening in openings.intersection(runs):
            for quoted in by_opening[opening]:
                if quoted != index and f" {wordings[quoted]} " in f" {wording} ":
                    quoters[quoted].append(index)
    for quoted, found in quoters.items():
        if len(found) <= _MOST_QUOTERS:
            yield from ((quoted, index) for index in found)
