from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.cultures.agreement.estimates import Correlations
from emojikit.text.tokenizer import Tokenizer
from tests.cultures.conftest import CHANGED
from tests.embeddings.synthetic import EMOJI, ONE_SIZE, WORDS, make_posts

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
    assert not any(row["used_more_by"] for row in rows_of(comparison, "emoji", "us", "uk"))
    assert not any(row["differs"] for row in rows_of(comparison, "fig4_categories", "us", "uk"))
    [similarity] = rows_of(comparison, "fig3_similarity", "us", "uk")
    assert similarity["share_of_ceiling"] == pytest.approx(1, abs=0.02)
    assert similarity["sample_tokens"] == 2**16


@pytest.mark.parametrize("pair", [("us", "jp"), ("West", "East")])
def test_divergence_use_and_absence_are_told_apart(comparison, pair):
    rows = rows_of(comparison, "emoji", *pair)
    by_emoji = {row["emoji"]: row for row in rows}

    assert rows[0]["emoji"] == "💀"
    assert rows[0]["divergence"] > 2 * rows[1]["divergence"]
    assert {row["q"] for row in rows} == {None}
    assert (rows[0]["leans_a"][0], rows[0]["leans_b"][0]) == ("Death", "Money")
    assert len(set(rows[0]["words_a"]) & set(WORDS["Death"])) >= 3
    assert len(set(rows[0]["words_b"]) & set(WORDS["Money"])) >= 3
    assert by_emoji["🍕"]["used_more_by"] == pair[0]
    assert by_emoji["🍕"]["post_share_a"] == pytest.approx(1 / 32, abs=0.004)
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

    assert (row["a"], row["b"], row["sample_tokens"]) == ("West", "East", 2**16)
    assert row["gap"] == pytest.approx(pairs["us", "uk"] - cross, abs=1e-6)
    assert row["low"] < row["gap"] < row["high"]


@pytest.mark.parametrize("order", [1, -1])
def test_an_emoji_is_new_only_if_it_was_released_after_a_corpus_ended(project, order):
    # 🦑 came out in 2016, 🥺 in 2018 and 🫠 in September 2021.
    moved = dict.fromkeys("🦑🥺🫠", "Sad")
    days = ["2017-01-01T00:00:00Z", "2019-12-31T10:00:00Z"]
    old = project("old", [post for day in days for post in make_posts(1500, created_at=day)])
    new = project("new", make_posts(3000, 1, moved=moved, created_at="2024-01-01T00:00:00Z"))

    comparison, side = emojikit.compare([old, new][::order]), "ab"[order < 0]

    rows = {row["emoji"]: (row["status"], row["used_more_by"]) for row in comparison.table("emoji")}
    assert rows["🦑"] == rows["🥺"] == (f"absent from {side}", "new")
    assert rows["🫠"] == (f"new since {side}", None)
    assert comparison.json("summary")["pairs"][0][f"new_since_{side}"] == ["🫠"]


def test_a_groups_use_is_the_mean_of_its_corporas_shares(comparison):
    percent = pd.DataFrame(comparison.table("fig1_use")).pivot(
        index="emoji", columns="corpus", values="percent"
    )

    assert percent.West.tolist() == pytest.approx(((percent.us + percent.uk) / 2).tolist())
    assert percent.sum().tolist() == pytest.approx([100] * 5)


def test_the_largest_shared_size_is_used_and_the_curve_has_all(countries, tmp_path):
    result = emojikit.compare([countries["uk"], countries["jp"]], output=tmp_path / "out")

    assert result.json("summary")["sample_tokens"] == 2**17
    assert {row["sample_tokens"] for row in result.table("learning_curve")} == {2**16, 2**17}


def test_too_little_data_is_said_with_what_it_would_take(countries, small):
    result = emojikit.compare([countries["us"], countries["jp"], small], resamples=20)

    assert {row["ceiling"] for row in rows_of(result, "pairs", "us", "small")} == {None}
    assert None not in {row["ceiling"] for row in rows_of(result, "pairs", "us", "jp")[:3]}
    assert result.json("summary")["without_samples"] == {
        "small": "small has 2,000 posts with emoji, and needs about 13,200."
    }


def test_agreements_do_not_move_with_the_share_of_posts_without_emoji(countries, project):
    posts = make_posts(ONE_SIZE, 3, moved={"💀": "Money"})
    # These put the words of two topics together, and so bend a model that learns from them.
    others = [post | {"tokens": [*WORDS["Sad"][:5], *WORDS["Work"][:5]]} for post in posts]

    plain, diluted = (
        emojikit.compare([countries["us"], project("other", some)])
        .dataframe("pairs")
        .set_index("measure")
        for some in (posts, posts + others)
    )

    measures = ["similarity", "categories"], ["agreement", "ceiling"]
    np.testing.assert_allclose(diluted.loc[measures], plain.loc[measures], atol=0.04)


def test_an_interval_covers_a_difference_between_subsamples_that_all_emoji_share():
    # Whatever the emoji, a's first subsample agrees with b at 0.6 and its second at 0.4.
    sampled = np.full((1001, 4, 4), 0.8)
    sampled[:, 0, 2:], sampled[:, 1, 2:] = 0.6, 0.4
    halves = np.random.default_rng(0).integers(2, size=(1000, 2))

    found = Correlations("ab", np.ones((1001, 2, 2)), sampled, halves, 30, 30, 2**16)

    row = found.between("a", "b").columns()
    assert [row["low"], row["agreement"], row["high"]] == pytest.approx([0.4, 0.5, 0.6])


def test_categories_whose_emoji_were_swapped_differ_in_association(project, graded):
    swapped = dict.fromkeys(EMOJI["Anger"], "Death") | dict.fromkeys(EMOJI["Death"], "Anger")
    sides = [
        project(name, make_posts(ONE_SIZE, seed, moved=moved), lexicon=graded)
        for name, seed, moved in (("one", 1, {}), ("same", 2, {}), ("swapped", 3, swapped))
    ]

    differing = (
        emojikit.compare(sides).dataframe("fig4_categories").groupby(["a", "b"]).differs.sum()
    )

    assert differing["one", "same"] == 0
    assert differing["one", "swapped"] >= 6


def test_a_share_of_all_uses_counts_the_emoji_that_are_not_shared(comparison):
    counts = Counter(t for post in make_posts(2 * ONE_SIZE, 3, **CHANGED) for t in post["tokens"])

    [row] = [
        row for row in comparison.table("fig1_use") if (row["corpus"], row["emoji"]) == ("jp", "😡")
    ]

    assert row["percent_of_all"] == pytest.approx(100 * counts["😡"] / (2 * ONE_SIZE))
    assert row["percent"] == pytest.approx(100 * counts["😡"] / (2 * ONE_SIZE - counts["🦑"]))


def test_subsamples_of_format_1_are_used_together_but_not_against_new_ones(format_1):
    old = [format_1 / "us.liwc", format_1 / "gb.liwc"]
    posts = emojikit.tokenize({"text": " ".join(p["tokens"])} for p in make_posts(ONE_SIZE))
    new = emojikit.liwc_project(emojikit.train_w2v(posts, dim=8, epochs=5, runs=1), lang="en")

    together, mixed = (
        emojikit.compare(sides, resamples=20).json("summary") for sides in (old, [old[0], new])
    )

    assert (together["sample_tokens"], together["sampled_from"]) == (2**17, "all posts")
    assert mixed["sample_tokens"] is None
    assert "earlier release" in mixed["without_samples"]["us"]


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
    assert "is a word2vec file" in result.json("summary")["without_samples"]["us"]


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


def test_two_dictionaries_of_one_language_are_not_compared(small, project, graded):
    other = project("other", make_posts(500), lexicon=graded)

    with pytest.raises(EmojikitError, match="their dictionaries differ"):
        emojikit.compare([small, other])


@pytest.mark.parametrize(
    ("names", "group", "message"),
    [
        (["us"], {}, "two"),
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
