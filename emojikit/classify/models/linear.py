"""The linear model, as it predicts. Loading it imports neither scikit-learn nor torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from emojikit.classify.data.examples import Floats, Integers
from emojikit.classify.models.ngrams import BUCKETS, code_points, distinct_buckets
from emojikit.runtime.cache import compiled

_POSTS_AT_ONCE = 2000


class LinearModel:
    """`weights` has a row for each of `buckets`: a weight for each label, then the n-gram's
    share in the squared length of a post's vector. One row is one trip to memory."""

    kind = "linear"

    def __init__(
        self, buckets: Integers, weights: Floats, bias: Floats, choices: Mapping[str, Any]
    ) -> None:
        self.choices = choices
        self._arrays: dict[str, Any] = {"buckets": buckets, "weights": weights, "bias": bias}
        self._rows = rows_of(buckets)

    def scores(self, texts: Sequence[str]) -> Floats:
        weights, bias = self._arrays["weights"], self._arrays["bias"]
        sums = np.zeros((len(texts), weights.shape[1]), np.float32)
        for start in range(0, len(texts), _POSTS_AT_ONCE):
            buckets, ends = distinct_buckets(*code_points(texts[start : start + _POSTS_AT_ONCE]))
            _sum_rows(weights, self._rows.take(buckets), ends, sums[start:])
        log_odds = sums[:, :-1] / np.sqrt(sums[:, -1:]).clip(min=1e-6) + bias
        # Each label was learnt against the rest; a softmax of log probabilities only rescales them.
        return np.asarray(log_odds if self.choices["multi_label"] else -np.logaddexp(0, -log_odds))

    def save(self, folder: Path) -> None:
        for name, array in self._arrays.items():
            np.save(folder / f"{name}.npy", array, allow_pickle=False)

    @classmethod
    def load(cls, folder: Path, choices: Mapping[str, Any]) -> Self:
        arrays = {name: np.load(folder / f"{name}.npy") for name in ("buckets", "weights", "bias")}
        return cls(**arrays, choices=choices)


def rows_of(buckets: Integers) -> Integers:
    """For every possible bucket, its place among `buckets`, or -1."""
    rows = np.full(BUCKETS, -1, np.int32)
    rows[buckets] = np.arange(len(buckets))
    return rows


@compiled()
def _sum_rows(weights: Floats, rows: Integers, ends: Integers, sums: Floats) -> None:
    for post in range(len(ends) - 1):
        total = sums[post]
        for row in rows[ends[post] : ends[post + 1]]:
            if row >= 0:
                for column in range(len(total)):
                    total[column] += weights[row, column]
