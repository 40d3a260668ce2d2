"""Cut a piece of text that holds no emoji into words, marks and meta-tokens."""

import re
from collections.abc import Callable
from functools import cache

import regex
from ekphrasis.dicts.emoticons import emoticons

from emojikit.text.hashtags import TAG
from emojikit.text.patterns import (
    CHAT_EMOJI,
    CHAT_MENTION,
    CUSTOM_EMOJI,
    EMAIL,
    MASKED_NAME,
    MASKED_URL,
    NAME,
    URL,
)
from emojikit.text.quantities import QUANTITIES
from emojikit.text.scripts import CJK, HAN

Segment = Callable[[str], list[str]]

# ekphrasis also lists "xp", "8)", "0:3" and "#:", which are more often words, lists and topics.
_ALSO_TEXT = re.compile(
    r"(?![xX]D)[A-Za-z0-9]+$|\d|[A-Za-z][:;=]$|[-=]3|\*\)|[\])}][:;=]|o-o|=[lLpP]|[#*]:$|:#$"
)
_EMOTICONS: dict[str, str] = {
    face: meaning for face, meaning in emoticons.items() if not _ALSO_TEXT.match(face)
}
_META = {"url", "email", "user", *QUANTITIES}
META_TOKENS = frozenset({f"<{name}>" for name in _META} | set(_EMOTICONS.values()))

_LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}_\u200c]--[{CJK}\ufe0e\u20e3]]"
_WORD_START = rf"[[\p{{L}}\p{{Nd}}]--[{CJK}]]"
_QUANTITY = "|".join(f"(?P<{name}>{pattern})" for name, pattern in QUANTITIES.items())
_TOKEN = "|".join(
    [
        f"(?P<cjk>[{CJK}]+)",
        f"(?P<url>{URL}|{MASKED_URL})",
        f"(?=[A-Za-z0-9._%+-]{{1,64}}+@)(?P<email>{EMAIL})",
        f"(?P<user>@{NAME}|{MASKED_NAME}|{CHAT_MENTION})",
        f"(?P<chat_emoji>{CHAT_EMOJI})",
        rf"(?P<weibo>\[[{HAN}]{{1,10}}\])",
        rf"(?=[\d\p{{Sc}}+(])(?:{_QUANTITY})",
        f"(?P<given>{'|'.join(sorted(META_TOKENS))})",
        f"(?P<tag>{TAG})",
        rf"(?=:)(?P<custom>(?:(?<![\w:])|(?<={CUSTOM_EMOJI})){CUSTOM_EMOJI}(?![\w/]))",
        r"(?P<face>(?:[:;=]['-]?(?:\)+|\(+|[DPp]+|(?<!\d.)[Oo/|*])|<3+)(?![A-Za-z0-9/]))",
        r"(?P<number>\d+(?:[.,]\d+)+)",
        # Contractions, f**k and u.s. stay whole; hyphens divide.
        rf"(?P<word>(?:[A-Za-z]\.){{2,}}|{_WORD_START}{_LETTER}*(?:(?:'|\*{{1,4}})(?=\p{{L}}){_LETTER}+)*)",
        r"(?P<mark>(?P<repeated>[^\s\p{C}\p{M}\p{Z}]\ufe0e?)(?P=repeated)*)",
    ]
)
_STRETCHED = re.compile(r"([a-z])\1\1\1+")
_REPEATED_END = re.compile(r"(.)\1+$")


@cache
def _token_pattern() -> regex.Pattern[str]:
    return regex.compile(_TOKEN, regex.V1)


def plain_word(word: str) -> str:
    """With a stretched letter cut to three: "sooooo" and "soooo" are one word."""
    return _STRETCHED.sub(r"\1\1\1", word) if _STRETCHED.search(word) else word


def cut_words(text: str, segment: Segment, lower: Callable[[str], str]) -> list[str]:
    """`segment` cuts runs of Chinese or Japanese characters."""
    if face := _EMOTICONS.get(text):
        return [face]
    tokens = []
    for match in _token_pattern().finditer(text):
        kind = match.lastgroup
        if kind == "word":
            tokens.append(plain_word(lower(match[0])))
        elif kind == "mark":
            tokens.append("..." if match[0].startswith("..") else match["repeated"])
        elif kind == "cjk":
            tokens += segment(match[0])
        else:
            spell = lower if kind == "tag" else str.lower
            tokens.append(_meta_token(match) or spell(match[0]))
    return tokens


def cut_with_library(text: str, cut: Segment) -> list[str]:
    """Set the meta-tokens aside, and leave all between them to one of the papers' libraries."""
    if face := _EMOTICONS.get(text):
        return [face]
    tokens, start = [], 0
    for match in _token_pattern().finditer(text):
        if meta_token := _meta_token(match):
            tokens += [*cut(text[start : match.start()]), meta_token]
            start = match.end()
    return tokens + cut(text[start:])


def _meta_token(match: regex.Match[str]) -> str | None:
    if match.lastgroup == "face":
        return _EMOTICONS.get(_REPEATED_END.sub(r"\1", match[0]))
    if match.lastgroup == "chat_emoji":
        return f":{match[0].split(':')[1].lower()}:"
    if match.lastgroup == "given":
        return match[0]
    return f"<{match.lastgroup}>" if match.lastgroup in _META else None
