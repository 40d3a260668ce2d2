"""What users stored with emojikit 0.1.0 opens, whole, and gives the same results."""

import json

import pytest

import emojikit
from emojikit.runtime.artifacts import Artifact


@pytest.fixture
def expected(format_1):
    return json.loads((format_1 / "expected.json").read_bytes())


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("name", ["us.w2v", "us.liwc", "us-gb", "affect"])
def test_every_table_of_an_artifact_is_exported_whole(format_1, tmp_path, name):
    import pandas

    emojikit.export(format_1 / name, output=tmp_path / "tables")
    artifact = Artifact.open(format_1 / name)

    for table in artifact.names(".jsonl"):
        if "/" not in table and (rows := artifact.table(table)):
            assert len(pandas.read_csv(tmp_path / f"tables/{table}.csv")) == len(rows)
    assert list((tmp_path / "tables").glob("*.csv"))


@pytest.mark.parametrize(
    ("name", "says"),
    [("us.w2v", "109 emoji"), ("us.liwc", "109 emoji"), ("us-gb", "gb"), ("affect", "0.73")],
)
def test_an_artifact_loads_as_a_result(format_1, name, says):
    assert says in emojikit.load(format_1 / name)._repr_html_()


def test_embeddings_give_the_same_neighbours_and_scores(format_1, expected, tmp_path):
    (found,) = emojikit.neighbors("💀", [format_1 / "us.w2v"], top=5)["corpora"]
    projection = emojikit.liwc_project(format_1 / "us.w2v", output=tmp_path / "us.liwc")

    assert found["words"] == expected["neighbors"]["corpora"][0]["words"]
    assert projection.array("scores") == pytest.approx(
        Artifact.open(format_1 / "us.liwc").array("scores"), abs=1e-5, nan_ok=True
    )


def test_projections_and_funnels_are_compared_as_before(format_1, tmp_path):
    old = Artifact.open(format_1 / "us-gb")
    new = emojikit.compare(
        [format_1 / "us.liwc", format_1 / "gb.liwc"],
        funnel=[format_1 / "us.funnel.json", format_1 / "gb.funnel.json"],
        resamples=200,
        output=tmp_path / "new",
    )

    def cells(artifact, table, *columns):
        return [[row[column] for column in columns] for row in artifact.table(table)]

    for table, *columns in (
        ("funnel", "country", "read", "after_language"),
        ("scores", "corpus", "emoji", "axis", "score"),
    ):
        assert cells(new, table, *columns) == cells(old, table, *columns)


def test_a_comparison_and_a_model_still_have_their_pages(format_1):
    compared = [row["emoji"] for row in lines(format_1 / "us-gb/emoji.jsonl")]
    page = emojikit.report(format_1 / "us-gb").html

    assert len(compared) > 100
    assert all(emoji in page for emoji in compared)
    assert "#lost" in emojikit.report(format_1 / "affect").html


def test_a_model_predicts_and_scores_as_before(format_1, expected):
    now = list(emojikit.predict(format_1 / "affect", format_1 / "night.jsonl"))
    before = lines(format_1 / "predicted.jsonl")
    scores = emojikit.evaluate(format_1 / "affect", resamples=50)

    assert [post["prediction"] for post in now] == [post["prediction"] for post in before]
    for new, old in zip(now, before, strict=True):
        assert new["probabilities"] == pytest.approx(old["probabilities"], abs=1e-4)
    assert scores["macro_f1"] == pytest.approx(expected["evaluate"]["macro_f1"])


def test_a_groups_file_still_merges_labels(format_1):
    scores = emojikit.evaluate(
        format_1 / "predicted.jsonl", groups=format_1 / "groups.yaml", resamples=20
    )
    assert len(scores["confusion"]["labels"]) == 4


def test_a_state_sends_what_was_waiting_and_nothing_twice(format_1, expected):
    night = emojikit.alerts(format_1 / "predicted.jsonl", state=format_1 / "course.state")
    sent = [alert["id"] for alert in night.alerts if alert["kind"] == "post"]
    assert sorted(sent) == sorted(expected["alerts_waiting"])


def test_a_studys_records_still_say_what_it_made(format_1):
    study = format_1 / "study"
    before = json.loads((study / "funnel.json").read_bytes())
    reasons = {why for _, why in emojikit.run(study / "study.yaml", dry_run=True)}
    emojikit.run(study / "study.yaml", workers=1)
    assert "not run yet" not in reasons
    assert json.loads((study / "funnel.json").read_bytes())["kept"] == before["kept"]


def test_a_shard_that_only_the_old_records_know_goes_with_its_input(format_1):
    study = format_1 / "study"
    (study / "in/b.jsonl").unlink()
    emojikit.run(study / "study.yaml", workers=1)
    assert [path.name for path in study.glob("*/*.zst")] == ["a.jsonl.zst"] * 2
