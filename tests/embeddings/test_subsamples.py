import numpy as np
import pytest

from emojikit.embeddings.authorship import count_emoji_use
from emojikit.embeddings.encoding import encode_corpora
from emojikit.embeddings.id_streams import END_OF_POST
from emojikit.embeddings.subsamples import draw_subsamples, split_authors
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


@pytest.fixture
def encode(tmp_path):
    def run(posts):
        reader = PostReader(posts, ReadSettings(workers=1), instead_of_text="tokens")
        return encode_corpora(reader, None, 1, tmp_path)[""]

    return run


def subsamples(corpus):
    random = np.random.default_rng(0)
    return draw_subsamples(corpus, split_authors(corpus, random), random)


def posts_in(sample, corpus):
    ids = np.concatenate(list(sample.ids.windows()))
    posts = np.split(ids, np.flatnonzero(ids == END_OF_POST)[:-1] + 1)
    return [tuple(corpus.vocabulary[i] for i in post[:-1]) for post in posts]


def test_subsamples_are_whole_posts_with_emoji_and_share_no_author(encode):
    # More posts than are read at a time, and every seventh has no emoji.
    posts = [
        {"author": f"a{n % 90}", "tokens": [f"a{n % 90}", f"p{n}", *["😀"] * (n % 7)]}
        for n in range(70_000)
    ]
    corpus = encode(posts)

    samples = subsamples(corpus)

    assert [(s.size, s.half) for s in samples] == [(2**16, 0), (2**16, 1), (2**17, 0), (2**17, 1)]
    authors = [set(), set()]
    with_emoji = {tuple(post["tokens"]) for post in posts if "😀" in post["tokens"]}
    assert corpus.posts_with_emoji == len(with_emoji)
    for sample in samples:
        drawn = posts_in(sample, corpus)
        assert 0 <= sum(map(len, drawn)) - sample.size <= 8
        assert sample.ids.counts().sum() == sum(map(len, drawn))
        assert len(set(drawn)) == len(drawn)
        assert set(drawn) <= with_emoji
        authors[sample.half] |= {post[0] for post in drawn}
    assert not authors[0] & authors[1]


def test_without_authors_the_copies_of_a_post_stay_in_one_half(encode):
    corpus = encode([{"tokens": [f"text{n % 500}", *["😀"] * 49]} for n in range(3000)])

    first, second = subsamples(corpus)

    assert not set(posts_in(first, corpus)) & set(posts_in(second, corpus))


def test_one_author_gives_no_subsamples(encode):
    assert subsamples(encode([{"author": "me", "tokens": ["😀"] * 100}] * 1500)) == []


def test_an_authors_uses_fall_in_one_fold_and_a_post_counts_once(encode):
    crowd = [{"author": str(n), "tokens": ["😀", "hi", "😀"]} for n in range(2000)]
    corpus = encode([*crowd, *[{"author": "bot", "tokens": ["hi", "🤖"]}] * 700])

    use = count_emoji_use(corpus, np.array([corpus.vocabulary.index(emoji) for emoji in "😀🤖"]))

    assert use.uses.sum(axis=0).tolist() == [4000, 700]
    assert use.posts_with.sum(axis=0).tolist() == [2000, 700]
    assert (use.posts.sum(), use.uses[:, 1].max()) == (2700, 700)
    assert use.uses[:, 0].all()
