import numpy as np
import pytest
import yaml
from scipy import stats

import emojikit
from emojikit.cultures.differences import Samples, find_differences, p_of_orders
from emojikit.statistics.significance import chance_of_more, q_values
from tests.embeddings.synthetic import EMOJI, ONE_RUNG, TOPIC_OF, WORDS, make_posts


def samples(random, emoji, moved=0):
    """Four noisy profiles of each emoji. Rare ones are noisier, and a few features dominate."""
    counts = np.geomspace(10, 3000, emoji)
    spreads = 1 / np.sqrt(np.arange(1, 31))
    truth = np.array([random.normal(0, spreads, (emoji, 30))] * 4)
    truth[2:, emoji - moved :] = random.normal(0, spreads, (moved, 30))
    noise = random.normal(0, spreads, truth.shape) * (3 / np.sqrt(counts) + 0.05)[:, None]
    return Samples(np.array([counts] * 4), [truth + noise])


@pytest.mark.parametrize("emoji", [12, 60, 400])
def test_about_one_null_test_in_twenty_has_a_small_p(emoji):
    random = np.random.default_rng(emoji)

    found = [find_differences(samples(random, emoji), fdr=0.05) for _ in range(12_000 // emoji)]

    assert 0.02 < np.mean([each.p < 0.05 for each in found]) < 0.06
    assert np.mean([(each.q < 0.05).any() for each in found]) < 0.06


def test_emoji_that_move_do_not_drag_the_others_along():
    random = np.random.default_rng(0)

    flagged = np.array([find_differences(samples(random, 30, 6), 0.05).q < 0.05 for _ in range(50)])

    assert flagged[:, -6:].mean() > 0.95
    assert flagged[:, :-6].sum() / flagged.sum() < 0.07


def test_tails_and_q_values_are_scipys():
    p = np.random.default_rng(0).random(50).round(1) ** 3

    np.testing.assert_allclose(q_values(p), stats.false_discovery_control(p))
    np.testing.assert_allclose(chance_of_more(p * 9 - 2, 7.5), stats.t.sf(p * 9 - 2, 7.5))


def test_about_one_category_in_twenty_has_a_small_p_though_one_side_is_noisier():
    random = np.random.default_rng(0)

    def p_values():
        noise = random.normal(size=(4, 30, 100)) * np.array([0.3, 0.3, 1, 1])[:, None, None]
        return p_of_orders(stats.rankdata(random.normal(size=(30, 100)) + noise, axis=2) - 50.5)

    assert 0.02 < np.mean([p_values() < 0.05 for _ in range(200)]) < 0.07


def test_categories_differ_where_their_emoji_changed_places(project, tmp_path):
    # Each category has 0 to 7 words of each topic, so that it puts all the emoji in an order.
    topics = list(WORDS.values())
    lists = {f"c{i}": [w for n in range(8) for w in topics[(i + n) % 8][:n]] for i in range(8)}
    (tmp_path / "graded.yaml").write_text(yaml.safe_dump(lists))
    moved = dict.fromkeys(EMOJI["Anger"], "Death") | dict.fromkeys(EMOJI["Death"], "Anger")
    corpora = [
        project(name, make_posts(ONE_RUNG, seed, moved=change), lexicon=tmp_path / "graded.yaml")
        for name, seed, change in [("a", 1, {}), ("alike", 2, {}), ("changed", 3, moved)]
    ]

    result = emojikit.compare(corpora, output=tmp_path / "out")

    alike, changed, _ = (pair["differing_categories"] for pair in result.json("summary")["pairs"])
    assert (alike, changed) == ([], list(lists))


def flagged_against(reference, other, tmp_path):
    rows = emojikit.compare([reference, other], output=tmp_path / "out", resamples=0).table("emoji")
    assert sum(row["q"] is not None for row in rows) >= len(TOPIC_OF)
    return {row["emoji"] for row in rows if row["differs"]}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_swapped_emoji_are_found_by_words_and_by_categories_alone(
    countries, project, tmp_path, lang
):
    moved = {"😡": "Sad", "😢": "Anger", "🍕": "Work", "💼": "Ingest"}
    other = project("other", make_posts(ONE_RUNG, 7, moved=moved, lang=lang))

    assert flagged_against(countries["us"], other, tmp_path) == set(moved)


def test_rarer_is_not_different(countries, project, tmp_path):
    other = project("other", make_posts(ONE_RUNG, 8, rarer=list(TOPIC_OF)[::3]))

    assert flagged_against(countries["us"], other, tmp_path) == set()


def test_another_mix_of_topics_is_not_a_difference_in_meaning(project, tmp_path):
    # Too short a training to settle, so the models are bent by what is talked about most.
    a, b = (
        project(name, make_posts(ONE_RUNG, seed, rarer=rarer), {"epochs": 3})
        for name, seed, rarer in [("a", 11, ()), ("b", 12, EMOJI["Sad"] + EMOJI["Money"])]
    )

    rows = emojikit.compare([a, b], output=tmp_path / "out", resamples=0).table("emoji")

    assert sum(row["p"] < 0.005 for row in rows) > 5
    assert not any(row["differs"] for row in rows)


def test_a_small_corpus_that_lacks_an_emoji_by_chance_does_not_use_it_less(project, tmp_path):
    def with_bursts(count, seed):
        draw, posts = np.random.default_rng(seed), make_posts(count, seed)
        for post in posts[::10]:
            post["tokens"] += [chr(ord("🐀") + draw.integers(50))] * 5
        return posts

    a, b = (project(f"of{n}", with_bursts(n, n), {"epochs": 1}) for n in (10_000, 1000))

    rows = emojikit.compare([a, b], output=tmp_path / "out", resamples=0).table("emoji")

    assert sum(row["status"] == "absent from b" for row in rows) > 3
    assert all(row["use_q"] > 0.05 for row in rows)


def test_one_bot_does_not_change_what_an_emoji_means(countries, project, tmp_path):
    spam = [p for p in make_posts(60_000, 9, moved={"👻": "Money"}) if "👻" in p["tokens"]]
    crowd = make_posts(ONE_RUNG, 10)
    by_one, by_many = (
        [*crowd, *({**post, **field} for post in spam)] for field in ({"author": "bot"}, {})
    )

    assert flagged_against(countries["us"], project("one", by_one), tmp_path) == set()
    assert flagged_against(countries["us"], project("many", by_many), tmp_path) == {"👻"}
