"""The demo runs both studies, and what was planted in its sample comes out."""

import json
import subprocess
import sys

import pytest
import yaml

import emojikit
from emojikit.pipeline.demo.forum import INTERCHANGEABLE_TAGS
from emojikit.runtime.artifacts import Artifact


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    result = subprocess.run(
        [sys.executable, "-m", "emojikit", "demo"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return folder / "emojikit-demo", result.stderr


def rows(demo, a, b):
    table = Artifact.open(demo[0] / "east-west").table("emoji")
    return {row["emoji"]: row for row in table if (row["a"], row["b"]) == (a, b)}


def test_it_prints_its_commands_and_ends_with_its_pages(demo):
    folder, printed = demo
    for (
        command
    ) in "filter train-w2v liwc-project compare profile train-classifier cluster predict".split():
        assert f"$ emojikit {command} " in printed
    assert "synthetic" in printed
    pages = printed.partition("Open these pages in a browser:")[2].split()
    assert {"emojikit-demo/east-west.html", "emojikit-demo/dashboard.html"} < set(pages)
    assert all((folder.parent / page).stat().st_size > 10_000 for page in pages)


def test_its_dashboard_is_the_teams_own_and_leads_with_the_planted_trouble(demo):
    page = (demo[0] / "dashboard.html").read_text("utf-8")
    assert "Nernst equation" in page.partition("<h1>")[2].partition("</h1>")[0]
    assert "the wrong sign" in page


@pytest.mark.parametrize(
    ("a", "b", "planted"), [("us", "ca", {"💀"}), ("uk", "ca", {"🐐"}), ("us", "uk", {"💀", "🐐"})]
)
def test_planted_meanings_are_found_and_little_else(demo, a, b, planted):
    flagged = [emoji for emoji, row in rows(demo, a, b).items() if row["differs"]]
    assert set(flagged[: len(planted)]) == planted
    assert len(flagged) <= len(planted) + 1


def test_each_side_leans_to_its_planted_category(demo):
    skull, smile = rows(demo, "us", "uk")["💀"], rows(demo, "us", "cn")["🙂"]
    assert "Joy" in skull["leans_a"]
    assert "Death" in skull["leans_b"]
    assert "Anger" in smile["leans_b"]


def test_between_languages_nothing_is_tested_without_an_encoder(demo):
    between = rows(demo, "us", "cn")
    assert {row["q"] for row in between.values()} == {None}
    assert {"🙂", "🙏", "💀"} <= set(sorted(between, key=lambda e: -between[e]["divergence"])[:6])


def test_planted_use_is_not_taken_for_meaning(demo):
    coffee = rows(demo, "us", "uk")["☕"]
    assert (coffee["used_more_by"], coffee["differs"]) == ("uk", False)


def test_interchangeable_hashtags_are_grouped(demo):
    groups = [
        frozenset(labels)
        for labels in yaml.safe_load((demo[0] / "groups.yaml").read_bytes())["groups"].values()
    ]
    assert {group for group in groups if len(group) > 1} == set(
        map(frozenset, INTERCHANGEABLE_TAGS)
    )
    assert len(json.loads((demo[0] / "grouped/metrics.json").read_bytes())["test"]["labels"]) == 8


def test_an_edited_groups_file_is_kept_and_used(demo):
    groups = demo[0] / "groups.yaml"
    edited = groups.read_text().replace("'#question+#just-curious':", "asking:", 1)
    groups.write_text(edited)

    verdicts = emojikit.run(demo[0] / "study.yaml")

    assert [job.outputs[0].name for job, stale in verdicts if stale] == [
        "grouped",
        "predicted.jsonl",
        "tags.html",
    ]
    assert groups.read_text() == edited
    assert b'"prediction":"asking"' in (demo[0] / "predicted.jsonl").read_bytes()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(emojikit.EmojikitError, match="holds other files"):
        emojikit.demo(output=tmp_path)
