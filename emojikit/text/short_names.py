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
# Most names are Discord's or Unicode's. These turn Slack's and Discourse's others into one of them.
_RESPELLINGS = (
    (r"^male_", "man_"),
    (r"^female_", "woman_"),
    (r"^(.+)_(man|woman|person)$", r"\2_\1"),
    (r"^large_|^flag_(?=\w{3})", ""),
    (r"^(?=(?:wo)?man_.*(?:boy|girl)$)", "family_"),
    (r"^((?:wo)?man)_heart_", r"couple_with_heart_\1_"),
    (r"^((?:wo)?man)_kiss_", r"kiss_\1_"),
    (r"^(?=(?:cn|de|es|fr|gb|it|jp|kr|ru|us)$)", "flag_"),
)
_UNLISTED = {
    "simple_smile": "🙂", "slightly_smiling": "🙂", "hugs": "🤗", "roll_eyes": "🙄",
    "puke": "🤮", "smiling_face_with_three_hearts": "🥰", "crazy_face": "🤪",
    "face_with_one_eyebrow_raised": "🤨", "the_horns": "🤘", "spock_hand": "🖖",
    "i_love_you_hand_sign": "🤟", "facepunch": "👊", "hand": "✋", "fu": "🖕", "fist_left": "🤛",
    "fist_right": "🤜", "ok_woman": "🙆", "heavy_exclamation_mark": "❗",
    "heavy_heart_exclamation": "❣️", "medal_sports": "🏅", "medal_military": "🎖️",
    "phone": "☎️", "car": "🚗", "boat": "⛵", "running": "🏃", "uk": "🇬🇧", "moon": "🌔",
    "mostly_sunny": "🌤️", "barely_sunny": "🌥️", "partly_sunny_rain": "🌦️",
    "rain_cloud": "🌧️", "snow_cloud": "🌨️", "lightning": "🌩️", "fried_egg": "🍳",
    "male_doctor": "👨‍⚕️", "female_doctor": "👩‍⚕️", "tshirt": "👕", "shoe": "👞",
    "mate_drink": "🧉", "person_with_headscarf": "🧕", "black_square_for_stop": "⏹️",
    "black_circle_for_record": "⏺️", "hocho": "🔪", "knife_fork_plate": "🍽️", "ladybug": "🐞",
    "zebra_face": "🦓", "giraffe_face": "🦒", "waving_white_flag": "🏳️",
    "waving_black_flag": "🏴", "keycap_star": "*️⃣", "flag_un": "🇺🇳", "cricket_bat_and_ball": "🏏",
    "field_hockey_stick_and_ball": "🏑", "ice_hockey_stick_and_puck": "🏒", "lantern": "🏮",
    "table_tennis_paddle_and_ball": "🏓", "badminton_racquet_and_shuttlecock": "🏸",
    "man_and_woman_holding_hands": "👫", "woman_with_bunny_ears_partying": "👯‍♀️",
    "man_with_bunny_ears_partying": "👯‍♂️", "menorah_with_nine_branches": "🕎",
    "hand_with_index_and_middle_fingers_crossed": "🤞", "grinning_face_with_star_eyes": "🤩",
    "grinning_face_with_one_large_and_one_small_eye": "🤪", "face_with_open_mouth_vomiting": "🤮",
    "face_with_finger_covering_closed_lips": "🤫", "shocked_face_with_exploding_head": "🤯",
    "serious_face_with_symbols_covering_mouth": "🤬",
    "smiling_face_with_smiling_eyes_and_hand_covering_mouth": "🤭",
    "black_right_pointing_double_triangle_with_vertical_bar": "⏭️",
    "black_left_pointing_double_triangle_with_vertical_bar": "⏮️",
    "black_right_pointing_triangle_with_double_vertical_bar": "⏯️",
}  # fmt: skip
_OTHERWISE_ON_SLACK = {
    "email": "✉️", "umbrella": "☂️", "snowman": "☃️", "medal": "🎖️", "satellite": "🛰️",
    "city_sunset": "🌆", "bride_with_veil": "👰",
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
    name = _spelled(name)
    spellings = name, *(re.sub(pattern, other, name) for pattern, other in _RESPELLINGS)
    emoji = _OTHERWISE_ON_SLACK.get(name) if dialect == "slack" else None
    emoji = emoji or next(filter(None, map(_names().get, spellings)), None)
    return _toned().get((emoji, SKIN_TONES[tone]), emoji) if emoji and tone >= 0 else emoji


def _spelled(name: str) -> str:
    return re.sub(r"[^\w+#*]+", "_", name.lower()).rstrip("_")


@cache
def _names() -> dict[str, str | None]:
    from dismoji import EMOJI_MAPPING

    by_unicode = {_spelled(info.name.removeprefix("flag: ")): e for e, info in EMOJI.items()}
    by_discord = {_spelled(name): canonical(emoji) for name, emoji in EMOJI_MAPPING.items()}
    return {**by_unicode, **by_discord, **_UNLISTED}


@cache
def _toned() -> dict[tuple[str, str], str]:
    """By plain emoji and tone. Of two people, both get the tone."""
    tones = {emoji: set(emoji).intersection(SKIN_TONES) for emoji in EMOJI}
    return {(EMOJI[e].toneless, min(found)): e for e, found in tones.items() if len(found) == 1}
