"""Posts into tokens: emoji first, then links and other meta-tokens, then words."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from emojikit.text.cutters import AROUND_EMOJI, cutter_for
from emojikit.text.emoji import EMOJI_VERSION, KEYCAP, TONELESS
from emojikit.text.markup import decode_entities
from emojikit.text.segmenters import UserWords
from emojikit.text.weibo import nearest_emoji

_RULES_VERSION = 1  # raise it whenever the same text would give other tokens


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
    def from_name(cls, name: str | None) -> Self | None:
        """The tokeniser of that name, less its user dictionary. None for another tool's name."""
        if not name or not re.fullmatch(r"v\d+(,\w+=[\w.]+)+", name):
            return None
        settings = set(name.split(","))
        return cls(
            "keep" if "tones=keep" in settings else "fold",
            "emoji" if "weibo=emoji" in settings else "keep",
            "paper" if "preset=paper" in settings else None,
        )

    def tokenize(self, text: str, lang: str) -> list[str]:
        return self.tokenize_all([text], [lang])[0]

    def tokenize_all(
        self, texts: Sequence[str], langs: Sequence[str] | None = None
    ) -> list[list[str]]:
        if langs is None:
            from emojikit.text.language import detect_languages

            langs = detect_languages(texts)
        return list(map(str.split, self.lines_and_emoji(texts, langs)[0]))

    def lines_and_emoji(
        self, texts: Sequence[str], langs: Sequence[str]
    ) -> tuple[list[str], list[list[str]]]:
        """Each text's tokens with a space between each two, and its emoji with their skin tones."""
        paper, folds = self.preset == "paper", self.skin_tones == "fold"
        cut = {lang: cutter_for(lang, paper, self.user_words).cut_post for lang in set(langs)}
        lines, emoji = [], []
        for text, lang in zip(map(decode_entities, texts), langs, strict=True):
            if "\u20e3" in text:  # or its digit would be taken for the end of a name or a number
                text = KEYCAP.sub(r" \g<0>", text)
            parts = cut[lang](text).split(AROUND_EMOJI)
            emoji.append(typed := parts[1::2])
            if typed and folds and not TONELESS.keys().isdisjoint(typed):
                parts[1::2] = map(TONELESS.get, typed, typed)
            lines.append("".join(parts)[:-1])
        if self.weibo_emoticons == "emoji":
            lines = [_with_nearest_emoji(line) if "[" in line else line for line in lines]
        return lines, emoji


def _with_nearest_emoji(line: str) -> str:
    return " ".join([nearest_emoji().get(token, token) for token in line.split()])
