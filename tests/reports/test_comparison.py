import shutil
from xml.etree import ElementTree

import pytest
import yaml

import emojikit
from tests.embeddings.synthetic import EMOJI, ONE_SIZE, TOPIC_OF, WORDS, make_posts
from tests.reports.pages import everything_in, finding, saved, script_data, table, text_of


def test_the_planted_difference_leads_and_use_is_kept_apart(comparison_report):
    assert comparison_report.headline == (
        "1 of the 32 emoji tested differs in meaning between us and 日本"
    )
    assert finding(comparison_report, "differ").endswith(": 💀.")
    assert "Used more in us: 🍕" in text_of(comparison_report, "#differ .note")[0]


def test_the_funnel_is_told_in_its_own_numbers(comparison_report):
    assert finding(comparison_report, "data-used") == (
        "Filtering kept 30 of 40 posts (75%). The largest loss was 10, dropped as reposts."
    )
    assert "settings were: reposts dropped." in " ".join(text_of(comparison_report, "#methods p"))


def test_corpora_filtered_without_a_country_each_have_their_own_funnel(sides, tmp_path):
    posts = [{"text": "the weather is lovely today", "country": "GH"}] * 3
    posts += [{"text": "今日はいい天気ですね", "country": "JP"}, {"text": "おはようございます"}]
    funnels = {"en": tmp_path / "us.funnel.json", "ja": tmp_path / "日本.funnel.json"}
    for lang, path in funnels.items():
        list(emojikit.filter(posts, lang=lang, funnel=path))

    page = emojikit.report(
        emojikit.compare(sides, funnel=[*funnels.values()], output=tmp_path / "c")
    )

    assert finding(page, "data-used") == "Filtering kept from 2 posts (日本) to 3 (us)."
    assert "3 of 5 posts (us) and 2 of 5 posts (日本)" in " ".join(text_of(page, "#methods p"))


def test_each_figure_is_an_svg_with_its_csv(comparison_report):
    drawings = [path for path in comparison_report.figures if path.suffix == ".svg"]
    names = {path.name.split("_")[0].removesuffix(".svg") for path in drawings}
    assert {"fig1", "fig2", "fig3", "fig4", "fig5", "fig6", "funnel", "learning"} <= names
    for path in drawings:
        assert ElementTree.parse(path).getroot().tag == "{http://www.w3.org/2000/svg}svg"
        assert path.with_suffix(".csv").exists()
    words = {*ElementTree.parse(saved(comparison_report, "fig1_use.svg")).getroot().itertext()}
    assert "日本" in words


def test_a_figure_shows_the_artifacts_numbers(comparison, comparison_report):
    truth = {row["category"]: row for row in comparison.table("fig4_categories")}
    rows = table(comparison_report, "fig4_categories_1_us-日本.csv")
    for column in "agreement", "low", "high", "ceiling":
        assert {r["category"]: float(r[column]) for r in rows} == {
            name: row[column] for name, row in truth.items()
        }
    worst = min(truth, key=lambda name: truth[name]["agreement"])
    said = f"least on {worst} ({truth[worst]['agreement']:.2f}, where the ceiling is"
    assert said in finding(comparison_report, "categories")


def test_a_star_marks_the_categories_that_differ(comparison_report, project, tmp_path):
    # With some words of every topic, a category puts all the emoji in an order.
    topics, lexicon = list(WORDS.values()), tmp_path / "graded.yaml"
    lists = {f"c{i}": [w for n in range(8) for w in topics[(i + n) % 8][:n]] for i in range(8)}
    lexicon.write_text(yaml.safe_dump(lists))
    swapped = dict.fromkeys(EMOJI["Anger"], "Death") | dict.fromkeys(EMOJI["Death"], "Anger")
    sides = [
        project(name, make_posts(ONE_SIZE, seed, moved=moved), lexicon=lexicon)
        for name, seed, moved in (("before", 1, {}), ("after", 3, swapped))
    ]
    report = emojikit.report(emojikit.compare(sides, output=tmp_path / "s"))
    assert {f"{name} *" for name in lists} <= {*text_of(report, "#categories text")}
    assert "Work" in text_of(comparison_report, "#categories text")


def test_emoji_that_differ_in_colour_alone_are_named(project, tmp_path):
    hearts = dict.fromkeys(["💙", "💜", "🐳"], "Sad")
    posts = make_posts(3000, moved=hearts, rarer=TOPIC_OF)
    study = emojikit.compare([project(n, posts) for n in ("one", "two")], output=tmp_path / "s")
    assert {"💙 blue", "💜 purple", "🐳"} <= {*text_of(emojikit.report(study), "#use text")}


def test_the_methods_come_from_the_run(comparison_report):
    [methods] = text_of(comparison_report, "#methods-text")
    for fact in "56,000 posts", "runs: 1", "topics", "262,144 tokens", "subsampling: 0.001":
        assert fact in methods
    assert "confounded with language" in methods
    assert "built-in" not in methods
    assert "with skin tones folded" in methods
    assert saved(comparison_report, "methods.txt").read_text("utf-8").strip() == methods


def test_no_author_and_no_folder_is_in_the_page(comparison, comparison_report):
    assert "writer-" not in everything_in(comparison_report)
    assert str(comparison.path.parent) not in everything_in(comparison_report)


def test_the_same_artifact_gives_the_same_bytes(comparison, comparison_report, cli, tmp_path):
    assert cli("report", comparison.path).stdout == comparison_report.html
    cli("report", comparison.path, "--figures", tmp_path / "again")
    for path in comparison_report.figures:
        assert (tmp_path / "again" / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("posts", [300, 3000])
def test_too_little_data_is_said_so(project, tmp_path, posts):
    small = [project(f"{name}{posts}", make_posts(posts, seed)) for seed, name in enumerate("ab")]
    report = emojikit.report(emojikit.compare(small, output=tmp_path / "small"))
    assert report.headline.startswith("Too little data")
    assert "more, about" in text_of(report, "#differ .note")[0]
    assert "Noise ceiling" not in report.html
    assert not {"nan", "None"} & {*" ".join(text_of(report, "main")).split()}


def test_a_new_emoji_is_new_and_one_that_was_not_chosen_is_absent(project, tmp_path):
    old = project("old", make_posts(3000, created_at="2019-12-31"))
    later = make_posts(3000, 1, moved={"🫠": "Sad", "🦑": "Ingest"}, created_at="2024-06-01")
    report = emojikit.report(emojikit.compare([old, project("now", later)], output=tmp_path / "s"))
    assert "New since old: 🫠. Absent from old: 🦑." in text_of(report, "#differ .note")[0]
    new = {each["emoji"]: each["newSince"] for each in script_data(report)["emoji"]}
    assert (new["🫠"], new["🦑"]) == (["old"], [])
    assert "31 December 2019" in text_of(report, "#methods-text")[0]


def test_groups_and_a_chosen_pair(sides, tmp_path):
    copy = shutil.copytree(sides[0].path, tmp_path / "uk.liwc")
    groups = {"West": ["us", "uk"], "East": ["日本"]}
    study = emojikit.compare([*sides, copy], group=groups, resamples=50, output=tmp_path / "s")
    report = emojikit.report(study, pair=["East,West"])
    assert report.headline.startswith("On what emoji mean, West and East agree")
    assert "do not clearly agree better" not in report.html  # uk is a copy of us
    assert "West and East (pooled)" in finding(report, "categories")
    with pytest.raises(emojikit.UsageError, match="was not compared"):
        emojikit.report(study, pair=["us,fr"])


def test_an_artifact_without_a_page_says_what_has_one(sides, comparison, cli):
    assert "`compare`" in cli("report", sides[0].path, "-o", "x.html", exit_code=1).stderr
    refusal = cli("report", comparison.path, "--affect", "lost", "-o", "x.html", exit_code=2)
    assert "is HTML" in cli("report", comparison.path, "-o", "x.pdf", exit_code=2).stderr
    assert "--affect is for the page of a forum" in refusal.stderr
