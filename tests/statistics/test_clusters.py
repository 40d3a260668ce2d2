import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score

from emojikit.statistics.clusters import k_means, silhouette

POINTS, LABELS = make_blobs(400, n_features=5, centers=4, cluster_std=3, random_state=0)


def test_weighted_k_means_finds_the_centres_that_scikit_learn_does():
    weights = np.random.default_rng(0).exponential(size=400)

    found = k_means(POINTS, weights, 4, 10, np.random.default_rng(0))

    reference = KMeans(4, n_init=10, tol=0, random_state=0).fit(POINTS, None, weights)
    assert cdist(reference.cluster_centers_, found).min(axis=1).max() < 1e-3


def test_the_silhouette_is_that_of_scikit_learn():
    found = silhouette(cdist(POINTS, POINTS), LABELS)
    assert found == pytest.approx(silhouette_score(POINTS, LABELS))
