import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.linear_model import Ridge

from emojikit.statistics.covariance_measure import (
    Observations,
    conditional_distances,
    plain_distance,
)
from emojikit.statistics.ridge import cross_fitted, sparse_ridge


def two_clouds(rng, distance, posts=120, dimensions=16):
    is_second = np.arange(posts) % 2 == 1
    vectors = rng.normal(size=(posts, dimensions)) / dimensions**0.5
    vectors[is_second, 0] += distance
    return plain_distance(vectors, is_second, np.arange(posts), np.ones(posts))


@pytest.mark.parametrize("distance", [0, 0.25, 0.6])
def test_the_interval_covers_the_true_distance(distance):
    rng = np.random.default_rng(0)
    found = [two_clouds(rng, distance) for _ in range(200)]

    covered = [low <= distance <= high for low, high in (one.interval() for one in found)]

    assert np.mean(covered) > 0.92
    assert np.mean([one.squared for one in found]) == pytest.approx(distance**2, abs=0.01)


def test_the_detectable_distance_is_found_four_times_in_five():
    rng = np.random.default_rng(1)
    detectable = np.median([two_clouds(rng, 0).detectable(0.05) for _ in range(50)])

    found = [two_clouds(rng, detectable).p < 0.05 for _ in range(200)]

    assert 0.7 < np.mean(found) < 0.92


def test_confounded_groups_give_uniform_p_only_when_topics_are_held_equal():
    rng = np.random.default_rng(2)
    topic = rng.integers(6, size=6000)
    x = np.eye(6, dtype=np.float32)[topic]
    is_second = rng.random(6000) < np.where(topic % 2, 0.8, 0.2)
    popularity = np.where(is_second[:, None], rng.uniform(0.5, 2, 200), 1)
    chance = 0.15 * rng.dirichlet(np.full(6, 0.5), 200).T[topic] * popularity
    has = sparse.csr_array(rng.random(chance.shape) < chance, dtype=np.float32)
    ones = np.ones((6000, 1), np.float32)

    def share_under_005(topics):
        posts = Observations(x, topics, x[:, :0], has, is_second, np.arange(6000), ones[:, 0])
        return np.mean(conditional_distances(posts)[0].p < 0.05)

    assert 0.01 < share_under_005(np.hstack([ones, x])) < 0.09
    assert share_under_005(ones) > 0.5


def test_a_cross_fitted_ridge_is_the_ridge_of_the_other_parts():
    rng = np.random.default_rng(3)
    x, y, weights = rng.normal(size=(100, 4)), rng.normal(size=(100, 3)), rng.random(100)
    part = np.arange(100) % 5

    found = cross_fitted(x, y, weights, part, penalty=2)

    rest = part != 3
    reference = Ridge(2, fit_intercept=False).fit(x[rest], y[rest], weights[rest])
    assert found[3] == pytest.approx(reference.coef_.T, abs=1e-5)


def test_two_steps_solve_a_ridge_of_two_columns():
    rng = np.random.default_rng(4)
    x, y = rng.random((50, 2)), rng.normal(size=(50, 3))

    found = sparse_ridge(aslinearoperator(x), y, (x**2).sum(axis=0), penalty=2)

    assert found == pytest.approx(Ridge(2, fit_intercept=False).fit(x, y).coef_.T)
