"""Moved to data.label_normalization."""

from emojikit.classify.data.label_normalization import label_key, labels_in, usual_spellings

__all__ = ["label_key", "labels_in", "usual_spellings"]
