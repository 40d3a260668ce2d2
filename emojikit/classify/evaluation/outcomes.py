"""What a model said of some posts, beside what was true. Every score is a function of this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.data.label_groups import Groups, membership
from emojikit.classify.question_marks import has_question_mark
from emojikit.runtime.errors import EmojikitError

_ARRAYS = ("targets", "predictions", "probabilities", "author_ids", "has_question_mark")


def have_question_marks(texts: Iterable[str]) -> Booleans:
    return np.array([has_question_mark(text) for text in texts], bool)


@dataclass(frozen=True)
class Outcomes:
    """The arrays are posts × labels, but for the two that have one value for each post."""

    labels: tuple[str, ...]
    targets: Integers
    predictions: Booleans
    probabilities: Floats | None
    author_ids: Integers
    has_question_mark: Booleans
    multi_label: bool

    def __len__(self) -> int:
        return len(self.targets)

    @property
    def instances(self) -> Integers:
        """Posts × 1. Without `multi_label`, a post is tried once for each label that it has."""
        if self.multi_label:
            return np.ones((len(self), 1), np.int64)
        return np.asarray(self.targets.sum(axis=1, keepdims=True))

    @property
    def right(self) -> Booleans:
        """For each post: the prediction is among its labels; with `multi_label`, equals them."""
        if self.multi_label:
            return np.asarray((self.predictions == (self.targets > 0)).all(axis=1))
        return np.asarray((self.predictions & (self.targets > 0)).any(axis=1))

    def whole_probabilities(self) -> Floats:
        if self.probabilities is None or np.isnan(self.probabilities).any():
            raise EmojikitError(
                "some labels' probabilities are missing", hint="Run `predict` without --top."
            )
        return self.probabilities

    def take(self, rows: Integers) -> Self:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        return replace(self, **{name: a[rows] for name, a in arrays.items() if a is not None})

    def merged(self, groups: Groups) -> Self:
        """Each label replaced by its group, and a group's probabilities summed."""
        return replace(self.merged_by(membership(groups, self.labels) > 0), labels=tuple(groups))

    def merged_by(self, members: Booleans) -> Self:
        """The arrays alone. `members` is labels × groups."""
        summing = members.astype(np.float32)
        targets, probabilities = (self.targets @ summing).astype(np.int16), self.probabilities
        if probabilities is not None and self.multi_label:  # the chance of at least one
            probabilities = -np.expm1(np.log1p(-probabilities.clip(max=1 - 1e-7)) @ summing)
        elif probabilities is not None:
            probabilities = probabilities @ summing
        return replace(
            self,
            targets=targets.clip(max=1) if self.multi_label else targets,
            predictions=self.predictions @ summing > 0,
            probabilities=probabilities,
        )
