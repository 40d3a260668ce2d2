"""Which kinds of letters a batch of texts holds, counted in one pass over their code points."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.runtime.cache import cached_arrays
from emojikit.text.emoji import canonical

_TABLE_SIZE = 0x32400  # through the last Han block
_CANTONESE = (
    "嘅咗喺哋唔佢啲嘢冇嚟咁噉睇乜嗰咩喎啱攞瞓搵揾諗谂嗮冚嘥啩㗎噶嚿嬲攰氹嘞囖嗌嚇畀俾係𠻺𡃉嚹喇"
)


class Letter(IntEnum):
    NONE = 0
    LATIN = 1
    OTHER = 2  # of any script that is not named here
    KANA = 3
    HAN = 4  # in use in both China and Japan
    SIMPLIFIED = 5  # in mainland China alone
    TRADITIONAL = 6  # not in mainland China
    JAPANESE = 7  # in Japan alone
    CANTONESE = 8


class Letters:
    """`counts[text, kind]`, and each text as folded lower-case letters between spaces."""

    def __init__(self, texts: Sequence[str]) -> None:
        kind_of, self._folded = _tables()
        self._ends = np.cumsum([len(text) + 1 for text in texts])
        joined = " ".join([*texts, ""]).encode("utf-32-le", "replace")
        self._points = np.frombuffer(joined, np.uint32)
        kinds = kind_of.take(self._points, mode="clip")
        # A kana beside no other is the arm or eye of a face, as in ヽ(ツ)ノ, unless it is hiragana.
        kana = np.flatnonzero(kinds == Letter.KANA)
        beside = np.maximum(kinds[kana - 1], kinds[kana + 1])
        kinds[kana[beside < Letter.KANA]] = Letter.OTHER
        first_cell = np.arange(len(texts), dtype=np.int32) * len(Letter)
        cells = np.repeat(first_cell, np.diff(self._ends, prepend=0)) + kinds
        self.counts = np.bincount(cells, minlength=len(texts) * len(Letter)).reshape(
            -1, len(Letter)
        )

    def folded(self, chosen: NDArray[np.intp]) -> list[str]:
        points = self._folded.take(self._points, mode="clip")
        points[self._ends - 1] = 0
        texts = points.tobytes().decode("utf-32-le").split("\0")
        return [f" {' '.join(texts[index].split())} " for index in chosen.tolist()]


@cache
def _tables() -> list[NDArray[Any]]:
    key = f"letters-{unicodedata.unidata_version}"
    return cached_arrays(key, ("kinds", "folded"), _build_tables)


def _build_tables() -> list[NDArray[Any]]:
    kinds = np.zeros(_TABLE_SIZE + 1, np.uint8)
    folded = np.full(_TABLE_SIZE + 1, ord(" "), np.uint32)
    for point in range(_TABLE_SIZE):
        character = chr(point)
        category = unicodedata.category(character)
        if category in ("Lu", "Ll", "Lt", "Lo") and not canonical(character):
            letter = unicodedata.normalize("NFKC", character).lower()[0]
            kinds[point], folded[point] = _kind(letter), ord(letter)
        elif category in ("Mn", "Mc") and point < 0x2000:
            folded[point] = point
    folded[[ord("'"), ord("’")]] = ord("'")
    folded[[ord("ー"), ord("ｰ"), ord("々")]] = ord("ー"), ord("ー"), ord("々")
    return [kinds, folded]


def _kind(letter: str) -> Letter:
    name = unicodedata.name(letter, "")
    if name.startswith(("HIRAGANA", "KATAKANA")):
        return Letter.KANA
    if not name.startswith("CJK"):
        return Letter.LATIN if name.startswith("LATIN") else Letter.OTHER
    if letter in _CANTONESE:
        return Letter.CANTONESE
    # Each country's old encoding holds the characters in everyday use there.
    mainland, japan, taiwan = (letter.encode(c, "ignore") for c in ("gb2312", "shift_jis", "big5"))
    if mainland:
        return Letter.HAN if japan else Letter.SIMPLIFIED
    return Letter.JAPANESE if japan and not taiwan else Letter.TRADITIONAL
