"""The Arabic script, whose words are the same with or without stretching and vowel marks."""

import re

from emojikit.text.chunks import Script
from emojikit.text.languages.language import Language

# The tatweel, which only lengthens a word; short vowels, shadda and sukun; and the Quran's signs.
_OPTIONAL = re.compile(
    "[\u0640\u064b-\u065f\u0670\u0610-\u061a\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed]"
)
_STRETCHED = re.compile(r"([^\W\d])\1{3,}")


def _plain(run: str) -> str:
    """As in English, a letter that is typed over and over is cut to three."""
    return _STRETCHED.sub(r"\1\1\1", _OPTIONAL.sub("", run))


ARABIC = Language(("ar", "fa", "ur"), script=Script(re.compile("([\u0600-\u06ff]+)"), _plain))
