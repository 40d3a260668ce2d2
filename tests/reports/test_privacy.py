import json

import pytest

import emojikit
from emojikit.reports.forum.privacy import People
from emojikit.reports.forum.strangers import WaryMasker
from tests.reports.course import post
from tests.reports.pages import everything_in, script_data


def masked(text, reading=""):
    return WaryMasker(People(None), [text], reading).quote(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi Zorblat, I am lost", "Hi [name], I am lost"),
        ("as Priya Brown said", "as [name] said"),
        ("Priya explains it well", "[name] explains it well"),
        ("Xiaolong asked this too", "[name] asked this too"),
        ("thanks susan, that helps", "thanks [name], that helps"),
        ("I agree with Will and José O'Neill", "I agree with [name] and [name]"),
        ("It makes no sense. Oyelaran", "It makes no sense. [name]"),
        ("ask @j.doe or <user> at j.doe@uni.edu", "ask [name] or [name] at [email]"),
        ("see https://uni.edu/~jdoe or call 555-123-4567", "see [link] or call [number]"),
        ("我同意，王小明同学说得对", "我同意，[name]同学说得对"),
    ],
)
def test_people_are_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Osmosis makes no sense. Why does Na+ leave? #lost",
        "Will this be on the exam on Monday?",
        "I follow the Krebs cycle, but not ATP, or why Calvin matters 😖",
        "Totally stuck on 0.00000001 mol, see Figure 3",
    ],
)
def test_the_subject_is_spared(text):
    assert masked(text, reading="The Calvin cycle") == text


def test_a_name_at_the_cut_does_not_show_in_part():
    assert "doe" not in masked("word " * 62 + "jane.doe.long@university.edu and more")


def test_no_name_or_id_from_any_field_is_in_the_page(tmp_path):
    (tmp_path / "class.csv").write_text("Qwynn,Vextra\n")
    text = "zblorg77 and kreelix and qwynn and 李雷 and s-40417 help #lost"
    posts = [
        post(text, author="zblorg77", url="https://forum.example/u/zblorg77/1"),
        post(text, author="s-40417", author_name="Tam Kreelix", url="https://forum.example/p/2"),
        post(
            text,
            author="李雷",
            anchor=None,
            thread="at://zblorg77/9",
            url="javascript:window.ran=1",
        ),
    ]
    report = emojikit.report(posts, names=tmp_path / "class.csv")
    page = everything_in(report).lower()
    assert not [
        s for s in ("zblorg", "kreelix", "qwynn", "李雷", "40417", "window.ran") if s in page
    ]
    assert {quote["url"] for quote in script_data(report)["quotes"]} == {None, posts[1]["url"]}


def test_private_posts_are_neither_quoted_nor_counted():
    posts = [post("public #lost"), post("secret #lost", staff_only=True)]
    report = emojikit.report([*posts, post("secret #lost", private=True)])
    assert "secret" not in everything_in(report)
    assert "1 post by 1 student" in report.html
    assert "2 private" in report.html


def test_without_examples_no_word_of_a_post_is_in_the_page():
    posts = [post("aardvarks? #lost", anchor=None, thread="t") for _ in range(3)]
    assert "aardvarks" in emojikit.report(posts).html
    assert "aardvarks" not in everything_in(emojikit.report(posts, examples=0))


def test_a_nota_bene_export_loses_its_people(shared_data):
    path = shared_data / "raw_exports" / "nota_bene.json"
    export = json.loads(path.read_text(encoding="utf-8"))
    posts = export["headAnnotations"] + [r for rs in export["annotationsData"].values() for r in rs]
    page = everything_in(emojikit.report(path))
    assert "#lost" in page
    assert not [p[field] for p in posts for field in ("author", "authorName") if p[field] in page]
