"""One logistic regression for each label, on TF-IDF of hashed n-grams.

For each label the n-grams are scaled by their naive Bayes log ratio, after Wang and Manning
(2012). Telling n-grams are then regularised less than the rest.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.data.examples import Examples
from emojikit.classify.models.interface import Choices, TrainingData
from emojikit.classify.models.ngrams import (
    BUCKETS,
    FIRST_WORD_BUCKET,
    code_points,
    distinct_buckets,
    weights_by_character,
)
from emojikit.classify.models.word_weights import heaviest_words
from emojikit.classify.settings import Hardware, ModelSettings
from emojikit.runtime.cache import compiled
from emojikit.runtime.progress import track
from emojikit.runtime.workers import core_count

# An n-gram that only one author wrote is left out: it would not generalise, and it could be read
# back from the model.
_FEWEST_AUTHORS = 2
_MOST_FEATURES = 1_000_000
_WORD_WEIGHT = 2.5  # a post has far fewer words than runs of characters
_PENALTY = 0.5  # 1 / C
_RATIO_FLOOR = 0.5
_POSTS_AT_ONCE = 2000
_ARRAYS = ("buckets", "weights", "bias")


@dataclass(frozen=True)
class LinearModel:
    """`weights` has a row for each of `buckets`: a weight for each label, then the n-gram's
    share in the squared length of a post's vector. One row is one trip to memory."""

    buckets: Integers
    weights: Floats
    bias: Floats
    choices: Choices

    def scores(self, texts: Sequence[str]) -> Floats:
        sums = self._sums(texts)
        log_odds = sums[:, :-1] / _lengths(sums) + self.bias
        # Each label was learnt against the rest; a softmax of log probabilities only rescales them.
        return np.asarray(log_odds if self.choices["multi_label"] else -np.logaddexp(0, -log_odds))

    def driving_words(self, text: str, label: int) -> list[tuple[str, float]]:
        length = _lengths(self._sums([text])).item()

        def weights_of(buckets: Integers) -> Floats:
            rows = self._rows[buckets]
            return np.where(rows >= 0, self.weights[rows, label] / length, 0)

        if not len(self.buckets):
            return []
        return heaviest_words(text.lower(), weights_by_character(text, weights_of))

    def save(self, folder: Path) -> None:
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name), allow_pickle=False)

    @cached_property
    def _rows(self) -> Integers:
        return _places(self.buckets, BUCKETS)

    def _sums(self, texts: Sequence[str]) -> Floats:
        sums = np.zeros((len(texts), self.weights.shape[1]), np.float32)
        for start in range(0, len(texts), _POSTS_AT_ONCE):
            buckets, ends = distinct_buckets(*code_points(texts[start : start + _POSTS_AT_ONCE]))
            _sum_rows(self.weights, self._rows.take(buckets), ends, sums[start:])
        return sums


@dataclass(frozen=True)
class LinearLearner:
    settings: ModelSettings

    def fit(self, data: TrainingData) -> LinearModel:
        buckets, idf, features = _tf_idf(data.training)
        has_label = data.training.targets.T > 0
        posts_with = np.bincount(features.indices, minlength=len(buckets))
        weights = np.empty((len(has_label) + 1, len(buckets)), np.float32)
        bias = np.empty(len(has_label), np.float32)
        are_opposites = len(has_label) == 2 and bool((has_label[0] != has_label[1]).all())
        labels = range(len(has_label) - are_opposites)

        room = threading.local()  # fresh memory for each label would cost a fifth of the time

        def fit_label(label: int) -> None:
            if not hasattr(room, "values"):
                room.values = np.empty_like(features.data)
            found = _fit(features, posts_with, has_label[label], self.settings.seed, room.values)
            weights[label], bias[label] = found

        with (
            track("Training", len(labels), "labels") as advance,
            ThreadPoolExecutor(core_count(self.settings.workers)) as pool,
        ):
            for _ in pool.map(fit_label, labels):
                advance(1)
        if are_opposites:
            weights[1], bias[1] = -weights[0], -bias[0]
        weights[-1] = idf
        weights *= idf
        choices = {"multi_label": self.settings.multi_label}
        return LinearModel(buckets, np.ascontiguousarray(weights.T), bias, choices)


def make_learner(settings: ModelSettings) -> LinearLearner:
    return LinearLearner(settings)


def load_model(folder: Path, choices: Choices, hardware: Hardware) -> LinearModel:
    return LinearModel(**{n: np.load(folder / f"{n}.npy") for n in _ARRAYS}, choices=choices)


def _lengths(sums: Floats) -> Floats:
    return np.asarray(np.sqrt(sums[:, -1:]).clip(min=1e-6))


def _places(chosen: Integers, count: int) -> Integers:
    """For every number under `count`, its place among the chosen ones, or -1."""
    places = np.full(count, -1, np.int32)
    places[chosen] = np.arange(len(chosen))
    return places


@compiled()
def _sum_rows(weights: Floats, rows: Integers, ends: Integers, sums: Floats) -> None:
    for post in range(len(ends) - 1):
        total = sums[post]
        for row in rows[ends[post] : ends[post + 1]]:
            if row >= 0:
                for column in range(len(total)):
                    total[column] += weights[row, column]


def _tf_idf(examples: Examples) -> tuple[Integers, Floats, Any]:
    """The buckets in use, their weights, and a row of unit length for each post."""
    from scipy import sparse  # predicting starts sooner without SciPy and scikit-learn
    from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

    found, ends = distinct_buckets(*code_points(examples.texts))
    by_author = np.argsort(examples.author_ids, kind="stable")
    # NumPy's zeros come in large pages, and are many times quicker to touch than numba's.
    table = np.zeros(BUCKETS, np.int32)
    buckets, authors = _number_ngrams(found, ends, examples.author_ids, by_author, table)
    used = np.flatnonzero(authors >= _FEWEST_AUTHORS)
    # Commonest first, so that the rows most read lie together in memory.
    used = used[np.argsort(buckets[used] - authors[used] * np.int64(BUCKETS))[:_MOST_FEATURES]]
    idf = (np.log((len(examples) + 1) / authors[used]) + 1).astype(np.float32)
    idf[buckets[used] >= FIRST_WORD_BUCKET] *= _WORD_WEIGHT

    columns = _places(used, len(buckets)).take(found)
    features = sparse.csr_matrix(
        (np.append(idf, np.float32(0))[columns], columns.clip(min=0), ends),
        shape=(len(examples), len(used)),
    )
    features.eliminate_zeros()
    inplace_csr_row_normalize_l2(features)
    return buckets[used], idf, features


@compiled()
def _number_ngrams(
    found: Integers, ends: Integers, author_ids: Integers, order: Integers, table: Integers
) -> tuple[Integers, Integers]:
    """Replace each bucket in `found` by a number from 0 up. Return each number's bucket, and how
    many authors wrote it. `order` has each author's posts together."""
    known, count = np.empty((min(len(found), BUCKETS), 3), np.int32), 0
    for post in order:
        for place in range(ends[post], ends[post + 1]):
            if not table[found[place]]:
                known[count, 0], known[count, 1], known[count, 2] = found[place], 0, -1
                table[found[place]] = count = count + 1
            found[place] = number = table[found[place]] - 1
            known[number, 1] += known[number, 2] != author_ids[post]
            known[number, 2] = author_ids[post]
    return known[:count, 0], known[:count, 1]


@compiled()
def _scale(data: Floats, columns: Integers, scales: Floats, scaled: Floats) -> None:
    for cell in range(len(data)):
        scaled[cell] = data[cell] * scales[np.uint32(columns[cell])]


def _fit(
    features: Any, posts_with: Integers, chosen: Booleans, seed: int, values: Floats
) -> tuple[Floats, float]:
    """The weights and the bias that tell the chosen posts from the others. `values` is room for
    a copy of the features' values."""
    from sklearn import config_context
    from sklearn.linear_model import SGDClassifier

    posts, share = len(chosen), chosen.mean()
    if share in (0, 1) or not features.nnz:  # a fold may lack a rare label, or any shared n-gram
        return np.zeros(len(posts_with)), np.log((share * posts + 1) / ((1 - share) * posts + 1))
    inside = np.bincount(features[chosen].indices, minlength=len(posts_with))
    # Each side's count against what chance would give it, so that rare n-grams stay near 1.
    ratios = (inside + 1) / (share * posts_with + 1)
    ratios /= (posts_with - inside + 1) / ((1 - share) * posts_with + 1)
    scales = (np.abs(np.log(ratios)) + _RATIO_FLOOR).astype(np.float32)
    _scale(features.data, features.indices, scales, values)
    scaled = type(features)((values, features.indices, features.indptr), features.shape)
    solver = SGDClassifier(
        "log_loss",
        alpha=_PENALTY / posts,
        max_iter=int(np.clip(1000 / np.sqrt(posts), 4, 50)),
        tol=None,
        random_state=seed,
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):
        solver.fit(scaled, chosen, intercept_init=[np.log(share / (1 - share))])
    return solver.coef_[0] * scales, solver.intercept_[0]
