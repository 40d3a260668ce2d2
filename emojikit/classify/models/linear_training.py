"""Fit the linear model: one logistic regression for each label, on TF-IDF of hashed n-grams.

For each label the n-grams are scaled by their naive Bayes log ratio, after Wang and Manning
(2012). Telling n-grams are then regularised less than the rest.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import normalize

from emojikit.classify.data.examples import Booleans, Examples, Floats, Integers
from emojikit.classify.models import Lesson
from emojikit.classify.models.linear import LinearModel, rows_of
from emojikit.classify.models.ngrams import (
    BUCKETS,
    FIRST_WORD_BUCKET,
    code_points,
    distinct_buckets,
)
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.runtime.cache import compiled
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.progress import track
from emojikit.runtime.workers import core_count

# An n-gram that only one author wrote is left out: it would not generalise, and it could be read
# back from the model.
_FEWEST_VOICES = 2
_MOST_FEATURES = 1_000_000
_WORD_WEIGHT = 2.5  # a post has far fewer words than runs of characters
_PENALTY = 0.5  # 1 / C
_RATIO_FLOOR = 0.5


class LinearLearner:
    def __init__(self, options: TrainClassifierOptions) -> None:
        self._seed, self._threads = options.seed, core_count(options.workers)
        self._choices = {"multi_label": options.multi_label}

    def study(self, texts: Sequence[str], voices: Integers, checkpoints: Path, keep: Path) -> None:
        """Unlabelled text teaches this model nothing."""

    def fit(self, lesson: Lesson) -> LinearModel:
        buckets, idf, features = _tf_idf(lesson.training)
        has_label = lesson.training.targets.T > 0
        posts_with = np.bincount(features.indices, minlength=len(buckets))
        weights = np.empty((len(has_label) + 1, len(buckets)), np.float32)
        bias = np.empty(len(has_label), np.float32)

        def fit_label(label: int) -> None:
            weights[label], bias[label] = _fit(features, posts_with, has_label[label], self._seed)

        with (
            track("Training", len(has_label), "labels") as advance,
            ThreadPoolExecutor(self._threads) as pool,
        ):
            for _ in pool.map(fit_label, range(len(has_label))):
                advance(1)
        weights[-1] = idf
        weights *= idf
        return LinearModel(buckets, np.ascontiguousarray(weights.T), bias, self._choices)


def _tf_idf(examples: Examples) -> tuple[Integers, Floats, Any]:
    """The buckets in use, their weights, and a row of unit length for each post."""
    found, ends = distinct_buckets(*code_points(examples.texts))
    by_voice = np.argsort(examples.voices, kind="stable")
    voices_using = _count_voices(found, ends, examples.voices, by_voice)
    buckets = np.flatnonzero(voices_using >= _FEWEST_VOICES).astype(np.int32)
    if not len(buckets):
        raise EmojikitError(
            "the training posts are all copies of one text: there is nothing to learn"
        )
    # Commonest first, so that the rows most read lie together in memory.
    buckets = buckets[np.argsort(-voices_using[buckets], kind="stable")[:_MOST_FEATURES]]
    idf = (np.log((len(examples) + 1) / voices_using[buckets]) + 1).astype(np.float32)
    idf[buckets >= FIRST_WORD_BUCKET] *= _WORD_WEIGHT

    columns = rows_of(buckets)[found]
    features = sparse.csr_matrix(
        (np.append(idf, np.float32(0))[columns], columns.clip(min=0), ends),
        shape=(len(examples), len(buckets)),
    )
    features.eliminate_zeros()
    return buckets, idf, normalize(features, copy=False)


@compiled()
def _count_voices(buckets: Integers, ends: Integers, voices: Integers, order: Integers) -> Integers:
    counts_and_last = np.zeros((BUCKETS, 2), np.int32)
    for post in order:
        for bucket in buckets[ends[post] : ends[post + 1]]:
            counts_and_last[bucket, 0] += counts_and_last[bucket, 1] != voices[post] + 1
            counts_and_last[bucket, 1] = voices[post] + 1
    return counts_and_last[:, 0].copy()


def _fit(features: Any, posts_with: Integers, chosen: Booleans, seed: int) -> tuple[Floats, float]:
    """The weights and the bias that tell the chosen posts from the others."""
    posts, share = len(chosen), chosen.mean()
    if share in (0, 1):  # a rare label can be missing from a fold
        return np.zeros(len(posts_with)), (2 * share - 1) * np.log(posts + 1)
    inside = np.bincount(features[chosen].indices, minlength=len(posts_with))
    # Each side's count against what chance would give it, so that rare n-grams stay near 1.
    ratios = (inside + 1) / (share * posts_with + 1)
    ratios /= (posts_with - inside + 1) / ((1 - share) * posts_with + 1)
    scales = (np.abs(np.log(ratios)) + _RATIO_FLOOR).astype(np.float32)
    values = scales.take(features.indices)
    values *= features.data
    scaled = sparse.csr_matrix((values, features.indices, features.indptr), features.shape)
    solver = SGDClassifier(
        "log_loss",
        alpha=_PENALTY / posts,
        max_iter=int(np.clip(1000 / np.sqrt(posts), 4, 50)),
        tol=None,
        random_state=seed,
    ).fit(scaled, chosen, intercept_init=[np.log(share / (1 - share))])
    return solver.coef_[0] * scales, solver.intercept_[0]
