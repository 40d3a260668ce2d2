"""HTML and character references, turned into the text that a reader saw."""

import html
import re
from html.entities import html5
from typing import TYPE_CHECKING, NamedTuple

from emojikit.text.emoji import emoji_named, find_emoji

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Only with the semicolon: a link's "&copy=2" is no reference.
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_BLOCKS = "p, div, br, li, tr, h1, h2, h3, h4, h5, h6, blockquote, pre, hr, dt, dd, figcaption"
# Quoted posts, link previews and attachments are not the writer's words.
_NOT_WRITTEN = "script, style, aside.quote, aside.onebox, .lightbox-wrapper, .quote-inline"


class Rendered(NamedTuple):
    text: str
    tags: list[str]  # Nota Bene's tag spans, which are labels and so are not in the text


def decode_entities(text: str) -> str:
    return _REFERENCE.sub(_decode_reference, text) if "&" in text else text


def _decode_reference(match: re.Match[str]) -> str:
    return html5.get(f"{match[1]};", match[0]) if match[1] else html.unescape(match[0])


def render_html(markup: str) -> Rendered:
    """A line for each block. Custom emoji become `:name:`, and named people `<user>`."""
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(markup).body
    if body is None:
        return Rendered("", [])
    for node in reversed(body.css(_NOT_WRITTEN)):
        node.decompose()
    tags = []
    for node in reversed(body.css("span.mention[data-denotation-char], img")):
        attributes = node.attributes
        if node.tag == "img":
            node.replace_with(_emoji_in(node))
        elif attributes["data-denotation-char"] == "#":
            tags.append(f"#{attributes.get('data-value') or ''}".lower())
            node.decompose()
        else:
            node.replace_with("<user>")
    for node in body.css(_BLOCKS):
        node.insert_before("\u2029")
        node.insert_after("\u2029")
    for node in body.css("td, th"):
        node.insert_after(" ")
    lines = (" ".join(line.split()) for line in body.text().replace("\ufeff", "").split("\u2029"))
    return Rendered("\n".join(filter(None, lines)), list(dict.fromkeys(reversed(tags))))


def _emoji_in(image: "LexborNode") -> str:
    """Forums draw emoji as pictures, and say in `alt` which one it is."""
    classes, alt = image.attributes.get("class") or "", image.attributes.get("alt") or ""
    if "emoji" not in classes and "emoticon" not in classes:
        return " "
    if found := find_emoji(alt):
        return "".join(found)
    name = re.sub(r"[^\w+-]+", "_", re.sub(r":t[1-6]:$", "", alt).strip(": "))
    standard = None if "custom" in classes else emoji_named(name)
    return standard or (f" :{name}: " if name else " ")
