"""Dates, times, amounts and phone numbers. Every repeat is bounded, so time stays linear."""

import re
from itertools import chain

from emojikit.text.blocks import BREAK
from emojikit.text.emoji import split_emoji
from emojikit.text.patterns import compiled
from emojikit.text.scripts import fold_forms

_AMOUNT = r"\d{1,12}(?:[.,]\d{1,6}){0,5}"
_CLOCK = r"(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?"
_HOUR = r"(?:1[0-2]|0?[1-9])(?:[.:]?[0-5]\d)?"
_HALF_DAY = r"(?i:[ap]m|[ap]\.m\.?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_YEAR = r"(?:19|20)\d\d"
_ENDS = r"(?![A-Za-z0-9\ufe0f\u20e3])"
PHONE = (
    r"(?:\+?1[-.]?)?(?:\(\d{3}\)|\d{3})[-.]?\d{3}[-.]?\d{4}|\+\d{9,14}"
    r"|1[3-9]\d{9}|0\d{1,3}-\d{3,4}-?\d{4}"
)
SPACED_PHONE = r"(?:\+\d{1,3} )?(?:\(\d{3}\) |\d{3} )\d{3}[- ]\d{4}"

# Shapes without a space in them, found among a post's words.
QUANTITIES = {
    "date": rf"(?:{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}"
    rf"|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_DAY}/{_DAY}/\d\d){_ENDS}",
    "time": rf"(?:{_CLOCK}{_HALF_DAY}?|{_HOUR}{_HALF_DAY}){_ENDS}",
    "percent": f"{_AMOUNT}%",
    "money": rf"\p{{Sc}}{_AMOUNT}(?:(?i:k|m|bn?){_ENDS})?|{_AMOUNT}\p{{Sc}}",
    "phone": f"(?:{PHONE}){_ENDS}",
}

# Shapes that span words, replaced before a post is split. "May" and "March" are also verbs.
_MONTH_NAME = (
    r"(?:(?i:jan(?:uary)?|feb(?:ruary)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)|Mar(?:ch)?|May|MARCH|MAY)"
)
_NTH = rf"{_DAY}(?i:st|nd|rd|th)?"
_SPACED = (
    r"(?<![^\s(\"“\U0001f000-\U0001faff\ufe0f])(?=[\d(+]|[A-Za-z.]{3,9}+ \d)(?:"
    rf"(?P<date>(?:{_MONTH_NAME}\.? {_NTH}|{_NTH} (?:of )?{_MONTH_NAME})(?:,? {_YEAR})?"
    rf"|{_MONTH_NAME} {_YEAR})"
    rf"|(?P<time>(?:{_CLOCK}|{_HOUR}) {_HALF_DAY})"
    rf"|(?P<percent>{_AMOUNT} %)"
    f"|(?P<phone>{SPACED_PHONE})"
    rf"){_ENDS}(?![:%]\d)"
)
# That pattern is slow, and few texts have a digit with the start or the end of such a word by it.
_MAY_BE_SPACED = re.compile(
    r"\d(?:(?=[ )]|[A-Za-z]{2} )|(?<= .))"
    r"(?:(?i:(?:st|nd|rd|th)? (?:of )?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec))"
    r"| (?i:[ap]\.?m)| %|\)? \d{3}"
    r"|(?<=(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
    r"|ary|rch|ril|une|uly|ust|ept|ber|..\.) .))"
)
_STARTS_LIKE_A_NUMBER = re.compile(r"[(+]?\d").match
_CJK_NUMBER = re.compile(
    r"[0-9０-９](?<![A-Za-z0-9０-９/].)[0-9０-９.,]{0,15}+[年月日号点時时元块円万亿億]"
    r"(?:[0-9０-９]{1,2}[月日号分]){0,2}[元块円半]?"
)
_CJK_QUANTITY = (
    rf"(?P<date>(?:\d{{2,4}}年)?{_MONTH}月{_DAY}[日号]|{_YEAR}年{_MONTH}月)"
    r"|(?P<time>(?:2[0-4]|[01]?\d)(?:[点時时](?:[0-5]?\d分|半)))"
    rf"|(?P<money>{_AMOUNT}[万亿億]?[元块円])"
)


def replace_spaced_quantities(block: str) -> str:
    """In the texts in which a number begins a word."""
    parts: list[str] = []
    done = 0
    while sign := _MAY_BE_SPACED.search(block, done):
        start, end = block.rfind(BREAK, 0, sign.start()) + 1, block.index(BREAK, sign.start())
        text = block[start:end]
        chunks = text.split()
        if any(map(_STARTS_LIKE_A_NUMBER, chain(chunks, *(split_emoji(c)[::2] for c in chunks)))):
            text = compiled(_SPACED).sub(lambda one: f" <{one.lastgroup}> ", text)
        parts += block[done:start], text
        done = end
    return "".join([*parts, block[done:]])


def replace_cjk_quantities(text: str) -> str:
    return _CJK_NUMBER.sub(_name_cjk_quantity, text)


def _name_cjk_quantity(candidate: re.Match[str]) -> str:
    text = fold_forms(candidate[0])
    match = compiled(_CJK_QUANTITY).match(text)
    return f" <{match.lastgroup}> {text[match.end() :]}" if match else text
