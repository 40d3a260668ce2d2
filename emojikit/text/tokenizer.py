"""Posts into tokens: emoji first, then links and other meta-tokens, then words."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from emojikit.text.chunks import AROUND_EMOJI, END_OF_POST, Settings
from emojikit.text.emoji import EMOJI_VERSION, KEYCAP, TONELESS
from emojikit.text.languages import language_of, tokenizer_for
from emojikit.text.languages.language import Language
from emojikit.text.markup import decode_entities
from emojikit.text.weibo import EMOTICON, nearest_emoji

# Corpora with different versions are not compared, so raise it when common words change.
_RULES_VERSION = 1


@dataclass(frozen=True)
class Tokenizer:
    """The settings. Give it many texts in a call: that is several times faster than one by one."""

    skin_tones: Literal["keep", "fold"] = "fold"
    weibo_emoticons: Literal["keep", "emoji"] = "keep"
    paper_libraries: bool = False
    user_words: frozenset[tuple[str, int]] = frozenset()

    @cached_property
    def name(self) -> str:
        """The settings as one short string, which travels with every post."""
        parts = [f"v{_RULES_VERSION}", f"emoji={EMOJI_VERSION}", f"tones={self.skin_tones}"]
        if self.weibo_emoticons != "keep":
            parts.append(f"weibo={self.weibo_emoticons}")
        if self.paper_libraries:
            parts.append("preset=paper")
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
            "preset=paper" in settings,
        )

    def tokenize(self, text: str, lang: str) -> list[str]:
        return self.tokenize_all([text], [lang])[0]

    def tokenize_all(
        self, texts: Sequence[str], langs: Sequence[str] | None = None
    ) -> list[list[str]]:
        if langs is None:
            from emojikit.text.detection import detect_languages

            langs = detect_languages(texts)
        return list(map(str.split, self.lines_and_emoji(texts, langs)[0]))

    def lines_and_emoji(
        self, texts: Sequence[str], langs: Sequence[str]
    ) -> tuple[list[str], list[list[str]]]:
        """Each text's tokens with a space between each two, and its emoji with their skin tones."""
        settings = Settings(self.paper_libraries, self.user_words)
        rows_of: defaultdict[Language, list[int]] = defaultdict(list)
        for row, language in enumerate(map(language_of, langs)):
            rows_of[language].append(row)
        # Without the space, a keycap's digit would be taken for the end of a name or a number.
        texts = [
            KEYCAP.sub(r" \g<0>", text) if "\u20e3" in text else text
            for text in map(decode_entities, texts)
        ]
        lines: list[str] = [""] * len(texts)
        emoji: list[list[str]] = [[]] * len(texts)
        for language, rows in rows_of.items():
            marked = tokenizer_for(language, settings).cut_posts([texts[row] for row in rows])
            tokens, typed = self._finished(marked)
            for row, line, found in zip(rows, tokens, typed, strict=True):
                lines[row], emoji[row] = line[:-1], found.split()
        return lines, emoji

    def _finished(self, marked: str) -> tuple[list[str], list[str]]:
        parts = marked.split(AROUND_EMOJI)
        typed = parts[1::2]
        if self.skin_tones == "fold":
            parts[1::2] = map(TONELESS.get, typed, typed)
        tokens = "".join(parts)
        if self.weibo_emoticons == "emoji":
            tokens = re.sub(EMOTICON, lambda one: nearest_emoji().get(one[0], one[0]), tokens)
        return tokens.split(END_OF_POST)[:-1], " ".join(typed).split(END_OF_POST)[:-1]
