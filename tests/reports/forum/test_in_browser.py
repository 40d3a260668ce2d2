"""The dashboard in Chromium. `visit` also fails a test on any console message or request."""

import pytest

import emojikit
from tests.reports.conftest import PHONE
from tests.reports.course import MARKUP, post


def shade(page, number):
    text = page.locator(".place .text", has_text=f"Paragraph {number}")
    return text.evaluate("text => getComputedStyle(text).backgroundColor")


def pressed(page):
    return page.locator("#tags [aria-pressed=true]").inner_text().split(" ")[0]


@pytest.fixture(scope="module")
def two_runs():
    subjects = ["osmosis"] * 9 + ["titration"] * 15
    return emojikit.report(
        [
            post(
                f"the {subject}. w{n} #lost",
                anchor=None,
                course="Spring" if n < 4 else "Autumn",
                created_at=f"2024-09-{n + 1:02}",
            )
            for n, subject in enumerate(subjects)
        ],
        examples=1,
    )


def test_the_heatmap_follows_the_filter_which_survives_the_switch(visit, forum_report):
    page, clear = visit(forum_report), "rgba(0, 0, 0, 0)"
    assert "水は塩に従う" in page.locator("#places").inner_text()
    page.locator("#tags").get_by_text("#lost").click()
    strengths = [float(shade(page, n).strip(")").split()[-1]) for n in (1, 2, 3, 4)]
    assert strengths[1] > strengths[0] > strengths[2] == strengths[3] == 0
    page.get_by_role("button", name="What the model guessed").click()
    assert [shade(page, n) != clear for n in (1, 2, 3, 4)] == [False, False, True, False]
    assert page.locator("#guessed-ranking").is_visible()
    assert not page.locator("#said-ranking").is_visible()
    page.locator("#search").fill("SALT")
    assert page.locator(".place b:first-child").all_inner_texts() == ["Paragraph 2"]


def test_a_filter_follows_its_label_into_a_group_and_back(visit):
    guesses = ["#lost", "#question+#just-curious"]
    page = visit(
        emojikit.report([post("#question #lost", prediction=guess) for guess in guesses * 2])
    )
    page.locator("#tags").get_by_text("#question").click()
    for button, label in ("model guessed", guesses[1]), ("students said", "#question"):
        page.get_by_role("button", name=button).click()
        assert pressed(page) == label


def test_back_restores_the_filter(visit, forum_report):
    page = visit(forum_report, PHONE)
    page.locator("#tags").get_by_text("#i-think").click()
    page.locator("#said-ranking a[data-place]").press("Enter")
    assert pressed(page) == "#lost"
    assert page.locator(".examples .post p").first.inner_text() == "salt beats me #lost"
    page.keyboard.press("Enter")
    assert not page.locator(".examples").is_visible()
    page.go_back()
    assert pressed(page) == "#i-think"
    page.reload()
    assert pressed(page) == "#i-think"


def test_waiting_posts_can_be_picked_by_topic_and_run_and_are_all_printed(visit, two_runs):
    page = visit(two_runs, PHONE)
    shown = page.locator("#waiting-posts > li:visible")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
    assert shown.count() == 10
    page.emulate_media(media="print")
    assert shown.count() == 24
    page.emulate_media(media="screen")
    page.locator("#more-waiting").press("Enter")
    assert shown.count() == 24
    assert "w10" in page.evaluate("document.activeElement.textContent")
    page.locator("#order").select_option("newest")
    assert "w23" in shown.first.inner_text()
    page.get_by_role("link", name="9 waiting").click()
    assert shown.count() == 9
    page.locator("#run").select_option(label="Spring")
    assert shown.count() == 4
    assert page.locator(".topics h3:visible").all_inner_texts() == ["osmosis"]


def test_threads_stand_in_for_paragraphs(visit):
    bare = {"anchor": None, "document": None}
    posts = [post("#i-think", thread=f"t{n}", **bare) for n in range(40) for _ in "abcd"]
    posts += [post("#lost", thread="99", title="Odd", **bare) for _ in "abc"]
    page = visit(emojikit.report(posts, examples=1))
    assert page.locator(".place").count() == 15
    page.locator("#more").press("Enter")
    assert page.locator(".place").count() == 41
    assert page.evaluate("document.activeElement.closest('.place') !== null")
    page.locator("#tags").get_by_text("#lost").click()
    assert page.locator(".place .text").all_inner_texts() == ["Thread 99\nOdd"]


def test_markup_in_posts_titles_labels_and_documents_stays_text(visit):
    short = "<img src=x onerror=window.ran=1>"
    fields = {"document": short, "prediction": [short, "#lost", "=1+1"], "title": MARKUP}
    posts = [
        post(f"{MARKUP} #lost", verbatim=True, url=f'https://f.example/">{short}', **fields)
        for _ in range(6)
    ]
    page = visit(emojikit.report(posts, title=MARKUP, examples=2), PHONE)
    page.get_by_role("button", name="What the model guessed").click()
    page.locator(".place summary").first.click()
    page.locator(".examples").wait_for()
    assert "<img src=" in page.locator("main").inner_text()
    assert page.locator("img, #injected").count() == 0
    assert page.evaluate("window.ran") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
