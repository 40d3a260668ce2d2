"""Weibo's bracket emoticons, such as [泪], and their nearest Unicode emoji."""

import re
from functools import cache
from importlib.resources import files

from emojikit.text.patterns import MASKED_NAME, MASKED_URL
from emojikit.text.scripts import HAN
from emojikit.text.simplified import simplifier

# Weibo has thousands, so any short bracketed word counts: but not a number, as in [1/2].
EMOTICON = rf"\[(?=[A-Za-z{HAN}])[A-Za-z0-9_{HAN}]{{1,10}}\]"
_UNLESS_A_MASK = re.compile(f"{EMOTICON}(?<!{MASKED_URL})(?<!{MASKED_NAME})")
is_weibo_emoticon = _UNLESS_A_MASK.fullmatch


@cache
def nearest_emoji() -> dict[str, str]:
    """By the emoticon's token. The table is model-labelled, from the emoticons' names."""
    lines = (files("emojikit.text") / "weibo_emoticons.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def emoticons_among(text: str) -> list[str]:
    """The emoticons in a text, as tokens."""
    return [simplifier()(one.lower()) for one in _UNLESS_A_MASK.findall(text)]


def looks_like_weibo(text: str) -> bool:
    """Elsewhere, a word in brackets is just that."""
    return "[" in text and bool(re.search(f"[{HAN}]", text)) and not re.search("[ぁ-ん]{2}", text)
