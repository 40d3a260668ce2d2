"""How wide text is, and what this machine has for drawing emoji and other scripts."""

import logging
from contextlib import suppress
from functools import cache

import regex
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from PIL import Image, ImageDraw, ImageFont

from emojikit.text.emoji import is_emoji

GRAPHEME = regex.compile(r"\X")
# Each has bitmaps of certain sizes only. Pillow looks for them in the system's font folders.
_EMOJI_FONTS = {"NotoColorEmoji.ttf": 109, "Apple Color Emoji.ttc": 96, "seguiemj.ttf": 109}
# For the scripts that DejaVu Sans lacks: on Linux, on macOS and on Windows.
_OTHER_SCRIPTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Noto Sans Thai", "Loma"),
    *("Hiragino Sans", "PingFang SC", "Apple SD Gothic Neo", "Thonburi", "Arial Unicode MS"),
    *("Yu Gothic", "Microsoft YaHei", "Malgun Gothic", "Leelawadee UI"),
)


def font_families() -> list[str]:
    """matplotlib takes each character from the first of these that has it."""
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(name for name in _OTHER_SCRIPTS if name in installed)]


@cache
def ems(grapheme: str) -> float:
    """As in DejaVu Sans, which comes with matplotlib and is as wide as a browser's font will be."""
    font = get_font(findfont(FontProperties(family="DejaVu Sans")))
    if len(grapheme) > 1 or grapheme >= "\u2300" or not font.get_char_index(ord(grapheme)):
        return 1.25 if is_emoji(grapheme) else 1.0
    font.set_size(100, 72)
    return float(font.load_char(ord(grapheme)).linearHoriAdvance / 65536 / 100)


@cache
def emoji_picture(emoji: str) -> Image.Image | None:
    """None if the font lacks the emoji, or would draw it as several."""
    if not (font := _emoji_font()):
        return None
    left, top, right, bottom = map(int, font.getbbox(emoji))
    if not 0 < right - left < 1.5 * (bottom - top):
        return None
    image = Image.new("RGBA", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), emoji, font=font, embedded_color=True)
    return image


@cache
def _emoji_font() -> ImageFont.FreeTypeFont | None:
    for name, size in _EMOJI_FONTS.items():
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    logging.getLogger(__name__).warning(
        "this machine has no colour emoji font, so the figures' emoji show in browsers only. "
        "Install Noto Color Emoji, or save the figures from the page."
    )
    return None
