"""One code for each language, however a source or a user spells it."""

import re
from functools import lru_cache

UNDETERMINED = "und"

_OTHER_SPELLINGS = {
    "english": "en", "eng": "en",
    "chinese": "zh", "mandarin": "zh", "zho": "zh", "chi": "zh", "cmn": "zh", "cn": "zh",
    "cantonese": "yue",
    "japanese": "ja", "jpn": "ja", "jp": "ja",
    "spanish": "es", "spa": "es", "portuguese": "pt", "por": "pt",
    "french": "fr", "fra": "fr", "fre": "fr", "german": "de", "deu": "de", "ger": "de",
    "arabic": "ar", "ara": "ar", "korean": "ko", "kor": "ko",
    "thai": "th", "tha": "th", "turkish": "tr", "tur": "tr",
    "in": "id", "iw": "he", "nb": "no", "fil": "tl",
    # Twitter's codes for posts that are all links, names, tags or emoji.
    **dict.fromkeys(("zxx", "art", "qam", "qct", "qht", "qme", "qst"), UNDETERMINED),
}  # fmt: skip


@lru_cache(maxsize=1024)
def language_code(spelling: str) -> str | None:
    """en for EN, en-GB or English; None for what names no language."""
    code = re.split("[-_]", spelling.strip().lower())[0]
    code = _OTHER_SPELLINGS.get(code, code)
    return code if re.fullmatch("[a-z]{2,3}", code) else None
