"""Find emoji as whole Unicode sequences, each in its one fully qualified form."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
_AS_EMOJI, _AS_TEXT, _JOINER, _KEYCAP = "\ufe0f", "\ufe0e", "\u200d", "\u20e3"
_TEXT_WHEN_BARE = "©®™"
_TONE_IN_NAME = re.compile(
    r"(?: [\w-]+ skin tone,)+(?= (?![\w-]+ skin tone))|[:,] [\w-]+ skin tone"
)


class EmojiInfo(NamedTuple):
    name: str
    group: str
    subgroup: str
    version: str  # the release of Unicode Emoji that brought it
    toneless: str


def _read_unicode_table() -> tuple[str, dict[str, EmojiInfo]]:
    table: dict[str, EmojiInfo] = {}
    headings: dict[str, str] = {}
    plain: dict[str, str] = {}
    toneless = ""
    for line in (files("emojikit.text") / "unicode/emoji-test.txt").read_text("utf-8").split("\n"):
        if "; fully-qualified" in line:
            emoji, version, name = line.partition("# ")[2].split(" ", 2)
            if "skin tone" not in name:
                toneless = plain[name] = emoji
            else:  # where the names do not tell, the plain form is the one listed last
                toneless = plain.get(_TONE_IN_NAME.sub("", name), toneless)
            group, subgroup = headings["# group"], headings["# subgroup"]
            table[emoji] = EmojiInfo(name, group, subgroup, version[1:], toneless)
        elif line.startswith(("# group:", "# subgroup:", "# Version:")):
            heading, _, value = line.partition(": ")
            headings[heading] = value.strip()
    return headings["# Version"], table


EMOJI_VERSION, EMOJI = _read_unicode_table()
TONELESS = {emoji: info.toneless for emoji, info in EMOJI.items() if info.toneless != emoji}
_QUALIFIED = {emoji.replace(_AS_EMOJI, ""): emoji for emoji in EMOJI}
ALWAYS_EMOJI = frozenset(e for e in _QUALIFIED if len(e) == 1 and e not in _TEXT_WHEN_BARE)
_LONGEST = max(map(len, _QUALIFIED))

# A cheap pattern finds runs that may hold emoji; only these are looked up in the table.
_SYMBOLS = "".join(sorted({e[0] for e in EMOJI if "\x7f" < e[0] <= "\uffff"}))
_STARTS = f"{_SYMBOLS}\U0001f000-\U0001faff"
_CONTINUES = f"{_STARTS}{_AS_EMOJI}{_AS_TEXT}{_JOINER}\U000e0020-\U000e007f"
IN_EMOJI = re.sub(  # that class, spelled out
    "(.)-(.)", lambda m: "".join(map(chr, range(ord(m[1]), ord(m[2]) + 1))), _CONTINUES + _KEYCAP
)
KEYCAP = re.compile(f"[#*0-9]{_AS_EMOJI}{{0,9}}{_KEYCAP}")
_RUN = re.compile(f"([{_STARTS}][{_CONTINUES}]*)")
_RUN_WITH_KEYCAPS = re.compile(f"((?:{KEYCAP.pattern}|[{_STARTS}])[{_CONTINUES}]*)")
_CHARACTER_AND_SELECTORS = re.compile(f"(.)([{_AS_EMOJI}{_AS_TEXT}]*)")
_DEBRIS = re.compile(f"[{_JOINER}{SKIN_TONES}\U000e0020-\U000e007f]")


def split_emoji(text: str) -> list[str]:
    """Text, emoji, text, ..., text. Stray selectors, joiners and tones go with their emoji."""
    if text.isascii():
        return [text]
    pieces = (_RUN_WITH_KEYCAPS if _KEYCAP in text else _RUN).split(text)
    parts, pending = [], [pieces[0]]
    for index in range(1, len(pieces), 2):
        run = pieces[index]
        before, *rest = _split_short_run(run) if len(run) < 32 else _split_run(run)
        pending.append(before)
        if rest:
            parts += ["".join(pending), *rest[:-1]]
            pending = [rest[-1]]
        pending.append(pieces[index + 1])
    parts.append("".join(pending))
    return parts


def find_emoji(text: str) -> list[str]:
    return split_emoji(text)[1::2]


def is_emoji(token: str) -> bool:
    return token in EMOJI


def canonical(spelling: str) -> str | None:
    """The fully qualified form, if `spelling` is one emoji with or without its selectors."""
    return _QUALIFIED.get(spelling.replace(_AS_EMOJI, ""))


def fold_tones(emoji: str) -> str:
    return TONELESS.get(emoji, emoji)


def emoji_info(emoji: str) -> EmojiInfo:
    return EMOJI[emoji]


def emoji_named(name: str) -> str | None:
    """The emoji that Unicode calls so, as `red heart`, `red_heart` or `:red_heart:`."""

    def spelled(words: str) -> list[str]:
        return re.findall(r"[^\W_]+|[#*]", words.lower())

    wanted = spelled(name)
    return next((emoji for emoji, info in EMOJI.items() if spelled(info.name) == wanted), None)


def _split_run(run: str) -> list[str]:
    characters = run.replace(_AS_EMOJI, "")
    if ALWAYS_EMOJI.issuperset(characters):  # nearly all runs: no joiner, tone or flag
        parts = [""] * (2 * len(characters) + 1)
        parts[1::2] = map(_QUALIFIED.__getitem__, characters)
        return parts
    return _split_by_longest_match(run)


def _split_by_longest_match(run: str) -> list[str]:
    found = _CHARACTER_AND_SELECTORS.findall(run)
    characters = "".join(character for character, _ in found)
    parts: list[str] = []
    pending: list[str] = []
    start = 0
    while start < len(found):
        is_joined = characters.find(_JOINER, start + 1, start + 3) > 0 or characters[start] == "🏴"
        end = min(start + (_LONGEST if is_joined else 2), len(found))
        while end > start and not _is_shown_as_emoji(characters[start:end], found[end - 1][1]):
            end -= 1
        if end > start:
            parts += ["".join(pending), _QUALIFIED[characters[start:end]]]
            pending = []
        else:
            # Flags pair from the left, so letters that spell no country are skipped as a pair.
            pair = characters[start : start + 2]
            end = start + (len(pair) if all("🇦" <= letter <= "🇿" for letter in pair) else 1)
            if not (parts and _DEBRIS.match(characters, start)):
                pending += map("".join, found[start:end])
        start = end
    return [*parts, "".join(pending)]


_split_short_run = lru_cache(maxsize=1 << 15)(_split_run)


def _is_shown_as_emoji(characters: str, selectors: str) -> bool:
    if characters not in _QUALIFIED or selectors.startswith(_AS_TEXT):
        return False
    return bool(selectors) or characters not in _TEXT_WHEN_BARE
