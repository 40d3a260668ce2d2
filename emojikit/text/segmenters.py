"""TODO: goes once nothing imports it."""

from emojikit.text.languages.japanese import mecab
from emojikit.text.simplified import simplifier

__all__ = ["mecab", "simplifier"]
