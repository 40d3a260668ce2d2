"""Posts into tokens: emoji first, then links and other meta-tokens, then words."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Literal, Self

from emojikit.runtime.errors import EmojikitError
from emojikit.text import segmenters
from emojikit.text.emoji import EMOJI, EMOJI_VERSION, KEYCAP, TONELESS, split_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import WEIBO_NAME
from emojikit.text.quantities import replace_cjk_quantities, replace_spaced_quantities
from emojikit.text.scripts import HAN, fold_forms
from emojikit.text.segmenters import UserWords
from emojikit.text.weibo import EMOTICON, is_weibo_emoticon, nearest_emoji
from emojikit.text.words import Segment, cut_with_library, cut_words, plain_word

_RULES_VERSION = 1  # raise it whenever the same text would give other tokens
_REMEMBERED_CHUNKS = 200_000
_LONGEST_REMEMBERED = 24
_HAS_NUMBER = "\0"  # among a post's tokens, asks for a second look at it


@dataclass(frozen=True)
class Tokenizer:
    skin_tones: Literal["keep", "fold"] = "fold"
    weibo_emoticons: Literal["keep", "emoji"] = "keep"
    preset: Literal["paper"] | None = None
    user_words: UserWords = frozenset()

    @cached_property
    def name(self) -> str:
        """The settings as one short string, which travels with every post."""
        parts = [f"v{_RULES_VERSION}", f"emoji={EMOJI_VERSION}", f"tones={self.skin_tones}"]
        if self.weibo_emoticons != "keep":
            parts.append(f"weibo={self.weibo_emoticons}")
        if self.preset:
            parts.append(f"preset={self.preset}")
        if self.user_words:
            parts.append(
                f"dict={hashlib.sha256(repr(sorted(self.user_words)).encode()).hexdigest()[:8]}"
            )
        return ",".join(parts)

    @classmethod
    def from_name(cls, name: str) -> Self:
        """The tokeniser with these settings, less its user dictionary, which no name holds."""
        if not re.fullmatch(r"v\d+(,\w+=[\w.]+)+", name):
            raise EmojikitError(f"{name!r} is not the name of an emojikit tokeniser")
        settings = set(name.split(","))
        return cls(
            "keep" if "tones=keep" in settings else "fold",
            "emoji" if "weibo=emoji" in settings else "keep",
            "paper" if "preset=paper" in settings else None,
        )

    def tokenize(self, text: str, lang: str) -> list[str]:
        return self.tokens_and_emoji(text, lang)[0]

    def tokenize_all(
        self, texts: Sequence[str], langs: Sequence[str] | None = None
    ) -> list[list[str]]:
        from emojikit.text.language import detect_languages

        return list(map(self.tokenize, texts, langs or detect_languages(texts)))

    def tokens_and_emoji(self, text: str, lang: str) -> tuple[list[str], list[str]]:
        """The emoji are those that the writer typed, with their skin tones."""
        text = decode_entities(text)
        if "\u20e3" in text:  # or its digit would be taken for the end of a name or a number
            text = KEYCAP.sub(r" \g<0>", text)
        tokens = _cutter(lang, self.preset == "paper", self.user_words).cut_post(text)
        emoji = list(filter(EMOJI.__contains__, tokens))
        if emoji and self.skin_tones == "fold" and not TONELESS.keys().isdisjoint(emoji):
            tokens = list(map(TONELESS.get, tokens, tokens))
        if self.weibo_emoticons == "emoji" and "[" in text:
            tokens = list(map(nearest_emoji().get, tokens, tokens))
        return tokens, emoji


class _Cutter(dict[str, Sequence[str]]):
    """Splits a post into chunks, and remembers the tokens of each: most chunks recur."""

    def __init__(self, segment: Segment, library: Segment | None = None) -> None:
        self.segment, self.library = segment, library

    def cut_post(self, text: str) -> list[str]:
        return self.cut_chunks(replace_cjk_quantities(text).split())

    def cut_chunks(self, chunks: Iterable[str]) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, chunks)))

    def __missing__(self, chunk: str) -> Sequence[str]:
        tokens = self.cut_chunk(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= _REMEMBERED_CHUNKS:
                self.clear()
            self[chunk] = tuple(tokens)
        return tokens

    def cut_chunk(self, chunk: str) -> list[str]:
        parts = split_emoji(chunk)
        tokens = self._cut_text(parts[0])
        for index in range(1, len(parts), 2):
            tokens += [parts[index], *self._cut_text(parts[index + 1])]
        return tokens

    def _cut_text(self, text: str) -> list[str]:
        if not text:
            return []
        if self.library is None:
            return cut_words(fold_forms(text), self.segment)
        tokens = cut_with_library(fold_forms(text), self.library)
        # The libraries return spaces, and strip the selector that makes ☕︎ text.
        return [t for t in tokens if t.isprintable() and " " not in t and t not in EMOJI]


class _SpacedCutter(_Cutter):
    """English, and every other language that puts spaces between words."""

    _starts_like_a_number = re.compile(r"[(+]?\d").match

    def cut_post(self, text: str) -> list[str]:
        tokens = self.cut_chunks(text.split())
        if _HAS_NUMBER in tokens:  # which may belong to "5 pm" or "March 3, 2014"
            tokens = self.cut_chunks(replace_spaced_quantities(text).split())
            return [token for token in tokens if token != _HAS_NUMBER]
        return tokens

    def cut_chunk(self, chunk: str) -> list[str]:
        if chunk.isalpha() and chunk.isascii() and len(chunk) > 2:
            return [plain_word(chunk)]
        tokens = super().cut_chunk(chunk)
        return [*tokens, _HAS_NUMBER] if self._starts_like_a_number(chunk) else tokens


class _ChineseCutter(_Cutter):
    _name = re.compile(f"@{WEIBO_NAME}|＠{WEIBO_NAME}")
    _chunks = re.compile(rf"[{HAN}]+|{EMOTICON}|[^{HAN}\s][^{HAN}\s\[]*").findall

    def __init__(
        self, segment: Segment, library: Segment | None, simplify: Callable[[str], str]
    ) -> None:
        super().__init__(segment, library)
        self.simplify = simplify

    def cut_post(self, text: str) -> list[str]:
        if "@" in text or "＠" in text:
            text = self._name.sub(" <user> ", text)
        return self.cut_chunks(self._chunks(replace_cjk_quantities(text)))

    def cut_chunk(self, chunk: str) -> list[str]:
        if "\u3400" <= chunk[0] <= "\u9fff":
            return self.segment(self.simplify(chunk))
        if is_weibo_emoticon(chunk):
            return [self.simplify(chunk.lower())]
        return super().cut_chunk(chunk)


@cache
def _cutter(lang: str, paper: bool, user_words: UserWords) -> _Cutter:
    """Made when a language is first met, and kept for the life of the process."""
    if lang == "ja":
        return _Cutter(segmenters.japanese())
    if lang in ("zh", "yue"):
        segment = (segmenters.paper_chinese if paper else segmenters.chinese)(user_words)
        # Simplifying would turn Cantonese words, such as 係, into other words.
        simplify = segmenters.simplifier() if lang == "zh" else str
        return _ChineseCutter(segment, segment if paper else None, simplify)
    if lang != "en":
        return _cutter("en", paper, user_words)
    return _SpacedCutter(lambda run: [run], segmenters.paper_english() if paper else None)
