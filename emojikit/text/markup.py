"""HTML and character references, turned into the text that a reader saw."""

import html
import re
from html.entities import html5
from typing import TYPE_CHECKING, NamedTuple

from emojikit.text.emoji import find_emoji
from emojikit.text.short_names import emoji_for

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Only with the semicolon: a link's "&copy=2" is no reference.
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_BLOCKS = {
    *"p div br li tr h1 h2 h3 h4 h5 h6 blockquote pre hr dt dd figcaption".split(),
    *"paragraph heading callout snippet list-item break".split(),  # Ed's
}
_BARE_BLOCK = re.compile(r"<(?:/?p|br ?/?|/?div)>")
# Quoted posts, link previews and attachments are not the writer's words.
_NOT_WRITTEN = "script, style, aside.quote, aside.onebox, .lightbox-wrapper, .quote-inline"
_MENTIONS = "span.mention, a.mention:not(.hashtag):not(.u-url), a.mention-group, mention"
_MAY_BE_SPECIAL = re.compile(r"<(?:img|script|style|mention|[^<>]*class)", re.IGNORECASE)
_WEIBO_EMOTICON = re.compile(r"\[[^\[\]\s]{1,12}\]")

MENTION = "<user>"  # stands for a person's name, where the platform marks its extent


class Rendered(NamedTuple):
    text: str
    tags: list[str]  # Nota Bene's tag spans, which are labels and so are not in the text


def decode_entities(text: str) -> str:
    return _REFERENCE.sub(_decode_reference, text) if "&" in text else text


def _decode_reference(match: re.Match[str]) -> str:
    return html5.get(f"{match[1]};", match[0]) if match[1] else html.unescape(match[0])


def render_html(markup: str) -> Rendered:
    """A line for each block. Custom emoji become `:name:`, and named people `<user>`."""
    text = _BARE_BLOCK.sub("\u2029", markup)
    # Most posts have only paragraphs, and a parser takes longer to start than they take to read.
    text, tags = _parsed(markup) if "<" in text else (html.unescape(text), [])
    lines = [" ".join(line.split()) for line in text.replace("\ufeff", "").split("\u2029") if line]
    return Rendered("\n".join(filter(None, lines)), tags)


def _parsed(markup: str) -> tuple[str, list[str]]:
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(markup).body
    if body is None:
        return "", []
    # Selectors cost more than parsing does.
    tags = _replace_special(body) if _MAY_BE_SPECIAL.search(markup) else []
    for node in list(body.traverse()):
        if (tag := node.tag) in _BLOCKS:
            node.insert_before("\u2029")
            node.insert_after("\u2029")
        elif tag in ("td", "th"):
            node.insert_after(" ")
    return body.text(), tags


def _replace_special(body: "LexborNode") -> list[str]:
    """Mentions, pictures and the like. Returns the tags that were taken out."""
    for node in reversed(body.css(_NOT_WRITTEN)):
        node.decompose()
    tags = []
    for node in reversed(body.css(f"{_MENTIONS}, a.hashtag-cooked, img")):
        attributes = node.attributes
        if node.tag == "img":
            node.replace_with(_emoji_in(node))
        elif "data-slug" in attributes:  # Discourse draws an icon in place of the #
            node.replace_with(f"#{attributes['data-slug']}")
        elif attributes.get("data-denotation-char") == "#":
            tags.append(f"#{attributes.get('data-value') or ''}".lower())
            node.decompose()
        else:
            node.replace_with(MENTION)
    return list(dict.fromkeys(reversed(tags)))


def _emoji_in(image: "LexborNode") -> str:
    """Forums draw emoji as pictures, and say in `alt` which one it is."""
    classes, alt = image.attributes.get("class") or "", image.attributes.get("alt") or ""
    if _WEIBO_EMOTICON.fullmatch(alt) and not classes:
        return alt
    if not any(kind in classes for kind in ("emoji", "emoticon", "smiley")):
        return alt if find_emoji(alt) == [alt] else " "
    if found := find_emoji(alt):
        return "".join(found)
    is_standard = "emoji" in classes and "custom" not in classes
    name = re.sub(r"[^\w+-]+", "_", alt.strip(": "))
    return (is_standard and emoji_for(alt)) or (f" :{name}: " if name else " ")
