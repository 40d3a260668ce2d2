"""Put pictures in place of an SVG's emoji, for a file that leaves the browser.

Inkscape, librsvg and the like draw a colour font's glyphs as blots, or as other letters. The
page's own Save button does the same in page.js, with the reader's font.
"""

import base64
import io
import re
from functools import cache
from html import escape, unescape

from emojikit.reports.charts.canvas import PICTURE, runs_of
from emojikit.reports.charts.fonts import emoji_picture
from emojikit.text.emoji import split_emoji

_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_ASCENT = 0.95  # of a picture, in ems


def with_emoji_as_pictures(svg: str) -> str:
    pictures: dict[str, str] = {}

    def replace(element: re.Match[str]) -> str:
        words = unescape(element[2])
        if not (
            found := {emoji: png for emoji in split_emoji(words)[1::2] if (png := _png(emoji))}
        ):
            return element[0]
        pictures.update(found)
        return _laid_out(words, dict(re.findall(r'([\w-]+)="([^"]*)"', element[1])))

    svg = _TEXT.sub(replace, svg)
    images = "".join(
        f'<image id="{_id(emoji)}" width="1" height="1" xlink:href="data:image/png;base64,{png}"/>'
        for emoji, png in pictures.items()
    )
    return svg.replace("<defs>", f"<defs>{images}", 1)


def _laid_out(words: str, attributes: dict[str, str]) -> str:
    style, y = attributes["style"], float(attributes.get("y", 0))
    size = float(re.findall(r"([\d.]+)px", style)[0])
    anchor = next((share for name, share in _ANCHORS.items() if f"anchor: {name}" in style), 0)
    parts = []
    for run, start, is_emoji in runs_of(words, size, "700" in style, anchor):
        x = float(attributes.get("x", 0)) + start
        if is_emoji and _png(run):
            box = f"translate({x:.2f} {y - _ASCENT * size:.2f}) scale({PICTURE * size:.2f})"
            parts.append(f'<use xlink:href="#{_id(run)}" transform="{box}"/>')
        else:
            parts.append(
                f'<text style="{style}; text-anchor: start" x="{x:.2f}" y="{y}" '
                f'xml:space="preserve">{escape(run)}</text>'
            )
    turn = f' transform="{attributes["transform"]}"' if "transform" in attributes else ""
    return f'<g aria-label="{escape(words)}"{turn}>{"".join(parts)}</g>'


def _id(emoji: str) -> str:
    return "emoji-" + emoji.encode().hex()


@cache
def _png(emoji: str) -> str | None:
    if not (picture := emoji_picture(emoji)):
        return None
    picture.save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()
