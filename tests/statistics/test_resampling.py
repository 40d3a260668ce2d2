import numpy as np
import pytest
from scipy import stats

from emojikit.statistics.resampling import interval, pearson_of_pairs, resample, spearman


def drawn_items(weights):
    return [np.repeat(np.arange(len(row)), row.astype(int)) for row in weights]


def test_spearman_is_scipys_on_every_resample_with_ties():
    series = np.random.default_rng(0).integers(0, 6, (3, 25)).astype(float)
    weights = resample(25, 20, seed=0)

    expected = [
        stats.spearmanr(series[:, items], axis=1).statistic for items in drawn_items(weights)
    ]

    np.testing.assert_allclose(spearman(series, weights), expected, atol=1e-6)


def test_a_constant_or_incomplete_series_has_no_correlation():
    series = np.array([[1, 2, 3, 4], [4, 3, 2, 1], [5, 5, 5, 5], [1, 2, np.nan, 4]])

    found = spearman(series, resample(4, 0, seed=0))[0, 0]

    np.testing.assert_allclose(found, [1, -1, np.nan, np.nan])


def test_pairs_are_resampled_by_item_and_none_is_with_itself():
    matrices = np.array([np.corrcoef(x) for x in np.random.default_rng(0).normal(size=(2, 12, 5))])
    weights = resample(12, 10, seed=0)
    expected = []
    for items in drawn_items(weights):
        pairs = [(i, j) for i in items for j in items if i < j]
        expected.append(stats.pearsonr(*([m[pair] for pair in pairs] for m in matrices)).statistic)

    np.testing.assert_allclose(pearson_of_pairs(matrices, weights)[:, 0, 1], expected, atol=1e-5)


def test_intervals_cover_the_true_correlation_19_times_in_20():
    random, truth = np.random.default_rng(0), 6 / np.pi * np.arcsin(0.6 / 2)
    covered = []
    for _ in range(400):
        series = random.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 60).T
        low, high = interval(spearman(series, resample(60, 1000, seed=0))[:, 0, 1])
        covered.append(low < truth < high)

    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)
