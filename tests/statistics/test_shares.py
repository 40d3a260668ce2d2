import numpy as np
import pytest
from scipy import stats

from emojikit.statistics.shares import (
    ClusterCounts,
    effective_sizes,
    log_odds_ratios,
    share_interval,
    trends,
)


def authors_with_habits(rng, authors=150, items=400):
    """Every item's true share is 0.1."""
    posts = rng.integers(1, 40, authors)
    return ClusterCounts(rng.binomial(posts[:, None], rng.beta(1, 9, (authors, items))), posts)


def test_independent_posts_get_the_exact_binomial_interval():
    counts = ClusterCounts((np.arange(200) < 30)[:, None] * 1.0, np.ones(200))

    low, high = share_interval(np.array([0.15]), effective_sizes(counts, 200))

    assert (low[0], high[0]) == pytest.approx(stats.binomtest(30, 200).proportion_ci(), abs=1e-3)


def test_a_shares_interval_covers_the_truth_when_authors_have_habits():
    counts = authors_with_habits(np.random.default_rng(0))
    posts = counts.totals.sum()

    low, high = share_interval(counts.hits.sum(axis=0) / posts, effective_sizes(counts, posts))

    assert 0.92 < np.mean((low < 0.1) & (high > 0.1)) < 0.98


def test_equal_groups_differ_at_the_nominal_rate():
    rng = np.random.default_rng(1)

    found = log_odds_ratios(authors_with_habits(rng), authors_with_habits(rng))

    assert 0.02 < np.mean(found.p < 0.05) < 0.08
    assert ((found.p < 0.05) == ((found.low > 0) | (found.high < 0))).all()


def test_a_trend_is_the_slope_of_least_squares():
    rng = np.random.default_rng(2)
    time = rng.random(2000)
    has = (rng.random(2000) < 0.1 + 0.2 * time)[:, None] * 1.0

    found = trends(
        ClusterCounts(has, np.ones(2000)), ClusterCounts(has * time[:, None], time), time**2
    )

    line = stats.linregress(time, has[:, 0])
    assert found.value[0] == pytest.approx(line.slope)
    assert found.high[0] - found.value[0] == pytest.approx(1.96 * line.stderr, rel=0.05)


def test_one_post_where_many_were_expected_gets_nearly_the_interval_of_independent_posts():
    in_a = np.arange(2200) < 200
    hits = np.zeros((2200, 1))
    hits[0] = hits[200:400] = 1

    found = log_odds_ratios(*(ClusterCounts(hits * s[:, None], 1.0 * s) for s in (in_a, ~in_a)))

    exact = stats.contingency.odds_ratio([[1, 199], [200, 1800]]).confidence_interval()
    assert found.high[0] < 0
    assert found.high[0] - found.low[0] == pytest.approx(np.log(exact.high / exact.low), rel=0.3)


def test_a_stark_difference_needs_many_authors_only_on_the_side_that_uses_the_item_more():
    in_a = np.arange(600) < 300
    hits = np.zeros((600, 2))
    hits[:100, 0], hits[300:302, 0] = 6, 4  # a hundred of a's authors, against two of b's
    hits[:2, 1] = 10  # two of a's, against none

    found = log_odds_ratios(
        *(ClusterCounts(hits * side[:, None], 10.0 * side) for side in (in_a, ~in_a))
    )

    assert found.p[0] < 0.001
    assert found.p[1] > 0.05
