"""HTML in a column that is meant to hold text."""

import re

from emojikit.text.markup import decode_entities, render_html

_TAG_NAMES = (
    "a|b|i|u|s|p|br|hr|em|strong|span|div|ul|ol|li|h[1-6]|pre|code|blockquote|img|sub|sup|font|del"
    "|strike|small|table|thead|tbody|tr|td|th|html|body|o:p|wbr|col|colgroup|caption|iframe"
    "|figure|figcaption|center|section|dl|dt|dd|mark|ins|big|tt|cite|video|audio|source"
    "|paragraph|bold|italic|underline|list-item|break"  # Ed's
)
# "a<b and c>d" is no tag: an attribute has a value.
_TAG = rf"""</?(?:{_TAG_NAMES})\s*/?>|<[a-z][\w:-]*\s+[\w:-]+=(?:"[^"\\]*"|'[^']*'|[^<>"'\\])*+>"""
# One whose quotes a CSV writer has spoilt, or that was cut off.
_MANGLED_TAG = r"<([a-z][\w:-]*)\s+[\w:-]+=(?:[^<>]*>|[\\\"][^<>]*$)"
_SIGN_OF_HTML = rf"<br\s*/?>|</(?:{_TAG_NAMES})>|^\s*<(?:p|div)>|<(?:{_TAG_NAMES})\s+[\w-]+=[\\\"']"
_TALK_OF_ENTITIES = re.compile(r"`| (?:html|HTML|XML|entity|entities)\b")
_TALK_OF_HTML = (
    r"""(?i)(?<![\w./=;"-])(?:html5?|css|jsx|markup)\b(?![/>:=])|> (?:tag|element)|`<"""
    r"|\b(?:use|using|add|an?|the) </?[a-z]+> (?:to|for|in|instead)\b"
    r"|\A[^<]++(?<=\n)<(?:div|html|body|table)\b(?s:.*)>\s*+[^<>]++\Z"  # code amid a question
)


def without_html(text: str) -> str:
    """A text that is HTML as it would be shown. Any other keeps its < and its tags."""
    if "<" in text and re.search(_SIGN_OF_HTML, text, re.IGNORECASE):
        is_document = text.lstrip().startswith("<") and text.rstrip().endswith(">")
        if not is_document and re.search(_TALK_OF_HTML, text):
            return text
        markup = re.sub(rf"(?i)({_TAG}|</[\w:-]+>|<!--)|{_MANGLED_TAG}|<", _sound_markup, text)
        has_breaks = re.search(r"(?i)<(?:br|p|div|li)\b", markup)
        return render_html(markup if has_breaks else markup.replace("\n", "<br>")).text
    if "&" not in text or _TALK_OF_ENTITIES.search(text):
        return text
    decoded = decode_entities(text)
    return decoded if decode_entities(decoded) == decoded else text


def _sound_markup(match: re.Match[str]) -> str:
    return match[1] or (f"<{match[2]}>" if match[2] else "&lt;")
