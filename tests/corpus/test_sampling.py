import pytest

from emojikit.corpus.sampling import SampleBlock, Sampler

POSTS = [
    {"text": f"n{n} " + "😂" * (n % 4 == 0), "side": "small" if n % 101 == 0 else "large"}
    for n in range(20_000)
]


def sampled(block, seed=0):
    sampler = Sampler(most=1000, seed=seed)
    for start in range(0, len(POSTS), block):
        sampler.add(SampleBlock("side")(POSTS[start : start + block]))
    return sampler.sample()


def test_the_sample_is_bounded_while_small_groups_and_counts_stay_whole():
    sample = sampled(500)

    assert len(sample.posts) == pytest.approx(1000, abs=10)
    assert len(sample.rows_of("small")) == 199
    assert sum(totals.uses["😂"] for totals in sample.totals.values()) == 5000
    assert sample.stands_for @ sample.has == pytest.approx([5000])


def test_only_the_seed_changes_the_sample():
    assert sampled(333).posts == sampled(20_000).posts != sampled(333, seed=1).posts
