"""Each language's way to split a post into chunks, whose tokens are remembered: most recur.

Tokens are one string here, each followed by a space: joining strings is far cheaper than lists.
"""

import re
from abc import abstractmethod
from collections.abc import Callable
from functools import cache
from unicodedata import normalize

from emojikit.text import segmenters
from emojikit.text.emoji import EMOJI, split_emoji
from emojikit.text.patterns import HANDLE, MASKED_NAME, MASKED_URL, URL, WEIBO_NAME
from emojikit.text.quantities import replace_cjk_quantities, replace_spaced_quantities
from emojikit.text.scripts import CJK, HAN, fold_forms
from emojikit.text.segmenters import UserWords
from emojikit.text.weibo import EMOTICON, is_weibo_emoticon
from emojikit.text.words import Segment, cut_with_library, cut_words, plain_word

_REMEMBERED_CHUNKS = 300_000
_LONGEST_REMEMBERED = 32
AROUND_EMOJI = "\x01"  # no token holds a control character
_HAS_NUMBER = "\0"  # among a post's tokens, asks for a second look at it
# Links and names seldom recur, and are most of the chunks that would not be remembered.
_LINK_OR_NAME = re.compile(f"({URL}|{MASKED_URL})|@{HANDLE}|{MASKED_NAME}").fullmatch


class Cutter(dict[str, str]):
    """`segment` cuts runs of Chinese or Japanese; the paper's `library` would cut all words."""

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        self.segment, self.library = segment, library

    @abstractmethod
    def cut_post(self, text: str) -> str: ...

    def cut_chunks(self, text: str) -> str:
        return "".join(map(self.__getitem__, text.split()))

    def __missing__(self, chunk: str) -> str:
        if match := _LINK_OR_NAME(chunk):
            return "<url> " if match[1] else "<user> "
        tokens = self.cut_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _REMEMBERED_CHUNKS:
                self.clear()
            self[chunk] = tokens
        return tokens

    def cut_chunk(self, chunk: str) -> str:
        if not chunk.isascii() and len(parts := split_emoji(chunk)) > 1:
            parts[::2] = map(self.__getitem__, parts[::2])
            parts[1::2] = [f"{AROUND_EMOJI}{emoji}{AROUND_EMOJI} " for emoji in parts[1::2]]
            return "".join(parts)
        if self.library is None:
            return " ".join([*cut_words(fold_forms(chunk), self.segment), ""])
        tokens = cut_with_library(fold_forms(chunk), self.library)
        # The libraries return spaces, and strip the selector that makes ☕︎ text.
        return "".join(
            f"{t} " for t in tokens if t.isprintable() and " " not in t and t not in EMOJI
        )


class _SpacedCutter(Cutter):
    """English, and every other language that puts spaces between words."""

    _starts_like_a_number = re.compile(r"[(+]?\d").match
    # The commonest new chunks by far: a word or a tag, perhaps between marks that were met before.
    _word_in_marks = re.compile(
        r"""([("“]*)(?:([A-Za-z]{3,}(?:'[a-z]+)?)|(#[A-Za-z][A-Za-z0-9_]*))([.,!?)"”…]*|:)"""
    ).fullmatch

    def cut_post(self, text: str) -> str:
        tokens = self.cut_chunks(text)
        if _HAS_NUMBER in tokens:  # which may belong to "5 pm" or "March 3, 2014"
            if (replaced := replace_spaced_quantities(text)) != text:
                tokens = self.cut_chunks(replaced)
            return tokens.replace(_HAS_NUMBER, "")
        return tokens

    def cut_chunk(self, chunk: str) -> str:
        if self.library is None and (match := self._word_in_marks(chunk)):
            before, word, tag, after = match.groups()
            return f"{self[before]}{plain_word(word) if word else tag.lower()} {self[after]}"
        tokens = super().cut_chunk(chunk)
        return tokens + _HAS_NUMBER if self._starts_like_a_number(chunk) else tokens


class _UnspacedCutter(Cutter):
    """Runs of the script go straight to the segmenter. Chunks are what lies between them."""

    run: str
    # "注：（一）" holds no frown, and "（=猫）" no smile.
    _before_no_face = re.compile(
        r"[:：;；=(（](?:(?<![(（])(?=[(（\[#＃][^\s(（])|(?<=[(（])(?=[:：=]\S))"
    )

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        super().__init__(segment, library)
        self._around_runs = re.compile(f"({self.run})").split

    @abstractmethod
    def cut_runs(self, runs: list[str]) -> list[str]: ...

    def prepared(self, text: str) -> str:
        return self._before_no_face.sub(lambda mark: f"{mark[0]} ", replace_cjk_quantities(text))

    def cut_sentences(self, text: str) -> str:
        parts = self._around_runs(text)
        parts[::2] = map(self.__getitem__, parts[::2])
        if len(parts) > 1:
            parts[1::2] = self.cut_runs(parts[1::2])
        return "".join(parts)

    def cut_apart_from(self, pieces: re.Pattern[str], text: str) -> str:
        """Each of the pieces is one chunk, though it holds the script."""
        parts = pieces.split(text)
        parts[::2] = map(self.cut_sentences, parts[::2])
        parts[1::2] = map(self.__getitem__, parts[1::2])
        return "".join(parts)

    def cut_chunk(self, chunk: str) -> str:
        return super().cut_chunk(chunk) if chunk.split() == [chunk] else self.cut_chunks(chunk)


class _JapaneseCutter(_UnspacedCutter):
    # MeCab cuts at a space, but needs the words beside it: alone, まで becomes ま and で.
    run = f"[{CJK}]+(?: [{CJK}]+)*"
    _with_a_tag = re.compile(r"((?<!\S)[^\s#＃]*+[#＃]\S*)")

    def cut_post(self, text: str) -> str:
        text = self.prepared(text)
        has_tag = "#" in text or "＃" in text
        return self.cut_apart_from(self._with_a_tag, text) if has_tag else self.cut_sentences(text)

    def cut_runs(self, runs: list[str]) -> list[str]:
        """One by one, since MeCab would read on across a break."""
        return [" ".join([*self.segment(normalize("NFKC", run)), ""]) for run in runs]


class _ChineseCutter(_UnspacedCutter):
    run = f"[{HAN}]+"
    _name = re.compile(f"@{WEIBO_NAME}|＠{WEIBO_NAME}")
    _emoticon = re.compile(f"({EMOTICON})")

    def __init__(
        self, segment: Segment, library: Segment | None, simplify: Callable[[str], str]
    ) -> None:
        super().__init__(segment, library)
        self.simplify = simplify

    def cut_post(self, text: str) -> str:
        if "@" in text or "＠" in text:
            text = self._name.sub(" <user> ", text)
        text = self.prepared(text)
        return (
            self.cut_apart_from(self._emoticon, text) if "[" in text else self.cut_sentences(text)
        )

    def cut_runs(self, runs: list[str]) -> list[str]:
        words = self.segment(self.simplify("\n".join(runs)))
        return f"{' '.join(words)} ".split("\n ")

    def cut_chunk(self, chunk: str) -> str:
        if is_weibo_emoticon(chunk):
            return f"{self.simplify(chunk.lower())} "
        return super().cut_chunk(chunk)


@cache
def cutter_for(lang: str, paper: bool, user_words: UserWords) -> Cutter:
    """Made when a language is first met, and kept for the life of the process."""
    if lang == "ja":
        return _JapaneseCutter(segmenters.japanese())
    if lang in ("zh", "yue"):
        segment = (segmenters.paper_chinese if paper else segmenters.chinese)(user_words)
        # Simplifying would turn Cantonese words, such as 係, into other words.
        simplify = segmenters.simplifier() if lang == "zh" else str
        return _ChineseCutter(segment, segment if paper else None, simplify)
    if lang != "en":
        return cutter_for("en", paper, user_words)
    return _SpacedCutter(lambda run: [run], segmenters.paper_english() if paper else None)
