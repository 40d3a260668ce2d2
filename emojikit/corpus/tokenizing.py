"""The `tokenize` step."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, repeat
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import orjson

from emojikit.posts.account import ReadCounts
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Job, Post
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines
from emojikit.runtime.paths import StrPath
from emojikit.text.language_codes import UNDETERMINED, language_code
from emojikit.text.languages import language_of
from emojikit.text.patterns import has_letters
from emojikit.text.simplified import simplifier
from emojikit.text.tokenizer import Tokenizer
from emojikit.text.weibo import emoticons_among, nearest_emoji

Result = TypeVar("Result")


@dataclass
class TokenCounts:
    reading: ReadCounts = field(default_factory=ReadCounts)
    languages: Counter[str] = field(default_factory=Counter)  # posts
    tokens: int = 0
    emoji: Counter[str] = field(default_factory=Counter)  # uses, with their skin tones
    weibo_emoticons: int = 0
    weibo_emoticons_with_emoji: int = 0
    maps_emoticons: bool = False

    def __iadd__(self, other: Self) -> Self:
        self.languages.update(other.languages)
        self.tokens += other.tokens
        self.emoji.update(other.emoji)
        self.weibo_emoticons += other.weibo_emoticons
        self.weibo_emoticons_with_emoji += other.weibo_emoticons_with_emoji
        return self


def tokenize_posts(
    tokenizer: Tokenizer, lang: str | None, reader: PostReader, then: Job[Result]
) -> Generator[Result, None, TokenCounts]:
    """`lang` is the language of all posts; without it, each post's own or detected one counts."""
    counts = TokenCounts(reader.counts, maps_emoticons=tokenizer.weibo_emoticons == "emoji")
    for result, block_counts in reader.map(AddTokens(tokenizer, lang, then), "Tokenising"):
        counts += block_counts
        yield result
    return counts


@dataclass(frozen=True)
class AddTokens(Generic[Result]):
    tokenizer: Tokenizer
    lang: str | None
    then: Job[Result]

    def __call__(self, posts: list[Post]) -> tuple[Result, TokenCounts]:
        texts, languages = [post["text"] for post in posts], self._languages(posts)
        lines, emoji = self.tokenizer.lines_and_emoji(texts, languages)
        name = self.tokenizer.name
        tokens = _as_json(lines) if self.then is json_lines else map(str.split, lines)
        for post, lang, words, its_emoji in zip(posts, languages, tokens, emoji, strict=True):
            if post.get("lang", lang) != lang:
                post.setdefault("source_lang", post["lang"])
            post["lang"], post["tokens"], post["emoji"] = lang, words, its_emoji
            post["tokenizer"] = name
        on_weibo = {lang for lang in set(languages) if language_of(lang).has_weibo_emoticons}
        chinese = compress(texts, map(on_weibo.__contains__, languages))
        emoticons = emoticons_among(" ".join(chinese)) if on_weibo else []
        return self.then(posts), TokenCounts(
            languages=Counter(languages),
            tokens=sum(map(str.count, lines, repeat(" "))) + len(lines) - lines.count(""),
            emoji=Counter(chain.from_iterable(emoji)),
            weibo_emoticons=len(emoticons),
            weibo_emoticons_with_emoji=sum(one in nearest_emoji() for one in emoticons),
        )

    def _languages(self, posts: list[Post]) -> list[str]:
        if self.lang:
            return [self.lang] * len(posts)
        languages = list(map(language_code, [post.get("lang", "") for post in posts]))
        # `filter` says "und" of a post without letters; a platform, also when it is unsure.
        unknown = [
            index
            for index, lang in enumerate(languages)
            if lang is None or (lang == UNDETERMINED and has_letters(posts[index]["text"]))
        ]
        if unknown:
            from emojikit.text.detection import detect_languages

            detected = detect_languages([posts[index]["text"] for index in unknown])
            for index, lang in zip(unknown, detected, strict=True):
                languages[index] = lang
        return [lang or UNDETERMINED for lang in languages]


def _as_json(lines: list[str]) -> Iterator[Any]:
    """For posts that are about to be written: the lists, without a Python string for each word."""
    lists = orjson.dumps(["\x7f".join(lines)]).replace(b" ", b'","').replace(b"\x7f", b'"]\n["')
    return map(orjson.Fragment, lists.replace(b'[""]', b"[]").split(b"\n") if lines else ())


def read_user_words(paths: Sequence[StrPath]) -> frozenset[tuple[str, int]]:
    """jieba's format: a word a line, then perhaps its frequency and its part of speech."""
    words = {}
    for path in paths:
        try:
            lines = Path(path).read_text("utf-8-sig").splitlines()
        except UnicodeDecodeError as error:
            raise EmojikitError(f"{path} is not UTF-8", hint="Save it as UTF-8.") from error
        # A spreadsheet saves the same with commas and quotation marks, which no word holds.
        for word, *rest in filter(None, map(re.compile(r'[^\s,;"]+').findall, lines)):
            words[simplifier()(word)] = int(rest[0]) if rest and rest[0].isdecimal() else 0
    return frozenset(words.items())
