"""The one rule of what asks a question, which every model is also measured against."""

import re

from emojikit.text.patterns import LINK

_MARK = re.compile("[?？؟¿❓❔⁇⁈⁉‽]")


def has_question_mark(text: str) -> bool:
    """The question mark within a link asks nothing."""
    return bool(_MARK.search(text) and _MARK.search(LINK.sub("", text)))
