"""When an emoji came out."""

from emojikit.text.emoji import emoji_info

# The month of each release of Unicode Emoji. Its data files do not say.
_MONTHS = {
    0.6: "2010-10", 0.7: "2014-06", 1.0: "2015-06", 2.0: "2015-11", 3.0: "2016-06", 4.0: "2016-11",
    5.0: "2017-06", 11.0: "2018-05", 12.0: "2019-03", 12.1: "2019-10", 13.0: "2020-03",
    13.1: "2020-09", 14.0: "2021-09", 15.0: "2022-09", 15.1: "2023-09", 16.0: "2024-09",
    17.0: "2025-09",
}  # fmt: skip


def release_of(emoji: str) -> float:
    """Unicode's table dates most flags and one keycap 2.0, though Emoji 1.0 listed them."""
    info = emoji_info(emoji)
    listed_earlier = info.version == "2.0" and info.subgroup in ("country-flag", "keycap")
    return 1.0 if listed_earlier else float(info.version)


def is_newer_than(emoji: str, day: str) -> bool:
    """Whether it was released in that day's month or later. No keyboard has it within a month."""
    release = release_of(emoji)
    return max(month for known, month in _MONTHS.items() if known <= release) >= day[:7]
