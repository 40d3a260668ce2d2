"""The paper's stored numbers, and its method computed again with pandas and scipy."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats
from scipy.spatial.distance import pdist, squareform

import emojikit
from emojikit.corpus.releases import release_of
from emojikit.cultures.agreement.comparing import spread_over_categories
from emojikit.cultures.agreement.estimates import Agreement
from emojikit.cultures.agreement.figure_tables import group_means
from emojikit.lexicons.categories import STUDY_CATEGORIES
from emojikit.runtime.artifacts import Artifact
from emojikit.statistics.resampling import pearson_of_pairs, resample
from emojikit.text.emoji import EMOJI, canonical, emoji_info, fold_tones
from tests.embeddings.synthetic import make_posts

CULTURES = {"East": ["China", "Japan"], "West": ["Canada", "UK", "US"]}
COUNTRIES = [*CULTURES["East"], *CULTURES["West"]]


def means(values):
    """Within the East, across, and within the West."""
    agreements = {
        pair: Agreement(np.array([value]), np.full((4, 1), np.nan), 0, 0, None)
        for pair, value in values.items()
    }
    return [mean.as_spearman()["spearman"] for _, mean in group_means(agreements, CULTURES)]


@pytest.fixture
def figure3(fixtures):
    return pd.read_csv(fixtures / "paper/fig3_corpus_pearson.csv", index_col="corpus")


def test_figure_6_means(fixtures):
    pairs = pd.read_csv(fixtures / "paper/fig6_pair_spearman.csv").set_index(
        ["corpus_a", "corpus_b"]
    )
    stored = pd.read_csv(fixtures / "paper/fig6_means.csv")

    assert len(stored) == 19
    for row in stored.itertuples():
        found = means(pairs[pairs.axis == row.axis].spearman.to_dict())
        assert found == pytest.approx([row.within_east, row.cross, row.within_west], abs=2e-6)


def test_figure_3_means(figure3):
    found = means({pair: figure3.loc[pair] for pair in combinations(COUNTRIES, 2)})

    assert found == pytest.approx([0.52, 0.465, 0.713], abs=5e-4)


def test_pooling_alone_gives_the_papers_east_west_value(figure3):
    # Five lists of similarities with exactly the countries' correlations.
    noise = np.random.default_rng(0).normal(size=(45, 5))
    factor = np.linalg.cholesky(figure3.loc[COUNTRIES, COUNTRIES].to_numpy())
    lists = factor @ np.linalg.qr(noise - noise.mean(axis=0))[0].T
    matrices = dict(zip(COUNTRIES, map(squareform, lists), strict=True))
    members = {**{country: [country] for country in COUNTRIES}, **CULTURES}

    pooled = [np.mean([matrices[country] for country in members[name]], axis=0) for name in figure3]

    found = pearson_of_pairs(np.array(pooled), resample(10, 0, seed=0))[0]
    assert found[-2, -1] == pytest.approx(0.593, abs=5e-4)
    np.testing.assert_allclose(found, figure3, atol=0.025)


def test_figure_4_summary_and_its_alphabetical_trend(fixtures):
    stored = pd.read_csv(fixtures / "paper/fig4_category_agreement.csv")

    found = spread_over_categories(stored.sort_values("alphabetical_position").spearman.to_numpy())

    trend = found.pop("by_alphabetical_order")
    assert found == pytest.approx({"mean": 0.324, "median": 0.324, "sd": 0.195}, abs=5e-4)
    assert (round(trend["spearman"], 3), round(trend["p"], 4)) == (-0.567, 0.0009)


def test_the_presets_emoji_are_those_of_emoji_1(shared_data):
    lines = (shared_data / "emoji/emoji-data-1.0.txt").read_text("utf-8").splitlines()
    codes = [line.split(";")[0].split() for line in lines if line and not line.startswith("#")]
    listed = {canonical("".join(chr(int(code, 16)) for code in each)) for each in codes}

    assert len(codes) == 1281
    assert {fold_tones(e) for e in EMOJI if release_of(e) <= 1} == listed - {None}  # bare tones


def test_the_preset_follows_the_papers_method(project, tmp_path):
    projections = {
        name: project(name, make_posts(size, size, rarer=rarer), {"runs": 2}, preset="paper")
        for name, size, rarer in [("a", 3000, "😡"), ("b", 9000, "😢🍕"), ("c", 5000, "😡💰")]
    }
    groups = {"West": ["a", "b"], "East": ["c"]}

    result = emojikit.compare(
        projections.values(), group=groups, preset="paper", min_total=400, output=tmp_path / "out"
    )

    counts, scores, similarities = {}, {}, {}
    for name, projection in projections.items():
        counts[name] = {row["emoji"]: row["count"] for row in projection.table("emoji")}
        table = pd.DataFrame(projection.table("scores")).query("kind == 'category'")
        scores[name] = table.pivot(index="emoji", columns="axis", values="score")
    counts = pd.DataFrame(counts).loc[
        lambda t: [float(emoji_info(e).version) <= 1 for e in t.index]
    ]
    frequent = counts.index[counts.sum(axis=1) >= 400]
    for name, projection in projections.items():
        embeddings = Artifact.open(projection.path.with_suffix(".w2v"))
        tokens = [row["token"] for row in embeddings.table("vocab")]
        runs = embeddings.array("vectors")[:, [tokens.index(emoji) for emoji in frequent]]
        similarities[name] = np.mean([1 - pdist(run, "correlation") for run in runs], axis=0)
    west, east = ((scores["a"] + scores["b"]) / 2).loc[frequent], scores["c"].loc[frequent]

    def pooled(table, key, value="agreement"):
        rows = [row for row in result.table(table) if (row["a"], row["b"]) == ("West", "East")]
        return {row[key]: row[value] for row in rows if row[value] is not None}

    assert len(frequent) < len(counts) < 32
    measures = pooled("pairs", "measure")
    assert measures["use"] == pytest.approx(stats.spearmanr(counts.a + counts.b, counts.c)[0])
    lists = similarities["a"] + similarities["b"], similarities["c"]
    assert measures["similarity"] == pytest.approx(stats.pearsonr(*lists)[0], abs=1e-5)
    by_category, by_emoji = (west.corrwith(east, axis, method="spearman") for axis in (0, 1))
    assert pooled("fig4_categories", "category") == pytest.approx(by_category.to_dict(), abs=1e-6)
    assert pooled("emoji", "emoji") == pytest.approx(by_emoji.to_dict(), abs=1e-6)
    assert pooled("pairs", "measure", "low") == pooled("emoji", "emoji", "q") == {}


def test_a_parent_category_outside_the_study_does_not_stop_the_preset(tmp_path, write_vectors):
    lists = {name: [f"w{i}"] for i, name in enumerate([*STUDY_CATEGORIES, "Ipron", "Ppron"])}
    lists["Pronoun"] = lists["Ipron"] + lists["Ppron"]
    (tmp_path / "liwc.yaml").write_text(yaml.safe_dump(lists))
    tokens = ["😀", *(f"w{i}" for i in range(33))]
    path = write_vectors(
        dict(zip(tokens, np.random.default_rng(0).normal(size=(34, 50)), strict=True))
    )

    result = emojikit.liwc_project(
        path, lexicon=tmp_path / "liwc.yaml", lang="en", preset="paper", output=tmp_path / "p"
    )

    assert [row["axis"] for row in result.table("axes")] == sorted(set(lists) - {"Pronoun"})
    assert [r["axis"] for r in result.table("coverage") if r["status"] == "dependent"] == [
        "Pronoun"
    ]
