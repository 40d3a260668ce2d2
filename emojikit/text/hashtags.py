"""Hashtags as Twitter, Weibo and course forums write them."""

import regex

from emojikit.text.markup import decode_entities
from emojikit.text.patterns import LINK
from emojikit.text.scripts import HAN, fold_forms

# Nota Bene's tags, as the forum study used them.
FORUM_TAGS = (
    "#question",
    "#just-curious",
    "#i-think",
    "#lets-discuss",
    "#important",
    "#learning-goal",
    "#lost",
    "#surprised",
    "#interesting-topic",
    "#lightbulb-moment",
    "#real-world-application",
)

# ℹ counts as a letter, and a digit may begin a keycap: neither is part of a tag.
_LETTER = r"[[\p{L}\p{M}\p{Nd}_]--[ℹ\ufe0e\ufe0f\u20e3]](?!\ufe0f?\u20e3)"
TAG = rf"[#＃](?=[\d_]{{0,30}}\p{{L}})(?:{_LETTER})+(?:-(?:{_LETTER})+)*"
# Weibo closes a topic with a second #. Japanese writers chain tags instead: #猫#ねこ.
_TOPIC = rf"#(?=[^#\n]{{0,31}}[{HAN}])[^#\s\p{{Hiragana}}\p{{Katakana}}]{{1,32}}#(?![ぁ-ヿ])"
HASHTAG = regex.compile(f"{_TOPIC}|{TAG}", regex.V1)


def find_hashtags(text: str) -> list[str]:
    """Each tag as it is counted: in lower case, with one #. A link's #fragment is none."""
    if "#" not in text and "＃" not in text:
        return []
    tags = HASHTAG.findall(LINK.sub(" ", decode_entities(text)))
    return [fold_forms(tag).lower().removesuffix("#") for tag in tags]
