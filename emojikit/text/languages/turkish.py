"""Turkish and Azerbaijani, in which I is the capital of ı, and İ that of i."""

from emojikit.text.languages.english import SpacedTokenizer
from emojikit.text.languages.language import Language
from emojikit.text.scripts import lower_case


class _TurkishTokenizer(SpacedTokenizer):
    @staticmethod
    def lower(text: str) -> str:
        return lower_case(text.replace("I", "ı"))


TURKISH = Language(("tr", "az"), _TurkishTokenizer)
