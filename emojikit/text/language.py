"""Which language a post is in: by its script where that settles it, else by a model."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from emojikit.text.letters import Letter, Letters
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import without_links_and_names
from emojikit.text.weibo import EMOTICON, nearest_emoji

UNDETERMINED = "und"
_TAG_OR_EMOTICON = re.compile(rf"#[A-Za-z0-9_]+|{EMOTICON}")


def detect_languages(texts: Sequence[str]) -> list[str]:
    if not texts:
        return []
    worded = [without_links_and_names(decode_entities(text)) for text in texts]
    languages = _detect([_TAG_OR_EMOTICON.sub(" ", text) for text in worded])
    return languages


def _detect(texts):
    from emojikit.text.language_model import language_model

    letters = Letters(texts)
    c = letters.counts
    model = language_model()
    out = np.array(model.languages)[model.scores(letters.folded(np.arange(len(texts)))).argmax(1)]
    out[c[:, 1:].sum(1) == 0] = "und"
    out[c[:, 4:].sum(1) * 3 > c[:, 1]] = "zh"
    out[c[:, 3] > 1] = "ja"
    return out.tolist()
