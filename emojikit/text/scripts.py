"""Character ranges for patterns, and the folding of look-alike characters."""

import re
import unicodedata

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
CJK = f"{HAN}{KANA}々〆〇"

# Removed, they join what they stood in; the zero-width non-joiner stays, as Persian spells with it.
_INVISIBLE = re.compile(
    "[\xad\u034f\u200d-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0d\ufe0f\U000e0000-\U000e01ef]"
)
# NFKC would take these apart: ㅋ, which Koreans type alone, and the vowel of ทำ with its Lao kin.
_KEPT = re.compile("([\u3131-\u3163\u3165-\u318e\u0e33\u0eb3\u0edc\u0edd]+)")
# NFKC takes quadratic time on a long pile of accents, so it is given slices.
_SLICE = 512


def fold_forms(text: str) -> str:
    """Full-width, half-width and fancy letters as plain ones. Take emoji out first: ‼️ folds."""
    if text.isascii():
        return text
    # ™ would become the letters TM, and ´ a space with an accent on it.
    text = _INVISIBLE.sub("", text).replace("™", " ").replace("´", "'")
    parts = _KEPT.split(text)
    parts[::2] = map(_nfkc, parts[::2])
    return "".join(parts).replace("’", "'").replace("‘", "'").replace("ʼ", "'")


def _nfkc(text: str) -> str:
    if len(text) <= _SLICE:
        return unicodedata.normalize("NFKC", text)
    return "".join([_nfkc(text[start : start + _SLICE]) for start in range(0, len(text), _SLICE)])


def lower_case(text: str) -> str:
    """Python alone would make İ an i with a second dot on it."""
    return text.replace("İ", "i").lower()
