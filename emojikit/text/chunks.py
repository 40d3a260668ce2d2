"""What every language's tokeniser is built on: cut a block into chunks, and remember their tokens.

Tokens are one string here, each followed by a space: joining strings is far cheaper than lists.
Control characters, which no token holds, mark places in that string.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emojikit.text.blocks import BREAK, LATER_PIECE, LATER_RUN
from emojikit.text.emoji import EMOJI, split_emoji
from emojikit.text.scripts import fold_forms, lower_case
from emojikit.text.words import Segment, cut_with_library, cut_words, plain_word

AROUND_EMOJI = "\x01"
END_OF_POST = "\x7f"
LARGE_BLOCK = 30_000  # characters, from which on NumPy's shortcuts repay their start

_REMEMBERED_CHUNKS = 300_000
_LONGEST_REMEMBERED = 32
# MeCab and ekphrasis take quadratic and cubic time on long runs that no real post holds.
_LONGEST_RUN = 200
_MARKS = {
    BREAK: f"{AROUND_EMOJI}{END_OF_POST}{AROUND_EMOJI}",  # so that it also ends a post's emoji
    LATER_RUN: LATER_RUN,
    LATER_PIECE: LATER_PIECE,
    "": "",
}
# The commonest new chunks by far, which need not go through all the rules: a word or a tag,
# perhaps between marks that were met before.
_COMMON_SHAPE = re.compile(
    r"""(?P<before>[("“「『【《、。]*)"""
    r"(?:(?P<word>[A-Za-z]{3}[A-Za-z0-9]*(?:'[a-z]+)?)|(?P<tag>#[A-Za-z][A-Za-z0-9_]*))"
    r"""(?P<after>[.,!?)"”…」』】》、。]*|:)"""
).fullmatch


class Settings(NamedTuple):
    paper_libraries: bool = False
    # Words to keep whole, each with jieba's frequency, or 0 for as high as it takes.
    user_words: frozenset[tuple[str, int]] = frozenset()


@dataclass(frozen=True)
class Script:
    """Rules that hold wherever a script turns up, whatever the language of the post."""

    runs: re.Pattern[str]  # with one group
    respell: Callable[[str], str] = str
    segment: Segment | None = None  # for a script that is written without spaces


class ChunkTokenizer(dict[str, str]):
    """A chunk is what lies between spaces. A subclass says how a block is cut into them.

    `segment` cuts runs of Chinese or Japanese. One of the papers' `library` would cut all words.
    """

    scripts: Sequence[Script] = ()

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        super().__init__(_MARKS)
        self.segment, self.library = segment, library

    @staticmethod
    def lower(text: str) -> str:
        return lower_case(text)

    def cut_posts(self, texts: list[str]) -> str:
        raise NotImplementedError

    def cut_chunks(self, text: str) -> str:
        if len(text) > LARGE_BLOCK:
            from emojikit.text.shortcuts import with_emoji_apart

            text = with_emoji_apart(text)
        return "".join(map(self.__getitem__, text.split()))

    def __missing__(self, chunk: str) -> str:
        if self.library is None and (shape := _COMMON_SHAPE(chunk)):
            before, word, tag, after = shape.groups()
            word = plain_word(self.lower(word)) if word else self.lower(tag)
            tokens = f"{self[before]}{word} {self[after]}"
        else:
            tokens = self.cut_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _REMEMBERED_CHUNKS:
                self.clear()
                self.update(_MARKS)
            self[chunk] = tokens
        return tokens

    def cut_chunk(self, chunk: str) -> str:
        if not chunk.isascii():
            if len(parts := split_emoji(chunk)) > 1:
                parts[::2] = map(self.__getitem__, parts[::2])
                parts[1::2] = [f"{AROUND_EMOJI}{emoji}{AROUND_EMOJI} " for emoji in parts[1::2]]
                return "".join(parts)
            chunk = fold_forms(chunk)
            for script in self.scripts:
                if len(parts := script.runs.split(chunk)) == 1:
                    continue
                parts[1::2] = map(script.respell, parts[1::2])
                if script.segment:
                    parts[::2] = map(self.__getitem__, parts[::2])
                    parts[1::2] = [" ".join([*script.segment(run), ""]) for run in parts[1::2]]
                    return "".join(parts)
                chunk = "".join(parts)
        if self.library is None:
            return " ".join([*cut_words(chunk, self.segment, self.lower), ""])
        tokens = cut_with_library(chunk, self.library)
        # The libraries return spaces, and strip the selector that makes ☕︎ text.
        return "".join(
            f"{t} " for t in tokens if t.isprintable() and " " not in t and t not in EMOJI
        )


def interleaved(between: str, mark: str, later: Sequence[str]) -> str:
    """The tokens `between`, with the next of the `later` ones in the place of each mark."""
    parts = [""] * (2 * len(later) + 1)
    parts[::2], parts[1::2] = between.split(mark), later
    return "".join(parts)


def in_slices(cut: Segment) -> Segment:
    def cut_slices(text: str) -> list[str]:
        if len(text) <= _LONGEST_RUN:
            return cut(text)
        starts = range(0, len(text), _LONGEST_RUN)
        return [word for start in starts for word in cut(text[start : start + _LONGEST_RUN])]

    return cut_slices
