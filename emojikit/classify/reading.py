"""Moved to data.reading."""

from emojikit.classify.data.reading import without_empty_folders

__all__ = ["without_empty_folders"]
