"""Each language's way to split a post into chunks, whose tokens are remembered: most recur."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from emojikit.text import segmenters
from emojikit.text.emoji import EMOJI, split_emoji
from emojikit.text.patterns import HANDLE, URL, WEIBO_NAME
from emojikit.text.quantities import replace_cjk_quantities, replace_spaced_quantities
from emojikit.text.scripts import HAN, fold_forms
from emojikit.text.segmenters import UserWords
from emojikit.text.weibo import EMOTICON, is_weibo_emoticon
from emojikit.text.words import Segment, cut_with_library, cut_words, plain_word

_REMEMBERED_CHUNKS = 300_000
_LONGEST_REMEMBERED = 32
_HAS_NUMBER = "\0"  # among a post's tokens, asks for a second look at it
# Links and names seldom recur, and are most of the chunks that would not be remembered.
_LINK_OR_NAME = re.compile(f"(?P<url>{URL})|(?P<user>@{HANDLE})").fullmatch


class Cutter(dict[str, Sequence[str]]):
    """`segment` cuts runs of Chinese or Japanese; the paper's `library` would cut all words."""

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        self.segment, self.library = segment, library

    def cut_post(self, text: str) -> list[str]:
        return self.cut_chunks(replace_cjk_quantities(text).split())

    def cut_chunks(self, chunks: list[str]) -> list[str]:
        tokens: list[str] = []
        for chunk in chunks:
            tokens += self[chunk]
        return tokens

    def __missing__(self, chunk: str) -> Sequence[str]:
        if match := _LINK_OR_NAME(chunk):
            return (f"<{match.lastgroup}>",)
        tokens = self.cut_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _REMEMBERED_CHUNKS:
                self.clear()
            self[chunk] = tuple(tokens)
        return tokens

    def cut_chunk(self, chunk: str) -> list[str]:
        parts = split_emoji(chunk)
        if len(parts) > 1:
            tokens = list(self[parts[0]])
            for index in range(1, len(parts), 2):
                tokens.append(parts[index])
                tokens += self[parts[index + 1]]
            return tokens
        if self.library is None:
            return cut_words(fold_forms(chunk), self.segment)
        tokens = cut_with_library(fold_forms(chunk), self.library)
        # The libraries return spaces, and strip the selector that makes ☕︎ text.
        return [t for t in tokens if t.isprintable() and " " not in t and t not in EMOJI]


class _SpacedCutter(Cutter):
    """English, and every other language that puts spaces between words."""

    _starts_like_a_number = re.compile(r"[(+]?\d").match
    _word_and_mark = re.compile(r"([A-Za-z]{4,})([.,!?]?)").fullmatch

    def cut_post(self, text: str) -> list[str]:
        tokens = self.cut_chunks(text.split())
        if _HAS_NUMBER in tokens:  # which may belong to "5 pm" or "March 3, 2014"
            if (replaced := replace_spaced_quantities(text)) != text:
                tokens = self.cut_chunks(replaced.split())
            return [token for token in tokens if token != _HAS_NUMBER]
        return tokens

    def cut_chunk(self, chunk: str) -> list[str]:
        if self.library is None and (match := self._word_and_mark(chunk)):
            return [plain_word(match[1]), *match[2]]
        tokens = super().cut_chunk(chunk)
        return [*tokens, _HAS_NUMBER] if self._starts_like_a_number(chunk) else tokens


class _ChineseCutter(Cutter):
    """A post's runs of Chinese go to the segmenter in one call. Chunks are what lies between."""

    _name = re.compile(f"@{WEIBO_NAME}|＠{WEIBO_NAME}")
    _around_runs = re.compile(f"([{HAN}]+)").split
    _around_emoticons = re.compile(f"({EMOTICON})").split

    def __init__(
        self, segment: Segment, library: Segment | None, simplify: Callable[[str], str]
    ) -> None:
        super().__init__(segment, library)
        self.simplify = simplify

    def cut_post(self, text: str) -> list[str]:
        if "@" in text or "＠" in text:
            text = self._name.sub(" <user> ", text)
        text = replace_cjk_quantities(text)
        if "[" not in text:
            return self._cut_sentences(text)
        tokens: list[str] = []
        for index, piece in enumerate(self._around_emoticons(text)):
            tokens += self[piece] if index % 2 else self._cut_sentences(piece)
        return tokens

    def _cut_sentences(self, text: str) -> list[str]:
        parts = self._around_runs(text)
        tokens = list(self[parts[0]])
        if len(parts) > 1:
            words = self.segment(self.simplify("\n".join(parts[1::2]) + "\n"))
            start = 0
            for between in parts[2::2]:
                end = words.index("\n", start)
                tokens += words[start:end]
                tokens += self[between]
                start = end + 1
        return tokens

    def cut_chunk(self, chunk: str) -> list[str]:
        if is_weibo_emoticon(chunk):
            return [self.simplify(chunk.lower())]
        pieces = chunk.split()
        return super().cut_chunk(chunk) if pieces == [chunk] else self.cut_chunks(pieces)


@cache
def cutter_for(lang: str, paper: bool, user_words: UserWords) -> Cutter:
    """Made when a language is first met, and kept for the life of the process."""
    if lang == "ja":
        return Cutter(segmenters.japanese())
    if lang in ("zh", "yue"):
        segment = (segmenters.paper_chinese if paper else segmenters.chinese)(user_words)
        # Simplifying would turn Cantonese words, such as 係, into other words.
        simplify = segmenters.simplifier() if lang == "zh" else str
        return _ChineseCutter(segment, segment if paper else None, simplify)
    if lang != "en":
        return cutter_for("en", paper, user_words)
    return _SpacedCutter(lambda run: [run], segmenters.paper_english() if paper else None)
