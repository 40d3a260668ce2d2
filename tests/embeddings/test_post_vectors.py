import numpy as np
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from emojikit.embeddings.post_vectors import lsa_vectors


def test_posts_are_as_alike_as_under_scikit_learns_exact_lsa():
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(300, 0.05), 6)
    counts = np.array([random.multinomial(15, topics[post % 6]) for post in range(600)])
    counts = counts[:, (counts > 0).sum(axis=0) > 1]
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    exact = normalize(TruncatedSVD(6, algorithm="arpack", random_state=0).fit_transform(weights))

    found = lsa_vectors(sparse.csr_array(counts), 6)

    assert np.allclose(found @ found.T, exact @ exact.T, atol=0.01)
