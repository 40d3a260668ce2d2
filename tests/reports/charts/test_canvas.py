import io
import os

import numpy as np
import pytest
from PIL import Image

from emojikit.reports.charts.canvas import as_figure
from emojikit.reports.charts.fonts import emoji_picture, font_families
from emojikit.reports.charts.panels import Bars

needs_emoji_font = pytest.mark.skipif(not emoji_picture("😡"), reason="needs a colour emoji font")


def saved(figure, **settings):
    figure.savefig(file := io.BytesIO(), **settings)
    return file


@needs_emoji_font
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dpi", [72, 200])
def test_an_emoji_is_drawn_in_colour_beside_its_bar_at_any_resolution(dpi):
    figure = as_figure(Bars({"Uses": [("calm", 2, "2"), ("😡 angry", 1, "1")]}))

    pixels = np.array(Image.open(saved(figure, format="png", dpi=dpi)).convert("RGB"), int)

    down, across = np.nonzero(pixels[..., 0] - pixels[..., 2] > 100)
    assert (across.mean() * 72 / dpi, down.mean() * 72 / dpi) == pytest.approx((8, 57), abs=3)
    assert b"/Subtype /Image" in saved(figure, format="pdf").getvalue()
    assert figure._repr_png_()[0].startswith(b"\x89PNG")


@pytest.mark.skipif("Noto Sans CJK JP" not in font_families(), reason="needs Noto Sans CJK")
@pytest.mark.filterwarnings("error")  # matplotlib warns of each character that it cannot draw
@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_chinese_and_japanese_are_drawn(kind):
    figure = as_figure(Bars({"日本語のひらがな": [("愤怒", 1, "加油")]}))

    assert saved(figure, format=kind).getvalue()


def test_a_home_that_cannot_be_written_brings_no_warning(cli, format_1):
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("XDG", "MPL"))
    }

    result = cli("report", format_1 / "us-gb", "-q", env={**kept, "HOME": os.devnull})

    assert result.stderr == ""


def test_a_long_name_is_cut_and_leaves_room_for_its_bar():
    figure = as_figure(Bars({"Uses": [("Introduction to biology " * 12, 2, "2")]}))

    assert figure.axes[0].get_position().width > 0
    assert any(text.get_text().endswith("…") for text in figure.texts)
