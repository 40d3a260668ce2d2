import csv
import io
import json
import re
from itertools import count
from pathlib import Path

import pytest

import emojikit
from tests.reports.course import post
from tests.reports.pages import everything_in, text_of

FIXTURES = Path(__file__).parents[3] / "fixtures"
EXPORTS = sorted(
    path
    for folder in ("exports", "cases/platforms", "cases/exports", "faults")
    for path in (FIXTURES / folder).iterdir()
    if path.suffix in (".json", ".jsonl", ".ndjson", ".mongo", ".csv")
)
FIELDS = """id author author_name title course document anchor thread parent topic channel role
    created_at labels tags prediction model lang location file source_document anything""".split()


def canaries():
    """Words that occur nowhere else, each once."""
    return (f"qzx{''.join(chr(97 + int(digit)) for digit in str(n))}" for n in count())


def planted(value, words):
    """A canary in each string, but for those that decide how a record is read."""
    if isinstance(value, dict):
        unknown = {"x": next(words)} if "id" in value else {}
        return {key: planted(item, words) for key, item in value.items()} | unknown
    if isinstance(value, list):
        return [planted(item, words) for item in value]
    is_free = (
        isinstance(value, str) and " " in value and not re.match(r"[\d{\[]|\w{3} \w{3} \d", value)
    )
    return f"{value} {next(words)}? #lost" if is_free else value


def with_canaries(path, folder):
    text, words, copy = path.read_text("utf-8-sig"), canaries(), folder / path.name
    if path.suffix == ".csv":
        header, *rows = csv.reader(io.StringIO(text, newline=""))
        with copy.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *planted(rows, words)])
    else:
        documents = [text] if path.suffix == ".json" else text.splitlines()
        copy.write_text("\n".join(json.dumps(planted(json.loads(d), words)) for d in documents))
    return copy


def all_output(report):
    files = "".join(path.read_text("utf-8") for path in report.figures)
    return (everything_in(report) + files + str(report.describe().parts[:3])).lower()


def test_no_export_puts_a_canary_on_the_default_page(tmp_path):
    checked = 0
    for path in EXPORTS:
        try:
            report = emojikit.report(with_canaries(path, tmp_path))
        except (json.JSONDecodeError, emojikit.EmojikitError):  # some are broken on purpose
            continue
        assert "qzx" not in all_output(report), path.name
        checked += 1
    assert checked >= 50


@pytest.mark.parametrize("form", ["{}", "{}42", "I am ill, says {}", "/{}[1]/p[2]", "#{}"])
def test_no_field_of_a_plain_record_puts_one_there(tmp_path, form):
    words = canaries()
    posts = [
        post(f"{next(words)} #{next(words)} #lost", **{field: form.format(next(words))})
        for field in FIELDS
        for _ in range(3)
    ]
    posts += [post("#lost", probabilities={next(words): 1}, model=next(words), anchor=None)]
    assert "qzx" not in all_output(emojikit.report(posts, figures=tmp_path))


def test_a_threads_title_in_the_place_of_its_document_is_no_name_of_a_place():
    posts = [post("#lost", document="My mother is ill", thread="7") for _ in range(4)]
    posts += [post("#lost", document="Week 3") for _ in range(2)]
    page = everything_in(emojikit.report(posts))
    assert ("mother" in page, "Week 3" in page) == (False, True)


def test_a_text_in_a_field_called_document_stays_off_the_page(fixtures):
    assert "never end" not in everything_in(emojikit.report(fixtures / "cases/exports/ed.json"))
    report = emojikit.report([{"document": "why aardvarks?"}], text_field="document")
    assert "aardvarks" not in everything_in(report)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("/d/3fa85f64-5717-4562-b3fc-2c963f66afa6", "/d/3fa85f64-5717-4562-b3fc-2c963f66afa6"),
        ("/mod/forum/discuss.php?d=40417#p40417", "/mod/forum/discuss.php?d=40417#p40417"),
        ("/t/my-mother-is-ill/7/2", "/t/-/7/2"),
        ("/r/bio/comments/abc123/my_mother/", "/r/bio/comments/abc123/-/"),
        ("/questions/7/mother-is-ill", None),
        ("/u/sunshine/8", None),
    ],
)
def test_a_link_is_kept_unless_it_holds_a_title_or_a_name(url, shown):
    asked = post("#lost", title="My mother is ill", author="40417", url=f"https://f.example{url}")
    report = emojikit.report([asked, post("#i-think", author="sunshine")])
    assert [*report.waiting["url"]] == [shown and f"https://f.example{shown}"]


@pytest.mark.parametrize("export", ["course-moodle.csv", "course-canvas.json", "quotes.jsonl"])
def test_quotes_come_on_request_without_the_exports_names_and_numbers(fixtures, export):
    path = fixtures / "faults" / export
    assert not text_of(emojikit.report(path), "blockquote")
    page = everything_in(emojikit.report(path, examples=3))
    assert re.search(r"salty side|find me at", page)
    assert not re.search(
        r"Summer|Destiny|Precious|Rivers|Autumn|An Do|900123|5309|Baker|5678", page
    )


def test_a_class_list_adds_names(tmp_path):
    (tmp_path / "class.csv").write_text("First name,Last name,Role\nQwynn,Vextra,Student\n")
    report = emojikit.report(
        [post("My name, Qwynn #lost")], examples=1, names=tmp_path / "class.csv"
    )
    assert [*report.waiting["text"]] == ["My name, [name] #lost"]


def test_a_page_with_quotes_says_so_first_and_is_its_owners_alone(tmp_path):
    posts, page = [post("aardvarks #lost")], tmp_path / "page.html"
    plain = emojikit.report(posts, output=page)
    assert "--examples 3" in text_of(plain, "#basis")[0]
    assert "--examples 3" in plain.describe().sentences()[-1]
    page.chmod(0o644)
    quoting = emojikit.report(posts, examples=1, output=page, figures=tmp_path / "figures")
    assert text_of(quoting, "body > :first-child")[0].startswith("This page holds students' posts")
    assert {path.stat().st_mode & 0o077 for path in (page, *quoting.figures)} == {0}


def test_private_posts_are_neither_quoted_nor_counted():
    posts = [post("public #lost"), post("secret #lost", staff_only=True)]
    report = emojikit.report([*posts, post("secret #lost", private=True)], examples=3)
    assert "secret" not in everything_in(report)
    assert "1 post by 1 student" in report.html
    assert "2 private" in report.html
