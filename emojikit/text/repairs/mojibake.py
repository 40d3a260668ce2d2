"""UTF-8 that a program read in another encoding."""

import re
from contextlib import suppress
from functools import cache

from emojikit.text.emoji import find_emoji

# How UTF-8 looks in the encodings that programs fall back on, in three families of like ones.
_MISREADINGS = ("latin-1 cp1250 cp1251 cp1252 cp1253 cp1254 cp1257", "mac-roman", "cp437")
# Mac Roman shows an emoji as Apple's logo, ü and these. Copying loses the logo, but üçü is Turkish.
_AFTER_LOGO = f"(?![çßöü])[{bytes(range(0x80, 0xC0)).decode('mac-roman')}]{{2}}"


def without_mojibake(text: str) -> str:
    """ðŸ˜‚ is 😂 again."""
    if text.isascii() or not _mojibake().search(text):  # ftfy is slow, also to import
        return text
    from ftfy import fix_encoding

    text = fix_encoding(_cut_emoji().sub("\ufffd", _misread_emoji(text)))
    return re.sub("[^\0-\x7f]{3,}", lambda run: _misread_emoji(run[0]), text)


def _misread_emoji(text: str) -> str:
    """ftfy waits for letters that look odd together. Bytes that spell an emoji are proof enough."""
    whole = re.sub(f"\uf8ff?(ü{_AFTER_LOGO})", "\uf8ff\\1", text)
    for encoding in " ".join(_MISREADINGS).replace("cp125", "sloppy-cp125").split():
        with suppress(UnicodeError):
            if find_emoji(decoded := whole.encode(encoding).decode()):
                return decoded
    return text


@cache
def _mojibake() -> re.Pattern[str]:
    return re.compile(misread_utf8())


@cache
def _cut_emoji() -> re.Pattern[str]:
    """😍 and 👍 end in bytes that Windows drops. ftfy would read a space there as 😠 and 👠."""
    windows = _MISREADINGS[0]
    start = f"(?<![а-я])[{_shown(0xF0, 0xF0, windows)}][{_shown(0x9F, 0x9F, windows)}]"
    byte = f"[{_shown(0x80, 0xBF, windows)}\ufffd]"
    return re.compile(f"{start}(?: {byte}|{byte}(?!{byte}))|â[˜\x98](?= )")


def misread_utf8(other_starts: str = "", other_ends: str = "") -> str:
    """A lead byte and its continuation bytes. One class at the start lets `re` skip ahead."""
    ends = (
        f"(?<=[{_shown(first, last, family)}])[{_shown(0x80, 0xBF, family)}]{{{following}}}"
        for family in _MISREADINGS
        for first, last, following in ((0xC2, 0xDF, 1), (0xE0, 0xF4, 2))
    )
    starts = _shown(0xC2, 0xF4, " ".join(_MISREADINGS))
    return f"[{other_starts}{starts}ü](?:{other_ends}{'|'.join(ends)}|(?<=ü){_AFTER_LOGO})"


def _shown(first: int, last: int, encodings: str) -> str:
    """The characters that these bytes are in any of the encodings."""
    data = bytes(range(first, last + 1))
    return "".join({c: 0 for name in encodings.split() for c in data.decode(name, "ignore")})
