import json

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.runtime.artifacts import Artifact
from emojikit.text.tokenizer import Tokenizer
from tests.embeddings.synthetic import EMOJI, WORDS, make_posts

GROUPS = {"West": ["us", "uk"], "East": ["jp"]}


@pytest.fixture(scope="module")
def comparison(countries, tmp_path_factory):
    output = tmp_path_factory.mktemp("comparison") / "out"
    return emojikit.compare(countries.values(), group=GROUPS, output=output)


@pytest.fixture(scope="module")
def small(project):
    return project("small", make_posts(2000))


def rows_of(comparison, table, a, b):
    return [row for row in comparison.table(table) if (row["a"], row["b"]) == (a, b)]


def test_corpora_of_one_population_agree_up_to_the_ceiling_whatever_their_sizes(comparison):
    assert not any(
        row["differs"] or row["used_more_by"] for row in rows_of(comparison, "emoji", "us", "uk")
    )
    [similarity] = rows_of(comparison, "fig3_similarity", "us", "uk")
    assert similarity["share_of_ceiling"] == pytest.approx(1, abs=0.02)
    assert similarity["sample_tokens"] == 2**17


@pytest.mark.parametrize("pair", [("us", "jp"), ("West", "East")])
def test_meaning_use_and_absence_are_told_apart(comparison, pair):
    rows = rows_of(comparison, "emoji", *pair)
    by_emoji = {row["emoji"]: row for row in rows}

    assert [row["emoji"] for row in rows if row["differs"]] == [rows[0]["emoji"]] == ["💀"]
    assert (rows[0]["leans_a"][0], rows[0]["leans_b"][0]) == ("Death", "Money")
    assert len(set(rows[0]["words_a"]) & set(WORDS["Death"])) >= 3
    assert len(set(rows[0]["words_b"]) & set(WORDS["Money"])) >= 3
    assert (by_emoji["🍕"]["used_more_by"], by_emoji["🍕"]["differs"]) == (pair[0], False)
    assert [by_emoji["🦑"][key] for key in ("status", "count_a", "q")] == ["absent from a", 0, None]
    assert {row["pooled"] for row in rows} == {pair[0] == "West"}


def test_every_agreement_has_an_interval_and_a_ceiling(comparison):
    tables = [
        "pairs",
        "pair_means",
        "fig3_similarity",
        "fig4_categories",
        "fig6_axes",
        "fig6_means",
    ]
    for table in [*tables, "learning_curve", "emoji"]:
        rows = [row for row in comparison.table(table) if row["agreement"] is not None]
        assert rows
        assert all(row["low"] <= row["high"] and row["ceiling"] is not None for row in rows)


@pytest.fixture(scope="module")
def exported(comparison, tmp_path_factory):
    folder = tmp_path_factory.mktemp("csv")
    emojikit.export(comparison, output=folder)
    return folder


def assert_same_agreement(stored, statistic, full, samples):
    """`full` correlates us and jp, and `samples` their two samples each."""
    assert stored[statistic] == pytest.approx(full[0, 1], abs=1e-5)
    assert stored.agreement == pytest.approx(samples[:2, 2:].mean(), abs=1e-5)
    assert stored.ceiling == pytest.approx((samples[0, 1] * samples[2, 3]) ** 0.5, abs=1e-5)


def test_a_categorys_agreement_can_be_computed_again_from_the_exported_scores(exported):
    scores = pd.read_csv(exported / "scores.csv").query("axis == 'Death' and corpus != 'uk'")
    stored = pd.read_csv(exported / "fig4_categories.csv").set_index(["category", "a", "b"])

    wide = scores.pivot(index="emoji", columns="corpus", values=["score", "sample_0", "sample_1"])
    samples = wide[[(f"sample_{half}", corpus) for corpus in ("us", "jp") for half in (0, 1)]]

    correlations = (table.corr("spearman").to_numpy() for table in (wide.score, samples))
    assert_same_agreement(stored.loc["Death", "us", "jp"], "spearman", *correlations)


def test_agreement_on_similarity_can_be_computed_again_from_the_exported_matrices(exported):
    stored = pd.read_csv(exported / "fig3_similarity.csv").set_index(["a", "b"])

    def correlations(folder, names):
        matrices = [pd.read_csv(exported / folder / f"{n}.csv", index_col="emoji") for n in names]
        assert all(list(matrix.index) == list(matrix.columns) for matrix in matrices)
        assert matrices[0].loc["😡"].drop("😡").idxmax() in EMOJI["Anger"]
        return np.corrcoef([squareform(matrix, checks=False) for matrix in matrices])

    full = correlations("similarity", ["us", "jp"])
    samples = correlations("sample_similarity", ["us-0", "us-1", "jp-0", "jp-1"])
    assert_same_agreement(stored.loc["us", "jp"], "pearson", full, samples)


def test_a_groups_corpora_agree_more_with_each_other_than_with_another_groups(comparison):
    pairs = {(r["a"], r["b"]): r["agreement"] for r in comparison.table("fig3_similarity")}
    cross = (pairs["us", "jp"] + pairs["uk", "jp"]) / 2

    [row] = [row for row in comparison.table("group_gaps") if row["measure"] == "similarity"]

    assert (row["a"], row["b"], row["sample_tokens"]) == ("West", "East", 2**17)
    assert row["gap"] == pytest.approx(pairs["us", "uk"] - cross, abs=1e-6)
    assert row["low"] < row["gap"] < row["high"]


@pytest.mark.parametrize("order", [1, -1])
def test_an_emoji_is_new_only_if_it_was_released_after_a_corpus_ended(
    cli, project, tmp_path, order
):
    # 🦑 came out in 2016, 🥺 in 2018 and 🫠 in September 2021.
    moved = dict.fromkeys("🦑🥺🫠", "Sad")
    days = ["2017-01-01T00:00:00Z", "2019-12-31T10:00:00Z"]
    old = project("old", [post for day in days for post in make_posts(1500, created_at=day)])
    new = project("new", make_posts(3000, 1, moved=moved, created_at="2024-01-01T00:00:00Z"))

    result = cli("compare", *[old.path, new.path][::order], "-o", "out")

    comparison, side = Artifact.open(tmp_path / "out"), "ab"[order < 0]
    rows = {row["emoji"]: (row["status"], row["used_more_by"]) for row in comparison.table("emoji")}
    assert rows["🦑"] == rows["🥺"] == (f"absent from {side}", "new")
    assert rows["🫠"] == (f"new since {side}", None)
    assert comparison.json("summary")["pairs"][0][f"new_since_{side}"] == ["🫠"]
    assert "New since old, which ends on 2019-12-31: 🫠" in result.stderr


def test_a_groups_use_is_the_mean_of_its_corporas_shares(comparison):
    percent = pd.DataFrame(comparison.table("fig1_use")).pivot(
        index="emoji", columns="corpus", values="percent"
    )

    assert percent.West.tolist() == pytest.approx(((percent.us + percent.uk) / 2).tolist())
    assert percent.sum().tolist() == pytest.approx([100] * 5)


def test_the_highest_shared_rung_is_used_and_the_curve_has_all(countries, tmp_path):
    result = emojikit.compare([countries["uk"], countries["jp"]], output=tmp_path / "out")

    assert result.json("summary")["sample_tokens"] == 2**18
    assert {row["sample_tokens"] for row in result.table("learning_curve")} == {2**17, 2**18}


def test_too_little_data_is_said_with_what_it_would_take(cli, countries, small, project, tmp_path):
    result = cli("compare", countries["us"].path, countries["jp"].path, small.path, "-o", "out")

    rows = [json.loads(line) for line in (tmp_path / "out/emoji.jsonl").read_bytes().splitlines()]
    untested = [row for row in rows if (row["a"], row["b"]) == ("us", "small")]
    assert all(row["q"] is None and row["agreement"] is not None for row in untested)
    assert any(row["differs"] for row in rows if (row["a"], row["b"]) == ("us", "jp"))
    assert "Too little data" in result.stderr
    assert "emoji differ in meaning, most of all 💀" in result.stderr
    assert f"small has 20,000 tokens and needs {2**18 - 20_000:,} more" in result.stderr


def test_too_few_emoji_give_no_correlation(countries, tmp_path):
    result = emojikit.compare(
        [countries["us"], countries["uk"]], min_count=10**6, output=tmp_path / "out"
    )

    assert {row["agreement"] for row in result.table("pairs")} == {None}


def test_word2vec_files_are_described_but_not_tested(countries, tmp_path):
    projections = []
    for name in "us", "jp":
        [file] = emojikit.export(
            countries[name].path.with_suffix(".w2v"), output=tmp_path / f"{name}.bin"
        )
        projections.append(emojikit.liwc_project(file, lang="en", output=tmp_path / f"{name}.liwc"))

    result = emojikit.compare(projections, output=tmp_path / "out")

    [pair] = result.json("summary")["pairs"]
    assert pair["use"]["agreement"] is None
    assert pair["similarity"]["agreement"] > 0.8
    assert "is a word2vec file" in pair["untested_because"]["message"]


@pytest.mark.parametrize(
    ("setting", "fields", "training", "options"),
    [
        ("--window", {}, {"window": 2}, {}),
        ("--orthogonalize", {}, {}, {"orthogonalize": "symmetric"}),
        ("--lexicon", {}, {}, {"lexicon": None}),
        ("--skin-tones", {"tokenizer": Tokenizer(skin_tones="keep").name}, {}, {}),
    ],
)
def test_settings_that_cannot_be_compared_are_named(
    small, project, tmp_path, setting, fields, training, options
):
    other = project("other", make_posts(500, **fields), training, **options)

    with pytest.raises(EmojikitError, match=f"cannot be compared: {setting} is"):
        emojikit.compare([small, other], output=tmp_path / "out")


@pytest.mark.parametrize(
    ("names", "group", "message"),
    [
        (["us"], {}, "two projections or more"),
        (["us", "us"], {}, "two projections are called us"),
        (["us", "uk"], {"West": "us,ukk"}, "Did you mean uk"),
        (["us", "uk"], {"A": "us", "B": "us,uk"}, "names us twice"),
        (["us", "uk"], {"us": "uk"}, "name of a corpus"),
    ],
)
def test_bad_usage_is_explained(countries, tmp_path, names, group, message):
    with pytest.raises(UsageError, match=message):
        emojikit.compare([countries[name] for name in names], group=group, output=tmp_path / "out")


def test_the_same_projections_give_the_same_bytes(countries, comparison, tmp_path):
    again = emojikit.compare(countries.values(), group=GROUPS, output=tmp_path / "out")

    assert again.manifest == comparison.manifest
