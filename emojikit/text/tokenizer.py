"""Posts into tokens: emoji first, then links and other meta-tokens, then words."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from emojikit.runtime.errors import EmojikitError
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
        return self.line_and_emoji(text, lang)[0].split()

    def tokenize_all(
        self, texts: Sequence[str], langs: Sequence[str] | None = None
    ) -> list[list[str]]:
        from emojikit.text.language import detect_languages

        return list(map(self.tokenize, texts, langs or detect_languages(texts)))

    def line_and_emoji(self, text: str, lang: str) -> tuple[str, list[str]]:
        """The tokens with a space between each two, and the emoji as typed, with skin tones."""
        text = decode_entities(text)
        if "\u20e3" in text:  # or its digit would be taken for the end of a name or a number
            text = KEYCAP.sub(r" \g<0>", text)
        cutter = cutter_for(lang, self.preset == "paper", self.user_words)
        parts = cutter.cut_post(text).split(AROUND_EMOJI)
        emoji = parts[1::2]
        if emoji and self.skin_tones == "fold":
            parts[1::2] = map(TONELESS.get, emoji, emoji)
        line = "".join(parts)[:-1]
        if self.weibo_emoticons == "emoji" and "[" in line:
            line = " ".join([nearest_emoji().get(token, token) for token in line.split()])
        return line, emoji
