from collections import Counter

import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy.special import expit
from scipy.stats import pearsonr

from emojikit.embeddings.engines.cbow import chances_of_keeping, negative_samples
from emojikit.embeddings.engines.kernel import LOOKAHEAD, learn
from emojikit.embeddings.engines.simd import aligned_matrix
from emojikit.embeddings.in_memory import train_vectors
from emojikit.embeddings.settings import Word2VecSettings
from emojikit.embeddings.space import unit
from tests.embeddings.synthetic import TOPIC_OF, WORDS, make_posts


def textbook_cbow(posts, reaches, noise, inputs, outputs, rate):
    place = 0
    for post in posts:
        place += 1
        for i, word in enumerate(post):
            reach = int(reaches[place])
            context = post[max(0, i - reach) : i] + post[i + 1 : i + 1 + reach]
            if context:
                mean = inputs[context].mean(axis=0)
                targets = [word, *(other for other in noise[place] if other != word)]
                steps = ((np.arange(len(targets)) == 0) - expit(outputs[targets] @ mean)) * rate
                error = steps @ outputs[targets]
                outputs[targets] += np.outer(steps, mean)
                np.add.at(inputs, context, error)
            place += 1


@pytest.mark.parametrize("dim", [7, 100])
def test_the_kernel_makes_the_textbook_update(dim):
    random = np.random.default_rng(0)
    posts = [[0, 1, 2, 3, 1, 4], [5], [], [6, 2, 7]]
    words = np.array([w for post in posts for w in (-1, *post)] + [-1] * (LOOKAHEAD + 1), np.int32)
    reaches = random.integers(1, 4, len(words)).astype(np.uint8)
    noise = np.array([random.permutation(9)[:3] for _ in words], np.int32)
    (inputs, input_rows), (outputs, output_rows) = aligned_matrix(9, dim), aligned_matrix(9, dim)
    inputs[:], outputs[:] = random.normal(0, 0.3, (2, 9, dim))
    before = inputs.copy()
    expected = inputs.astype(float), outputs.astype(float)

    textbook_cbow(posts, reaches, noise, *expected, rate=0.1)
    learn(words, reaches, noise, input_rows, output_rows, np.empty(4, np.float32), 0.1, 0.0)

    assert np.abs(inputs - before).max() > 0.03
    np.testing.assert_allclose([inputs, outputs], expected, atol=1e-3)  # the sigmoid is a table


def test_downsampling_and_negative_samples_are_gensims():
    posts = [post["tokens"] for post in make_posts(2000)]
    reference = Word2Vec(min_count=1)
    reference.build_vocab(posts)
    counts = Counter(token for post in posts for token in post)

    ordered = np.array([counts[token] for token in reference.wv.index_to_key])

    keeping = chances_of_keeping(ordered, Word2VecSettings(min_count=1))
    drawn = negative_samples(ordered, 5, np.random.default_rng(0))

    np.testing.assert_allclose(keeping, reference.wv.expandos["sample_int"] / 2**32, atol=1e-6)
    noise = np.bincount(drawn.ravel()).cumsum() / drawn.size
    np.testing.assert_allclose(noise, reference.cum_table / reference.cum_table[-1], atol=1e-5)


def test_only_a_large_corpus_is_downsampled_more_than_in_the_paper():
    assert [Word2VecSettings().sample_for(10**n) for n in (3, 6, 7, 9)] == [1e-3, 1e-3, 1e-4, 1e-4]
    assert Word2VecSettings(sample=0).sample_for(10**9) == 0


def test_vectors_are_as_like_gensims_as_gensims_are_like_each_other():
    posts = [post["tokens"] for post in make_posts(8000)]
    tokens = [*TOPIC_OF, *(word for words in WORDS.values() for word in words)]
    vocabulary, vectors = train_vectors(posts, dim=100, epochs=10, min_count=5, seed=0)
    ours = vectors[[vocabulary.index(token) for token in tokens]]
    first, second = (
        Word2Vec(posts, epochs=10, min_alpha=1e-4, workers=1, seed=seed).wv[tokens]
        for seed in (1, 2)
    )

    def agreement(a, b):
        return pearsonr(*((unit(x) @ unit(x).T).ravel() for x in (a, b))).statistic

    assert agreement(ours, first) > agreement(second, first) - 0.005
    assert np.linalg.norm(ours) == pytest.approx(np.linalg.norm(first), rel=0.03)


def test_posts_without_a_common_token_give_no_vectors():
    vocabulary, vectors = train_vectors([["a", "b"]], dim=8, epochs=1, min_count=2, seed=0)

    assert (vocabulary, vectors.shape) == ([], (0, 8))
