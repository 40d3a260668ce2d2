"""Put pictures in place of an SVG's emoji, for a file that leaves the browser.

Inkscape, librsvg and the like draw a colour font's glyphs as blots, or as other letters. The
page's own Save button does the same in page.js, with the reader's font.
"""

import base64
import io
import logging
import re
from contextlib import suppress
from functools import cache
from html import escape, unescape

from PIL import Image, ImageDraw, ImageFont

from emojikit.reports.charts.canvas import BOLD, text_width
from emojikit.text.emoji import split_emoji

# Each has bitmaps of certain sizes only. Pillow looks for them in the system's font folders.
_FONTS = {"NotoColorEmoji.ttf": 109, "Apple Color Emoji.ttc": 96}
_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_SIDE, _ASCENT = 1.2, 0.95  # of a picture, in ems


def with_emoji_as_pictures(svg: str) -> str:
    pictures: dict[str, str] = {}

    def replace(element: re.Match[str]) -> str:
        runs = split_emoji(unescape(element[2]))  # text, an emoji, text, and so on
        if not (found := {emoji: png for emoji in runs[1::2] if (png := _png(emoji))}):
            return element[0]
        pictures.update(found)
        return _laid_out(runs, dict(re.findall(r'([\w-]+)="([^"]*)"', element[1])))

    svg = _TEXT.sub(replace, svg)
    images = "".join(
        f'<image id="{_id(emoji)}" width="1" height="1" xlink:href="data:image/png;base64,{png}"/>'
        for emoji, png in pictures.items()
    )
    return svg.replace("<defs>", f"<defs>{images}", 1)


def _laid_out(runs: list[str], attributes: dict[str, str]) -> str:
    style, y = attributes["style"], float(attributes.get("y", 0))
    size = float(re.findall(r"([\d.]+)px", style)[0])
    stretch = BOLD if "700" in style else 1
    widths = [text_width(run, size) * (1 if at % 2 else stretch) for at, run in enumerate(runs)]
    anchor = next((share for name, share in _ANCHORS.items() if f"anchor: {name}" in style), 0)
    x, parts = float(attributes.get("x", 0)) - anchor * sum(widths), []
    for at, (run, width) in enumerate(zip(runs, widths, strict=True)):
        if at % 2 and _png(run):
            box = f"translate({x:.2f} {y - _ASCENT * size:.2f}) scale({_SIDE * size:.2f})"
            parts.append(f'<use xlink:href="#{_id(run)}" transform="{box}"/>')
        elif run.strip():
            parts.append(
                f'<text style="{style}; text-anchor: start" x="{x:.2f}" y="{y}" '
                f'xml:space="preserve">{escape(run)}</text>'
            )
        x += width
    turn = f' transform="{attributes["transform"]}"' if "transform" in attributes else ""
    return f'<g aria-label="{escape("".join(runs))}"{turn}>{"".join(parts)}</g>'


def _id(emoji: str) -> str:
    return "emoji-" + emoji.encode().hex()


@cache
def _png(emoji: str) -> str | None:
    """In base 64. None if the font lacks the emoji, or would draw it as several."""
    if not (font := _font()):
        return None
    left, top, right, bottom = map(int, font.getbbox(emoji))
    if not 0 < right - left < 1.5 * (bottom - top):
        return None
    image, file = Image.new("RGBA", (right - left, bottom - top)), io.BytesIO()
    ImageDraw.Draw(image).text((-left, -top), emoji, font=font, embedded_color=True)
    image.save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


@cache
def _font() -> ImageFont.FreeTypeFont | None:
    for name, size in _FONTS.items():
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    logging.getLogger(__name__).warning(
        "this machine has no colour emoji font, so the figures' emoji show in browsers only. "
        "Install Noto Color Emoji, or save the figures from the page."
    )
    return None
