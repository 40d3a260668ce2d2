import numpy as np
import pytest

from emojikit.embeddings import encoded
from emojikit.embeddings.contexts import mean_contexts, word_buckets
from emojikit.embeddings.encoding import encode_corpora
from emojikit.embeddings.ladder import count_by_fold, draw_samples, split_writers
from emojikit.embeddings.settings import END_OF_POST
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


@pytest.fixture
def encode(tmp_path, monkeypatch):
    monkeypatch.setattr(encoded, "_POSTS_A_CHUNK", 1000)

    def run(posts):
        reader = PostReader(posts, ReadSettings(workers=1), instead_of_text="tokens")
        return encode_corpora(reader, None, 1, tmp_path)[""]

    return run


def posts_in(sample, corpus):
    ids = np.concatenate(list(sample.ids.windows()))
    posts = np.split(ids, np.flatnonzero(ids == END_OF_POST)[:-1] + 1)
    return [tuple(corpus.vocabulary[i] for i in post[:-1]) for post in posts]


def test_samples_are_whole_posts_up_to_each_size_and_share_no_author(encode):
    posts = [
        {"author": f"a{n % 90}", "tokens": [f"a{n % 90}", f"post{n}", *["x"] * (n % 100)]}
        for n in range(12_000)
    ]
    corpus = encode(posts)

    samples = draw_samples(corpus, split_writers(corpus, seed=1), seed=1)

    assert [(s.size, s.half) for s in samples] == [(2**17, 0), (2**17, 1), (2**18, 0), (2**18, 1)]
    authors, originals = [set(), set()], {tuple(post["tokens"]) for post in posts}
    for sample in samples:
        drawn = posts_in(sample, corpus)
        assert 0 <= sum(map(len, drawn)) - sample.size <= 101
        assert sample.ids.counts().sum() == sum(map(len, drawn))
        assert len(set(drawn)) == len(drawn)
        assert set(drawn) <= originals
        authors[sample.half] |= {post[0] for post in drawn}
    assert not authors[0] & authors[1]
    assert sum(sample.size for sample in samples) <= 2 * corpus.tokens


def test_without_authors_the_copies_of_a_post_stay_in_one_half(encode):
    corpus = encode([{"tokens": [f"text{n % 500}", *["x"] * 49]} for n in range(6000)])

    first, second = draw_samples(corpus, split_writers(corpus, seed=0), seed=0)

    assert not set(posts_in(first, corpus)) & set(posts_in(second, corpus))


def test_a_context_is_the_mean_of_an_emojis_posts_as_unit_vectors_of_words(encode):
    texts = ["😀 😀 good good day", "good 😀 🍕", "😀", "lunch"]
    corpus = encode([{"tokens": text.split()} for text in texts])
    ids = np.array(
        [corpus.vocabulary.index(token) for token in ["😀", "🍕", "good", "day", "lunch"]]
    )
    buckets = word_buckets(corpus.vocabulary)

    contexts = mean_contexts(corpus.ids, ids[:2], ids[2:], buckets)

    by_word = [[(0.5**0.5 + 1) / 2, 0.5**0.5 / 2, 0], [1, 0, 0]]
    np.testing.assert_allclose(contexts, by_word @ buckets[ids[2:]].toarray(), atol=1e-6)


def test_one_author_gives_no_ladder(encode):
    corpus = encode([{"author": "me", "tokens": ["x"] * 100}] * 3000)

    assert split_writers(corpus, seed=0).rungs() == []


def test_an_authors_uses_fall_in_one_fold(encode):
    crowd = [{"author": str(n), "tokens": ["😀", "hi"]} for n in range(2000)]
    corpus = encode([*crowd, *[{"author": "bot", "tokens": ["hi", "🤖"]}] * 700])
    wanted = [corpus.vocabulary.index(emoji) for emoji in "😀🤖"]

    common, bots = count_by_fold(corpus, split_writers(corpus, seed=0), wanted).T

    assert (common.sum(), bots.sum(), bots.max()) == (2000, 700, 700)
    assert common.all()
