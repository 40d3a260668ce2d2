import shutil
from xml.etree import ElementTree

import pytest
import yaml

import emojikit
from emojikit.reports.comparison.agreements import scope_label
from tests.embeddings.synthetic import EMOJI, TOPIC_OF, WORDS, make_posts
from tests.reports.pages import everything_in, finding, saved, script_data, table, text_of


def methods(report):
    return text_of(report, "#methods-text")[0]


def sections(report):
    return text_of(report, "section h2")


@pytest.fixture(scope="module")
def from_posts(tmp_path_factory):
    """Of 32 emoji, 16 have another topic in c. Group d is too small to test."""
    pairs = ("Anger", "Death"), ("Sad", "Work"), ("Death", "Anger"), ("Work", "Sad")
    moved = {emoji: new for old, new in pairs for emoji in EMOJI[old]}
    posts = [
        *make_posts(2000, 1, site="a"),
        *make_posts(2000, 2, site="b"),
        *make_posts(2000, 3, moved=moved, site="c"),
        *make_posts(20, 4, site="d"),
    ]
    comparison = emojikit.compare(posts, by="site", adjust_for="length", workers=1)
    folder = tmp_path_factory.mktemp("figures")
    return comparison, emojikit.report(comparison, pair=["a,c", "a,b", "a,d"], figures=folder)


def test_a_page_from_posts_leads_with_the_findings_and_has_none_of_the_papers_figures(from_posts):
    comparison, report = from_posts
    across = comparison.across_groups

    assert report.headline == (
        f"{across.differs.sum()} of the 32 emoji tested differ in meaning among a, b and c"
    )
    assert sections(report)[:3] == [
        "All groups",
        "Emoji that differ in meaning",
        "What could have been found",
    ]
    assert not [title for title in sections(report) if title.startswith("Figure")]
    assert "length" in text_of(report, "#balance td")
    assert not {"nan", "None"} & {*" ".join(text_of(report, "td, text")).split()}


def test_how_to_read_a_figure_is_said_only_where_there_is_one(from_posts):
    _, report = from_posts

    assert len(text_of(report, "#differ figure")) == 3
    assert len(text_of(report, "#differ .how")) == 1
    assert text_of(report, '#differ [data-view="a and c"] .how')


def test_every_emoji_that_differs_is_listed_with_its_interval_and_words(from_posts):
    comparison, report = from_posts
    differing = comparison.emoji.query("a == 'a' and b == 'c' and differs == True")
    first = differing.iloc[0]

    listed = text_of(report, "#differ figure:not([hidden]) tr")[1:]

    assert len(listed) == len(differing) > 12
    assert f"{first.effect:.2f} ({first.effect_low:.2f} to {first.effect_high:.2f})" in listed[0]
    assert first.words_b[0] in listed[0]
    [csv] = [path.name for path in report.figures if path.match("most_different_*_a-c.csv")]
    assert len(table(report, csv)) == 32
    entry = next(each for each in script_data(report)["emoji"] if each["emoji"] == first.emoji)
    assert sorted(entry["differs"]) == ["a and c", "b and c"]


def test_no_difference_is_not_mistaken_for_too_few_posts(from_posts):
    _, report = from_posts

    _, alike, small = text_of(report, "#differ figcaption")
    _, found_from, nothing = text_of(report, "#detectable figcaption")

    assert alike == "None of the 32 emoji tested was found to differ in meaning between a and b."
    assert "would have been found" in found_from
    assert "None of" not in small
    assert "were not tested" in nothing


def test_the_methods_of_posts_cite_the_test_and_say_that_it_is_not_the_papers(from_posts):
    comparison, report = from_posts

    assert all(step in methods(report) for step in comparison.json("summary")["method"]["steps"])
    assert "Shah and Peters" in methods(report)
    assert "None of these steps on the posts is part of the method of Guntuku" in methods(report)
    assert "word2vec" not in methods(report)


def test_the_main_chart_is_the_emoji_that_differ(from_posts):
    assert next(iter(from_posts[0].charts())) == "most_different"


def test_with_projections_and_posts_the_planted_difference_leads(comparison_report):
    assert comparison_report.headline.endswith("in meaning between us and 日本")
    assert "💀" in finding(comparison_report, "differ")
    assert "Used more in us: 🍕." in finding(comparison_report, "used-more")
    assert "Figure 4 · What emoji are associated with" in sections(comparison_report)


def test_the_funnel_is_told_in_its_own_numbers(comparison_report):
    assert finding(comparison_report, "data-used") == (
        "Filtering kept 30 of 40 posts (75%). The largest loss was 10, dropped as reposts."
    )
    assert "settings were: reposts dropped." in methods(comparison_report)


def test_corpora_filtered_without_a_country_each_have_their_own_funnel(tmp_path, write_posts):
    posts = [{"text": "the weather is lovely today 😀", "country": "GH"}] * 3
    posts += [{"text": "今日はいい天気ですね😀", "country": "JP"}, {"text": "おはようございます"}]
    funnels = {"en": tmp_path / "us.funnel.json", "ja": tmp_path / "日本.funnel.json"}
    files = [
        write_posts(
            emojikit.filter(posts, lang=lang, funnel=path),
            path.name.replace("funnel.json", "jsonl"),
        )
        for lang, path in funnels.items()
    ]

    page = emojikit.report(emojikit.compare(files, funnel=[*funnels.values()]))

    assert finding(page, "data-used") == "Filtering kept from 2 posts (日本) to 3 (us)."
    assert "3 of 5 posts (us) and 2 of 5 posts (日本)" in methods(page)


def test_each_figure_is_an_svg_with_its_csv(comparison_report):
    drawings = [path for path in comparison_report.figures if path.suffix == ".svg"]
    names = {path.name.split("_")[0].removesuffix(".svg") for path in drawings}
    assert {"most", "used", "fig1", "fig3", "fig4", "fig5", "funnel", "learning"} <= names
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
    drawn = text_of(comparison_report, "#categories .wide text")
    assert all(f"{row['agreement']:.2f}" in drawn for row in truth.values())
    assert "of the 8 categories tested" in finding(comparison_report, "categories")
    assert "in association" in finding(comparison_report, "categories")


def test_emoji_that_differ_in_colour_alone_are_named():
    hearts = dict.fromkeys(["💙", "💜", "🐳"], "Sad")
    posts = [p for s in (0, 1) for p in make_posts(300, s, moved=hearts, rarer=TOPIC_OF, site=s)]
    report = emojikit.report(emojikit.compare(posts, by="site", workers=1))
    assert {"💙 blue", "💜 purple", "🐳"} <= {*text_of(report, "#use text")}


def test_the_methods_come_from_the_run(comparison_report):
    said = methods(comparison_report)
    facts = "140,000 tokens", "full corpus: 1", "graded", "65,536 tokens", "posts with emoji", "Rao"
    assert [fact for fact in facts if fact not in said] == []
    assert "confounded with language" in said
    assert "built-in" not in said
    assert "with skin tones folded" in said
    assert "These parts are not that paper's: the equal samples" in said
    assert saved(comparison_report, "methods.txt").read_text("utf-8").startswith(said)


def test_the_methods_give_the_downsampling_of_the_samples_that_were_compared(comparison, tmp_path):
    large = shutil.copytree(comparison.path, tmp_path / "large")
    manifest = (large / "manifest.json").read_text("utf-8")
    (large / "manifest.json").write_text(
        manifest.replace('"sample": 0.001', '"sample": 0.0002'), "utf-8"
    )

    said = methods(emojikit.report(large))

    assert "0.001 in the equal samples, and in the full corpora 0.0002" in said


def test_what_was_missing_or_untested_is_said_and_not_counted(project, tmp_path):
    (lexicon := tmp_path / "lists.yaml").write_text(yaml.safe_dump({**WORDS, "Pets": ["cat"]}))
    small = [
        project(name, make_posts(2000, seed), lexicon=lexicon, lang="fi")
        for seed, name in enumerate("ab")
    ]

    report = emojikit.report(emojikit.compare(small, equal_sizes=False, resamples=50))

    [note] = text_of(report, "#categories .note")
    assert "No category could be tested" in note
    assert "a lacks 1 category: Pets" in note
    assert "none of the emotion words" in finding(report, "emotions")
    assert "Of the categories, 8 were compared." in methods(report)
    assert "Ekman" not in methods(report)
    assert "95% interval" in report.headline


def test_no_author_and_no_folder_is_in_the_page(comparison, comparison_report):
    assert "writer-" not in everything_in(comparison_report)
    assert str(comparison.path.parent) not in everything_in(comparison_report)


@pytest.mark.parametrize(("authors", "is_shown"), [(1, False), (50, True), (None, False)])
def test_no_one_authors_signature_is_a_neighbour(
    project, posts_by_side, sides, graded, authors, is_shown
):
    signed = [dict(post) for post in posts_by_side["us"]]
    for number, post in enumerate(signed):
        if "🍕" in post["tokens"]:
            post.update(tokens=[*post["tokens"], "zblorg", "🦑", "zblorg"])
            post["author"] = f"a{number % (authors or 1)}"
        if not authors:
            del post["author"]
    both = project("signed", signed, {"ladder": False}, lexicon=graded), sides[1]

    page = everything_in(emojikit.report(emojikit.compare(both, resamples=0)))

    assert ("zblorg" in page) == is_shown
    assert "hungry" in page


def test_the_same_artifact_gives_the_same_bytes(comparison, comparison_report, cli, tmp_path):
    assert (
        cli("report", comparison.path, "--figures", "again", "-o", "-").stdout
        == comparison_report.html
    )
    for path in comparison_report.figures:
        assert (tmp_path / "again" / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("posts", [300, 3000])
def test_the_noise_of_small_corpora_is_no_finding(project, posts):
    small = [project(name, make_posts(posts, seed)) for seed, name in enumerate("ab")]

    report = emojikit.report(emojikit.compare(small, resamples=50))

    assert report.headline.startswith("Too little data")
    assert "needs about 13,200" in text_of(report, "#overview .note")[0]
    assert "--posts" in text_of(report, "#differ")[0]
    assert not text_of(report, "#similarity svg, #categories svg, #profiles svg, #emotions svg")
    assert "agree most" not in " ".join(text_of(report, "#categories, #profiles"))
    assert not [
        line
        for e in script_data(report)["emoji"]
        for line in e["corpora"].values()
        if line["cells"]
    ]


def test_a_new_emoji_is_new_and_one_that_was_not_chosen_is_absent(project):
    old = project("old", make_posts(3000, created_at="2019-12-31"))
    later = make_posts(3000, 1, moved={"🫠": "Sad", "🦑": "Ingest"}, created_at="2024-06-01")
    report = emojikit.report(emojikit.compare([old, project("now", later)], resamples=0))
    assert "New since old: 🫠. Absent from old: 🦑." in text_of(report, "#differ .note")[0]
    new = {each["emoji"]: each["newSince"] for each in script_data(report)["emoji"]}
    assert (new["🫠"], new["🦑"]) == (["old"], [])
    assert "31 December 2019" in methods(report)


def test_groups_and_a_chosen_pair(sides, tmp_path):
    copy = shutil.copytree(sides[0].path, tmp_path / "uk.liwc")
    groups = {"West": ["us", "uk"], "East": ["日本"]}
    study = emojikit.compare([*sides, copy], group=groups, resamples=50)
    report = emojikit.report(study, pair=["East,West"])
    assert report.headline.startswith("On what emoji are associated with, West and East agree")
    assert "95% interval" in report.headline
    assert "West and East (pooled)" in finding(report, "categories")
    with pytest.raises(emojikit.UsageError, match="was not compared"):
        emojikit.report(study, pair=["us,fr"])


def test_one_measured_pair_does_not_speak_for_its_groups(sides, project, graded):
    small = project("small", make_posts(3000, 3), lexicon=graded)
    groups = {"West": ["us"], "East": ["日本", "small"]}

    comparison = emojikit.compare([*sides, small], group=groups, resamples=50)

    headline = emojikit.report(comparison).headline
    assert headline.startswith("On what emoji are associated with, us and 日本 agree")
    assert "Across West and East (1 of 2 pairs)" in map(scope_label, comparison.table("pair_means"))


def test_a_comparison_of_format_1_is_told_as_it_was_made(format_1):
    report = emojikit.report(format_1 / "us-gb")

    assert report.headline.endswith("in meaning between us and gb")
    assert "mixed pairs" in methods(report)
    assert "take the trained models as given" in methods(report)
    assert "posts with emoji" not in methods(report)


def test_an_artifact_without_a_page_says_what_has_one(sides, comparison):
    with pytest.raises(emojikit.EmojikitError, match="`compare`"):
        emojikit.report(sides[0])
    with pytest.raises(emojikit.UsageError, match="is HTML"):
        emojikit.report(comparison, output="x.pdf")
    with pytest.raises(emojikit.UsageError, match="--affect is for"):
        emojikit.report(comparison, affect="lost")
