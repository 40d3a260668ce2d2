import numpy as np
import pytest

from emojikit.cultures.agreement.estimates import Agreement, Correlations
from emojikit.statistics.resampling import resample, spearman


def test_the_share_of_the_ceiling_undoes_unequal_noise():
    random = np.random.default_rng(0)
    a, b = random.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 3000).T
    samples = np.array([a, a, b, b]) + random.normal(size=(4, 3000)) * [[0.5], [0.5], [1], [1]]
    weights = resample(3000, 0, seed=0)
    draws = spearman(np.array([a, b]), weights), spearman(samples, weights)

    found = (
        Correlations(["a", "b"], *draws, np.zeros((0, 2), int), 3000, 3000, 2**17)
        .between("a", "b")
        .columns()
    )

    assert [found["ceiling_a"], found["ceiling_b"]] == pytest.approx([0.8, 0.5], abs=0.04)
    assert found["agreement"] < 0.35
    assert found["share_of_ceiling"] == pytest.approx(0.5, abs=0.04)


def test_the_share_of_a_ceiling_that_may_be_nearly_nothing_has_no_interval():
    def share(ceilings):
        draws = np.array([np.full(101, 0.2), ceilings, ceilings, ceilings])
        found = Agreement(draws[0], draws, 30, 30, 2**16).columns()
        return found["share_of_ceiling"], found["share_low"], found["share_high"]

    assert share(np.r_[0.4, np.linspace(0.02, 0.8, 100)]) == (0.5, None, None)
    assert share(np.r_[0.4, np.linspace(0.2, 0.8, 100)]) == pytest.approx((0.5, 0.25, 1), rel=0.1)
