"""TODO: goes once nothing imports it."""

from emojikit.text.detection import detect_languages

__all__ = ["detect_languages"]
