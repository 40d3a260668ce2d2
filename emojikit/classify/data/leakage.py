"""Find what in a text gives its label away, before a model finds it and takes the credit."""

import logging
import re
import unicodedata

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from emojikit.classify.data.examples import Examples
from emojikit.classify.data.label_groups import Groups
from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.model_files import Leak
from emojikit.text.emoji import SKIN_TONES

logger = logging.getLogger(__name__)

_SAMPLE = 10_000
_FEWEST_POSTS = 5
_FEATURE = re.compile(r"#?\w[\w-]*|  |[^ ]")
_SPACES = {"  ": "a double space", "^ ": "a leading space", " $": "a trailing space"}
# The correlation with a label from which a feature is named. Words may rightly predict a label,
# as "thanks" does gratitude; what nobody can see may not, and nor may the label itself.
_FOR_ANY, _FOR_THE_LABEL, _FOR_THE_UNSEEN = 0.9, 0.5, 0.3
_LEAST_Z = 5.0


def find_leaks(examples: Examples, groups: Groups) -> list[Leak]:
    """The strongest first, one for each feature."""
    rows = np.random.default_rng(0).permutation(len(examples))[:_SAMPLE]
    vectorizer = CountVectorizer(analyzer=_features, binary=True)
    present = vectorizer.fit_transform([examples.texts[row] for row in rows])
    common = np.flatnonzero(present.getnnz(axis=0) >= _FEWEST_POSTS)
    features, present = vectorizer.get_feature_names_out()[common], present[:, common]
    has_label = (examples.targets[rows] > 0).astype(float)

    both = present.T @ has_label / len(rows)
    feature_share, label_share = present.getnnz(axis=0)[:, None] / len(rows), has_label.mean(axis=0)
    spread = np.sqrt(feature_share * (1 - feature_share) * label_share * (1 - label_share))
    correlation = (both - feature_share * label_share) / spread.clip(min=1e-9)

    found: dict[str, Leak] = {}
    candidates = np.argwhere(correlation >= max(_FOR_THE_UNSEEN, _LEAST_Z / np.sqrt(len(rows))))
    for row, column in sorted(candidates.tolist(), key=lambda cell: -correlation[*cell]):
        feature, label = features[row], examples.labels[column]
        if correlation[row, column] >= _bar(feature, groups[label]):
            precision, recall = both[row, column] / [feature_share[row, 0], label_share[column]]
            leak = Leak(
                feature=_describe(feature),
                label=label,
                precision=float(precision),
                recall=float(recall),
                is_word=feature[-1].isalnum(),
            )
            found.setdefault(feature, leak)
    return list(found.values())


def warn_of(leaks: list[Leak]) -> None:
    if leaks:
        named = [
            f"{leak['feature']} gives away {leak['label']} ({leak['precision']:.0%} of the posts "
            f"that hold it have that label, and {leak['recall']:.0%} of that label's posts hold it)"
            for leak in leaks[:3]
        ]
        logger.warning("%s. If new posts will lack it, the scores are too high.", "; ".join(named))


def _features(text: str) -> list[str]:
    found = _FEATURE.findall(text.lower())
    return found + ["^ "] * text.startswith(" ") + [" $"] * text.endswith(" ")


def _is_unseen(feature: str) -> bool:
    if feature in _SPACES or len(feature) != 1:
        return feature in _SPACES
    hidden = unicodedata.category(feature) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return (hidden and feature != "\n") or feature in f"\ufe0e\ufe0f\u20e3{SKIN_TONES}"


def _bar(feature: str, members: list[str]) -> float:
    if _is_unseen(feature):
        return _FOR_THE_UNSEEN
    is_mark = not feature[0].isalnum()  # a hashtag or an emoji, unlike the word "love"
    is_label = is_mark and label_key(feature) in map(label_key, members)
    return _FOR_THE_LABEL if is_label else _FOR_ANY


def _describe(feature: str) -> str:
    if feature in _SPACES:
        return _SPACES[feature]
    if _is_unseen(feature):
        return f"U+{ord(feature):04X} ({unicodedata.name(feature, 'control').lower()})"
    return repr(feature)
