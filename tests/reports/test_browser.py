"""The pages in Chromium. `visit` also fails a test on any console message or request."""

import io
import shutil
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import emojikit
from emojikit.text.emoji import find_emoji
from tests.embeddings.synthetic import WORDS
from tests.reports.conftest import DESKTOP, PHONE
from tests.reports.course import MARKUP
from tests.reports.pages import saved

# Pairs of a chart's words that overlap, and words that leave the chart.
COLLISIONS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const words = [...svg.querySelectorAll("text")]
    .filter((text) => frame.width && !/rotate\\(-45/.test(text.getAttribute("transform")))
    .map((text) => [text.textContent, text.getBoundingClientRect()]);
  return words.flatMap(([text, a], i) => [
    ...(a.left < frame.left - 1 || a.right > frame.right + 1 ? [text] : []),
    ...words.slice(i + 1)
      .filter(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4)
      .map(([other]) => `${text} / ${other}`),
  ]);
})"""


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
@pytest.mark.parametrize("kind", ["comparison", "model", "forum"])
def test_a_page_fits_its_screen_and_no_words_collide(request, visit, kind, width):
    page = visit(request.getfixturevalue(f"{kind}_report"), width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("svg:visible").count() >= 3
    assert page.evaluate(COLLISIONS) == []


def test_the_search_box_shows_an_emoji_in_each_corpus(visit, comparison_report):
    page = visit(comparison_report)
    for typed, found in (
        ("pizza", "🍕"),
        ("⚰", "⚰️"),
        ("🙏🏽", "🙏"),
        (":skull:", "💀"),
        ("💀💀", "💀"),
    ):
        page.get_by_label("Look up an emoji").last.fill(typed)
        assert page.locator("#profile .finding").inner_text().startswith(found)
    pair, us, japan = page.locator(".profile").all_inner_texts()
    assert "differs in meaning between us and 日本" in page.locator("#profile").inner_text()
    assert "Effect size" in pair
    assert any(word in us for word in WORDS["Death"])
    assert any(word in japan for word in WORDS["Money"])
    page.locator("#search").fill("(no such")
    assert page.locator("#profile").inner_text().startswith("No group uses")


def warm_pixels(element):
    """Those of emoji, as all else in a chart is blue or grey."""
    pixels = np.array(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), int)
    return pixels[:250, :700, 0] - pixels[:250, :700, 2] > 100


@pytest.mark.parametrize("section", ["shares", "categories"])
def test_a_saved_figure_has_pictures_where_the_page_has_emoji(visit, comparison_report, section):
    page, files = visit(comparison_report), []
    on_the_page = warm_pixels(page.locator(f"#{section} .wide svg"))
    assert on_the_page.sum() > 200
    page.set_viewport_size({"width": PHONE, "height": 800})
    for control in "Save SVG", "Save CSV":
        with page.expect_download() as download:
            page.locator(f"#{section}").get_by_text(control).press("Enter")
        files.append(
            (download.value.path(), saved(comparison_report, download.value.suggested_filename))
        )
    drawings, tables = files
    assert tables[0].read_bytes() == tables[1].read_bytes()
    assert drawings[0].stat().st_size < 1.5 * drawings[1].stat().st_size
    for path in drawings:
        words = [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]
        assert not find_emoji(" ".join(words))
        assert [word for word in words if "日本" in word]
        drawing = visit(SimpleNamespace(html=f'<meta charset="utf-8">{path.read_text("utf-8")}'))
        in_the_file = warm_pixels(drawing.locator("svg"))
        assert (in_the_file & on_the_page).sum() > 0.5 * (in_the_file | on_the_page).sum()


def assert_markup_is_text(page):
    assert "<img src=" in page.locator("main").inner_text()
    assert page.locator("img, #injected").count() == 0
    assert page.evaluate("window.ran") is None


def test_markup_in_corpus_names_stays_text_and_one_menu_moves_every_figure(visit, sides, tmp_path):
    name = "<img src=x onerror=window.ran=1>$^$"
    copy = shutil.copytree(sides[0].path, tmp_path / f"{name}.liwc")
    groups = {MARKUP: [name, "us"], "East": ["日本"]}
    study = emojikit.compare([*sides, copy], group=groups, resamples=20, output=tmp_path / "s")
    report = emojikit.report(study, pair=["us,日本", f"us,{name}"], figures=tmp_path / "figures")
    page = visit(report)

    def pairs_shown():
        """In the menus, and in the findings of the sections that have one."""
        menus = page.locator("label:has-text('Pair') select")
        said = page.locator("#overview, #kinds, #similarity, #categories, #profiles, #emotions")
        findings = said.locator("figcaption:visible, .finding:visible").all_inner_texts()
        assert len(findings) == 6
        chosen = menus.evaluate_all("menus => menus.map((menu) => menu.value)")
        return {name in words for words in chosen + findings}

    assert pairs_shown() == {False}
    page.locator("#differ select").select_option(index=1)
    assert pairs_shown() == {True}
    page.goto("about:blank")
    page.go_back()
    assert pairs_shown() == {True}
    assert_markup_is_text(page)
    assert {path.parent for path in report.figures} == {tmp_path / "figures"}
    assert all(ElementTree.parse(path) for path in report.figures if path.suffix == ".svg")


def test_markup_in_a_models_labels_stays_text(visit, tmp_path):
    labels = "<img src=x onerror=window.ran=1>", "</svg><b id=injected>", "$\\x{$"
    posts = [{"text": f"w{n % 3} n{n}", "label": [labels[n % 3]]} for n in range(90)]
    settings = {"labels_from": "field:label", "split_by": "post", "workers": 1}
    model = emojikit.train_classifier(posts, output=tmp_path / "m", **settings)
    assert_markup_is_text(visit(emojikit.report(model)))
