"""The phrases of cues.yaml as a hash table, and the search for them among tokens."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from emojikit.classify.arrays import Integers
from emojikit.classify.needs_help.tokens import Tokens, mix, tokenize
from emojikit.runtime.cache import compiled

# A token's family. The others follow in the order of cues.yaml.
NO_CUE, FILLER, STOP, QUESTION_MARK, EXCLAMATION = range(5)
INSIDE_PHRASE = 255

_SLOTS = 1 << 16


class CueTable(NamedTuple):
    """Open addressing. The beginning of a phrase has a key too, whose family is NO_CUE."""

    keys: Integers
    families: Integers

    @classmethod
    def of(cls, phrases: Sequence[str], families: Sequence[int]) -> Self:
        """A phrase that is listed twice keeps its first family."""
        table = cls(np.zeros(_SLOTS, np.uint64), np.zeros(_SLOTS, np.uint8))
        tokens = tokenize(phrases)
        hashes = [phrase[:-1] for phrase in np.split(tokens.hashes, tokens.text_starts[1:-1])]
        beginnings = {
            phrase[: end + 1].tobytes() for phrase in hashes for end in range(len(phrase))
        }
        if len(beginnings) > _SLOTS // 2:
            raise ValueError("the table of cues is too small for so many phrases")
        for phrase, family in zip(hashes, families, strict=True):
            _insert(phrase, family, *table)
        _insert(tokens.hashes[-1:], STOP, *table)  # the line break that ends every text
        return table

    def find(self, tokens: Tokens) -> Integers:
        """For each token, the family of the longest phrase that begins there, from the left."""
        return _find(tokens.hashes, tokens.text_starts, *self)


@compiled(inline="always")
def _slot(keys: Integers, key: np.uint64) -> int:
    """Where the key is, or the empty slot where it would be."""
    slot = int(key >> np.uint64(40)) % _SLOTS
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + 1) % _SLOTS
    return slot


@compiled()
def _insert(phrase: Integers, family: int, keys: Integers, families: Integers) -> None:
    key, slot = np.uint64(1), 0
    for token in phrase:
        key = mix(key, token)
        slot = _slot(keys, key)
        keys[slot] = key
    if families[slot] == NO_CUE:
        families[slot] = family


@compiled()
def _find(hashes: Integers, starts: Integers, keys: Integers, families: Integers) -> Integers:
    found = np.zeros(len(hashes), np.uint8)
    for text in range(len(starts) - 1):
        first, end = starts[text], starts[text + 1]
        while first < end:
            key, last = np.uint64(1), first
            for at in range(first, end):
                longer = mix(key, hashes[at])
                slot = _slot(keys, longer)
                if keys[slot] != 0:
                    key = longer
                    if families[slot] != NO_CUE:
                        found[first], last = families[slot], at
                elif at == first or families[_slot(keys, mix(np.uint64(1), hashes[at]))] != FILLER:
                    break
            found[first + 1 : last + 1] = INSIDE_PHRASE
            first = last + 1
    return found
