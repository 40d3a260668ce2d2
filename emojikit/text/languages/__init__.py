"""The languages that have rules of their own. All others are cut as English is.

To add one, write a file that defines its `Language`, and name that in `LANGUAGES`.
"""

from functools import cache

from emojikit.text.chunks import ChunkTokenizer, Settings
from emojikit.text.languages import arabic, chinese, english, japanese, thai, turkish
from emojikit.text.languages.language import Language

LANGUAGES = (
    english.ENGLISH,
    chinese.MANDARIN,
    chinese.CANTONESE,
    japanese.JAPANESE,
    turkish.TURKISH,
    arabic.ARABIC,
    thai.THAI_LAO_KHMER_AND_BURMESE,
)
_BY_CODE = {code: language for language in LANGUAGES for code in language.codes}


def language_of(code: str) -> Language:
    return _BY_CODE.get(code, english.ENGLISH)


@cache
def tokenizer_for(language: Language, settings: Settings) -> ChunkTokenizer:
    """Made when a language is first met, and kept for the life of the process."""
    if language.tokenizer is None:
        return tokenizer_for(english.ENGLISH, settings)
    tokenizer = language.tokenizer(settings)
    tokenizer.scripts = [one.script for one in LANGUAGES if one.script]
    return tokenizer
