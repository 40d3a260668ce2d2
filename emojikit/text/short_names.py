"""Emoji that chats and forums write by name, such as :joy: or :+1::skin-tone-4:."""

import re
from functools import cache, lru_cache
from typing import Literal

from emojikit.text.emoji import EMOJI, SKIN_TONES, canonical

# A few names mean one emoji on Slack and another on Discord. Discourse shares Discord's names.
Dialect = Literal["slack", "discord"]

_TONE = r":skin-tone-(?P<slack_tone>[2-6])|t(?P<discourse_tone>[2-6])"
_NAME = rf":(?P<name>(?!\d\d?:)[\w+-]+):(?:(?:{_TONE}):)?"  # not the minutes of 10:30:00
_ONE_NAME = re.compile(_NAME)
_NAME_IN_TEXT = re.compile(rf"```.*?```|`[^`\n]*`|https?://[^\s>]+|{_NAME}", re.DOTALL)
_GENDER_LAST = re.compile(r"(.+)_(man|woman)")  # Discourse's :running_woman:
# Discourse's own names for common emoji, and the name that Slack long gave to :)
_UNLISTED = {
    "hugs": "🤗", "roll_eyes": "🙄", "smiling_face_with_three_hearts": "🥰", "crazy_face": "🤪",
    "slightly_smiling": "🙂", "puke": "🤮", "fu": "🖕", "fist_left": "🤛", "fist_right": "🤜",
    "heavy_heart_exclamation": "❣️", "medal_sports": "🏅", "medal_military": "🎖️",
    "simple_smile": "🙂",
}  # fmt: skip


def emoji_for(short_name: str, dialect: Dialect = "discord") -> str | None:
    """The emoji of this name, with or without its colons. A site's custom emoji has none."""
    match = _ONE_NAME.fullmatch(f":{short_name.strip(':')}:")
    return match and _look_up(*match.group("name", "slack_tone", "discourse_tone"), dialect)


def replace_short_names(text: str, dialect: Dialect = "discord") -> str:
    """Names become emoji, except in code and links. A custom emoji keeps its name."""
    if text.count(":") < 2:
        return text

    def replace(match: re.Match[str]) -> str:
        if not match["name"] or _is_part_of_a_word(match):
            return match[0]
        return _look_up(*match.group("name", "slack_tone", "discourse_tone"), dialect) or match[0]

    return _NAME_IN_TEXT.sub(replace, text)


def _is_part_of_a_word(match: re.Match[str]) -> bool:
    """As in a:b:c and std::thread::id, but not in great:tada: or :one::two::three:."""
    before = match.string[max(match.start() - 60, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if after == ":":
        return bool(re.search(r"(?<![\w:+-])\w+:$", before))
    return len(match["name"]) < 4 and before[-1:].isalnum() and after.isalnum()


@lru_cache(maxsize=8192)
def _look_up(
    name: str, slack_tone: str | None, discourse_tone: str | None, dialect: Dialect
) -> str | None:
    # Both count from 2, as the Fitzpatrick scale does.
    tone = int(slack_tone or discourse_tone or 0) - 2
    chats = (_slack_names, _discord_names) if dialect == "slack" else (_discord_names, _slack_names)
    for table in (*chats, _other_names):
        if emoji := table().get(_spelled(name)):
            return _toned().get((emoji, SKIN_TONES[tone]), emoji) if tone >= 0 else emoji
    if match := _GENDER_LAST.fullmatch(name):
        return _look_up(f"{match[2]}_{match[1]}", slack_tone, discourse_tone, dialect)
    return None


def _spelled(name: str) -> str:
    return re.sub(r"[^\w+#*]+", "_", name.lower()).rstrip("_")


@cache
def _slack_names() -> dict[str, str | None]:
    from emoji_data_python import emoji_data

    return {
        _spelled(name): canonical(entry.char) for entry in emoji_data for name in entry.short_names
    }


@cache
def _discord_names() -> dict[str, str | None]:
    from dismoji import EMOJI_MAPPING

    return {_spelled(name): canonical(emoji) for name, emoji in EMOJI_MAPPING.items()}


@cache
def _other_names() -> dict[str, str | None]:
    """Unicode's own names, which the platforms take for new emoji."""
    names = {_spelled(info.name.removeprefix("flag: ")): emoji for emoji, info in EMOJI.items()}
    return {**names, **_UNLISTED}


@cache
def _toned() -> dict[tuple[str, str], str]:
    """By plain emoji and tone. Of two people, both get the tone."""
    tones = {emoji: set(emoji).intersection(SKIN_TONES) for emoji in EMOJI}
    return {(EMOJI[e].toneless, min(found)): e for e, found in tones.items() if len(found) == 1}
