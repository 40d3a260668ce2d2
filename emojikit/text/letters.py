"""Which kinds of letters a batch of texts holds, counted in one pass over their code points."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from emojikit.runtime.cache import cached_arrays
from emojikit.text.emoji import canonical

_TABLE_SIZE = 0x32400  # through the last Han block
_FIRST_RARE_KANJI = b"\x98\x9f"  # in Shift JIS
_CANTONESE = (
    "嘅咗喺哋唔佢啲嘢冇嚟咁噉睇乜嗰咩喎啱攞瞓搵揾諗谂"
    "嗮冚嘥啩㗎噶嚿嬲攰氹嘞囖嗌吖畀俾𠻺𡃉嚹𠸏𡁵𠻹㖭啫嗱"
)


class Letter(IntEnum):
    NONE = 0
    LATIN = 1
    OTHER = 2  # of any script that is not named here
    KATAKANA = 3
    HIRAGANA = 4
    # Chinese characters, by where they are in everyday use.
    MAINLAND_AND_JAPAN = 5
    TAIWAN_AND_JAPAN = 6
    MAINLAND = 7
    TAIWAN = 8
    JAPAN = 9
    CANTONESE = 10


def count_letters(texts: Sequence[str]) -> NDArray[np.intp]:
    """A row for each text, and a column for each kind of `Letter`."""
    points, ends = _code_points(texts, " ")
    kinds = _tables()[0].take(points, mode="clip")
    # A katakana on its own is the arm or the mouth of a face, as in ヽ(ツ)ノ.
    katakana = np.flatnonzero(kinds == Letter.KATAKANA)
    beside = np.maximum(kinds[katakana - 1], kinds[katakana + 1])
    kinds[katakana[beside < Letter.KATAKANA]] = Letter.OTHER
    cells = np.repeat(np.arange(len(texts)) * len(Letter), np.diff(ends, prepend=0))
    cells += kinds
    return np.bincount(cells, minlength=len(texts) * len(Letter)).reshape(-1, len(Letter))


def letters_only(texts: Sequence[str]) -> list[bytes]:
    """Each text in UTF-8 as plain lower-case words, with one space around each."""
    points, ends = _code_points(texts, "   ")
    points = _tables()[1].take(points, mode="clip")
    points[ends - 2] = 0
    is_space = points == ord(" ")
    points = points[~(is_space & np.append(False, is_space[:-1]))]
    return f" {points.tobytes().decode('utf-32-le')}".encode().split(b"\0")[:-1]


def _code_points(texts: Sequence[str], gap: str) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """All texts in one array, each followed by the gap, and where each gap ends."""
    joined = gap.join([*texts, ""]).encode("utf-32-le", "replace")
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    return np.frombuffer(joined, np.uint32), np.cumsum(lengths + len(gap))


@cache
def _tables() -> list[NDArray[Any]]:
    key = f"letters-{unicodedata.unidata_version}-{crc32(Path(__file__).read_bytes())}"
    return cached_arrays(key, ("kinds", "folded"), _build_tables)


def _build_tables() -> list[NDArray[Any]]:
    kinds = np.zeros(_TABLE_SIZE + 1, np.uint8)
    folded = np.full(_TABLE_SIZE + 1, ord(" "), np.uint32)
    for point in range(_TABLE_SIZE):
        character = chr(point)
        category = unicodedata.category(character)
        if (category in ("Lu", "Ll", "Lt", "Lo") or character in "ーｰ々") and not canonical(
            character
        ):
            letter = unicodedata.normalize("NFKC", character).lower()[0]
            kinds[point], folded[point] = _kind(letter), ord(letter)
        elif category in ("Mn", "Mc") and point < 0x2000:
            folded[point] = point
    folded[ord("ㄱ") : ord("ㅣ") + 1] = ord("ㅋ")  # of Korean's lone letters, the model knows this
    folded[[ord("'"), ord("’")]] = ord("'")
    return [kinds, folded]


def _kind(letter: str) -> Letter:
    name = unicodedata.name(letter, "")
    if name.startswith(("HIRAGANA", "KATAKANA")):
        return Letter[name[:8]]
    if letter == "々":
        return Letter.JAPAN
    if not name.startswith("CJK"):
        return Letter.LATIN if name.startswith("LATIN") else Letter.OTHER
    if letter in _CANTONESE:
        return Letter.CANTONESE
    # Each country's old encoding holds the characters in everyday use there.
    mainland, japan, taiwan = (letter.encode(c, "ignore") for c in ("gb2312", "shift_jis", "big5"))
    common_in_japan = b"" < japan < _FIRST_RARE_KANJI
    if mainland:
        return Letter.MAINLAND_AND_JAPAN if common_in_japan else Letter.MAINLAND
    if taiwan:
        return Letter.TAIWAN_AND_JAPAN if common_in_japan else Letter.TAIWAN
    return Letter.JAPAN if japan else Letter.TAIWAN
