"""Whether a post without letters, such as 😂, belongs to the corpus of the wanted languages.

It does only on evidence. The first of these that says anything decides: the source's language
tag; an input that is nearly all in those languages; the author's posts; the thread's; the country's
main language or, where it has none, the country's posts.

Evidence is taken from a fixed number of posts before it, so memory is flat and the answer does
not depend on where blocks end. The opening posts have too few before them, and go by one another.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.tally import Keys

Block = TypeVar("Block")
Booleans = NDArray[np.bool_]
Positions = NDArray[np.intp]

NEARLY_ALL = 0.85  # in a corpus of one language, detection finds it in 94% of posts or more
OPENING = 2_000  # posts; also how many of the latest show what the input is in
REMEMBERED = 50_000  # posts, among which an author's and a thread's are looked for


class Clues(NamedTuple):
    """An entry for each post whose language was looked at."""

    has_letters: Booleans
    is_wanted: Booleans  # by its letters or its tag; for an open post, by its country
    is_open: Booleans  # it has neither letters nor a tag
    authors: Keys
    threads: Keys
    countries: Keys  # only those that have no main language

    @classmethod
    def joined(cls, parts: Iterable["Clues"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def likely_kept(self) -> Booleans:
        """What a worker expects for the open posts, from its own block alone."""
        is_nearly_all = (
            self.is_wanted[self.has_letters].sum() >= NEARLY_ALL * self.has_letters.sum()
        )
        return np.asarray(self.is_wanted[self.is_open] | is_nearly_all)


def with_decisions(
    blocks: Iterable[tuple[Block, Clues] | None],
) -> Iterator[tuple[Block, Booleans] | None]:
    """Each block, with whether each of its open posts is kept. None marks a pause in the input."""
    history, waiting = _History(), deque[tuple[Block, Positions]]()
    for item in blocks:
        if item is not None:
            waiting.append((item[0], history.add(item[1])))
        while waiting and (history.end >= OPENING or not len(waiting[0][1])):
            block, positions = waiting.popleft()
            yield block, history.decide(positions)
        if item is None:
            yield None
    for block, positions in waiting:
        yield block, history.decide(positions)


class _History:
    def __init__(self) -> None:
        self._blocks: deque[Clues] = deque()
        self._start = self.end = 0  # the positions that the blocks span

    def add(self, clues: Clues) -> Positions:
        """The positions of its open posts."""
        while self._blocks and self._start + len(self._blocks[0].is_open) < self.end - REMEMBERED:
            self._start += len(self._blocks.popleft().is_open)
        self._blocks.append(clues)
        self.end += len(clues.is_open)
        return np.flatnonzero(clues.is_open) + self.end - len(clues.is_open)

    def decide(self, positions: Positions) -> Booleans:
        if not len(positions):
            return np.zeros(0, bool)
        clues = Clues.joined(self._blocks)
        rows = positions - self._start
        ends = np.maximum(positions, min(OPENING, self.end)) - self._start
        lettered, wanted = _between(np.flatnonzero(clues.has_letters), clues, ends - OPENING, ends)
        is_nearly_all = (lettered > 0) & (wanted >= NEARLY_ALL * lettered)
        if is_nearly_all.all():
            return is_nearly_all
        belongs = clues.is_wanted[rows]
        for keys in clues.countries, clues.threads, clues.authors:  # a later one overrules
            lettered, wanted = _with_the_same_key(keys, clues, rows, ends)
            belongs = np.where(lettered > 0, 2 * wanted >= lettered, belongs)
        return belongs | is_nearly_all


def _with_the_same_key(
    keys: Keys, clues: Clues, rows: Positions, ends: Positions
) -> tuple[Positions, Positions]:
    asked = np.unique(keys[rows])
    ranks = np.searchsorted(asked, keys).clip(max=len(asked) - 1)
    found = np.flatnonzero((asked[ranks] == keys) & (keys != 0) & clues.has_letters)
    offsets = ranks * len(keys)  # each key gets a stretch of the number line to itself
    starts = (ends - REMEMBERED).clip(min=0)
    places = np.sort(offsets[found] + found)
    return _between(places, clues, offsets[rows] + starts, offsets[rows] + ends)


def _between(
    places: Positions, clues: Clues, starts: Positions, ends: Positions
) -> tuple[Positions, Positions]:
    """How many of the places lie in each range, and how many of those posts are wanted."""
    wanted_before = np.append(0, np.cumsum(clues.is_wanted[places % len(clues.is_wanted)]))
    first, last = np.searchsorted(places, starts), np.searchsorted(places, ends)
    return last - first, wanted_before[last] - wanted_before[first]
