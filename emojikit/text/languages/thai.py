"""Thai, Lao, Khmer and Burmese, which ICU's dictionaries cut into words."""

import re

from emojikit.text.chunks import Script, in_slices
from emojikit.text.languages.language import Language

# Letters and their marks, without each script's digits, punctuation and currency sign.
_LETTERS = (
    "\u0e01-\u0e3a\u0e40-\u0e4e"
    "\u0e81-\u0ecf\u0edc-\u0edf"
    "\u1780-\u17d3\u17d7\u17dc\u17dd"
    "\u1000-\u103f\u1050-\u108f\u109a-\u109d"
)
_RUN_OR_TAG = re.compile(rf"(#(?=\w{{0,30}}?[{_LETTERS}])[\w{_LETTERS}]+|[{_LETTERS}]{{2,}})")
# "Say that word again". ICU would join it to the word, which no lexicon then knows.
_REPETITION = re.compile("([ๆໆៗ])+")


def _words(run: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    if run.startswith("#"):
        return [run.lower()]
    return [word for word in WordBreaker(_REPETITION.sub(r" \1 ", run), "th") if word.strip()]


THAI_LAO_KHMER_AND_BURMESE = Language(
    ("th", "lo", "km", "my"), script=Script(_RUN_OR_TAG, segment=in_slices(_words))
)
