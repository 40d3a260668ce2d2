import shutil
from datetime import datetime

import pytest

import emojikit
from emojikit.pipeline.demo.forum import forum_posts
from tests.cultures.conftest import graded as graded
from tests.cultures.conftest import project as project
from tests.embeddings.synthetic import ONE_SIZE, make_posts
from tests.reports.course import READING, course

DESKTOP, PHONE = 1100, 360


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report. Any console message, script error or request fails the test."""
    troubles, context = [], browser.new_context(offline=True)

    def open_page(report, width=DESKTOP):
        path = tmp_path / "page.html"
        path.write_text(report.html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on(
            "request", lambda r: r.url in (path.as_uri(), "about:blank") or troubles.append(r.url)
        )
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert troubles == []


@pytest.fixture(scope="session")
def posts_by_side():
    """In 日本, 💀 is about money and 🍕 is rarer."""
    changed = make_posts(ONE_SIZE, 2, moved={"💀": "Money"}, rarer=["🍕"], country="日本")
    return {"us": make_posts(ONE_SIZE, 1, country="us"), "日本": changed}


@pytest.fixture(scope="session")
def sides(project, posts_by_side, graded):
    return [project(name, posts, lexicon=graded) for name, posts in posts_by_side.items()]


@pytest.fixture(scope="session")
def comparison(sides, posts_by_side, tmp_path_factory):
    """Of projections and their posts."""
    folder = tmp_path_factory.mktemp("comparison")
    posts = [{"text": "the weather is lovely today", "country": "US"}] * 30
    posts += [{"text": "RT @somebody: the weather is lovely today", "country": "US"}] * 10
    list(emojikit.filter(posts, funnel=folder / "funnel.json", workers=1))
    return emojikit.compare(
        sides,
        posts=[post for own in posts_by_side.values() for post in own[:3000]],
        by="country",
        funnel=[folder / "funnel.json"],
        resamples=200,
        workers=1,
        output=folder / "study",
    )


@pytest.fixture(scope="session")
def comparison_report(comparison, tmp_path_factory):
    return emojikit.report(comparison, figures=tmp_path_factory.mktemp("figures"))


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """The demo's model of eleven tags, and the one retrained on its eight groups."""
    folder = tmp_path_factory.mktemp("models")
    posts = list(forum_posts(0, count=2500, first_day=datetime(2024, 9, 2), days=70, tagged=1))
    settings = {"labels_from": "hashtags", "workers": 1}
    plain = emojikit.train_classifier(posts, output=folder / "affect", **settings)
    emojikit.cluster(plain, n_groups=8, output=folder / "groups.yaml")
    groups = folder / "groups.yaml"
    return plain, emojikit.train_classifier(
        posts, groups=groups, output=folder / "grouped", **settings
    )


@pytest.fixture(scope="session")
def model_report(models, tmp_path_factory):
    return emojikit.report(models[1], against=models[0], figures=tmp_path_factory.mktemp("figures"))


@pytest.fixture(scope="session")
def forum_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    (folder / "membranes.html").write_text(READING, encoding="utf-8")
    return emojikit.report(
        course(), reading=[folder / "membranes.html"], figures=folder / "figures", examples=3
    )
