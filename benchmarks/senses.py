"""Merge two unrelated emoji 70:30, and see whether the senses part them again.

Usage: python benchmarks/senses.py DATA [--encoder NAME] [--skip POSTS] [--pairs N]

Two emoji count as unrelated if they are of different Unicode groups, and share no more posts than
chance would give. The score is the share of posts in a sense that their own emoji leads: 70% for
doing nothing. The peer is k-means with five clusters on the same vectors. A logistic regression
that is told the two emoji, and is tested on other posts, shows how far the posts can be parted.
The settings were chosen with --skip 0.
"""

import argparse
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from processes import header, row
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

import emojikit
from emojikit.corpus.post_words import words_of
from emojikit.corpus.sampling import SampleBlock, sample_posts
from emojikit.cultures.senses import find_senses
from emojikit.embeddings.post_vectors import encoder_vectors, lsa_vectors
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from emojikit.text.emoji import emoji_info

POSTS, COMMONEST = 14_000, 40


def unrelated_pairs(sample, has, random):
    while True:
        a, b = random.choice(COMMONEST, 2, replace=False)
        groups = {emoji_info(sample.emoji[column]).group for column in (a, b)}
        if len(groups) == 2 and (has[:, a] & has[:, b]).mean() <= has[:, [a, b]].mean(0).prod():
            yield a, b


def merged(sample, kept, gone):
    posts = [p._replace(emoji=[kept if e == gone else e for e in p.emoji]) for p in sample.posts]
    return replace(sample, posts=posts)


def purity(senses, is_second):
    counts = np.bincount(2 * senses + is_second, minlength=2 * senses.max() + 2).reshape(-1, 2)
    return counts.max(axis=1).sum() / len(senses)


def score(sample, words, encoded, pairs):
    vectors = lsa_vectors(words.counts) if encoded is None else encoded
    has, random, scores = sample.has[:, :COMMONEST].toarray() > 0, np.random.default_rng(1), []
    header("merged", "senses", "emojikit", "k-means", "told the emoji")
    for a, b in list(islice(unrelated_pairs(sample, has, random), pairs)):
        first, second = (np.flatnonzero(has[:, x] & ~has[:, y]) for x, y in ((a, b), (b, a)))
        size = min(len(first) / 0.7, len(second) / 0.3)
        rows = np.sort(
            np.r_[
                random.choice(first, int(0.7 * size), replace=False),
                random.choice(second, int(0.3 * size), replace=False),
            ]
        )
        kept = ~has[:, a] & ~has[:, b]
        kept[rows] = True
        posts = merged(sample.where(kept), sample.emoji[a], sample.emoji[b])
        theirs = None if encoded is None else encoded[kept]
        senses = find_senses(posts, words.where(kept), sample.emoji[a], theirs).clusters
        plain = KMeans(5, n_init=10, random_state=0).fit_predict(vectors[rows])
        told = cross_val_score(LogisticRegression(C=3), vectors[rows], has[rows, b]).mean()
        purities = [purity(found, has[rows, b]) for found in (senses.of_post, plain)]
        scores.append([len(senses.stability), *purities, told])
        row(sample.emoji[a] + sample.emoji[b], *np.round(scores[-1], 2))
    row("mean", *np.mean(scores, axis=0).round(3))


def main(given):
    kept = emojikit.filter(given.data / "en_tweets.jsonl.gz", dedupe=True, workers=1)
    posts = list(islice(kept, given.skip, given.skip + POSTS))
    sample = sample_posts(PostReader(posts, ReadSettings()), SampleBlock())
    words = words_of(sample)
    usable = words.has_words & (sample.has.sum(axis=1) > 0)
    sample, words = sample.where(usable), words.where(usable)
    texts = [post.text for post in sample.posts]
    score(sample, words, given.encoder and encoder_vectors(texts, given.encoder), given.pairs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder")
    parser.add_argument("--skip", type=int, default=100_000)
    parser.add_argument("--pairs", type=int, default=25)
    main(parser.parse_args())
