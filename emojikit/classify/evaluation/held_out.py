"""Scored posts, each with the other posts that may make choices for it, and their files."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.settings import USUAL_FOLDS
from emojikit.runtime.artifacts import Artifact, Draft

_FILES = {
    "targets": "targets",
    "predictions": "predictions",
    "probabilities": "probabilities",
    "author_ids": "voices",
    "has_question_mark": "asks",
}


class Fold(NamedTuple):
    rows: Integers
    tuning: Outcomes  # other posts, with probabilities that owe nothing to this fold's labels


@dataclass(frozen=True)
class HeldOut:
    outcomes: Outcomes
    folds: list[Fold]

    @classmethod
    def in_folds(
        cls, outcomes: Outcomes, folds: Integers | None = None, inner: Floats | None = None
    ) -> Self:
        """`inner` is folds × posts × labels: the probabilities that each fold's choices may see.
        Without it, they see the other posts' own."""
        folds = author_folds(outcomes.author_ids) if folds is None else folds
        found = []
        for number, fold in enumerate(np.unique(folds)):
            seen = outcomes if inner is None else replace(outcomes, probabilities=inner[number])
            others = seen.take(np.flatnonzero(folds != fold))
            found.append(Fold(np.flatnonzero(folds == fold), others))
        return cls(outcomes, found)


def author_folds(author_ids: Integers) -> Integers:
    return np.asarray(np.unique(author_ids, return_inverse=True)[1] % USUAL_FOLDS)


@dataclass(frozen=True)
class ModelOutcomes:
    """What a model said of the posts that it did not learn from."""

    validation: Outcomes  # each fold by a calibration and a rule from the others
    folds: Integers | None
    inner: Floats | None  # as `HeldOut.in_folds` takes it
    tuning: Outcomes  # the same posts, by the saved calibration, which was fitted on them
    test: Outcomes | None
    is_cross_validated: bool  # there are no test posts, but every post was scored in its turn

    @property
    def final(self) -> Outcomes:
        return self.validation if self.test is None else self.test

    def held_out(self) -> dict[str, HeldOut]:
        """By name, with the one behind the final scores last."""
        nested = HeldOut.in_folds(self.validation, self.folds, self.inner)
        if self.test is None:
            return {"cross-validation" if self.is_cross_validated else "validation": nested}
        whole = Fold(np.arange(len(self.test)), self.tuning)
        return {"validation": nested, "test": HeldOut(self.test, [whole])}

    @property
    def final_held_out(self) -> HeldOut:
        return [*self.held_out().values()][-1]

    def by_split(self) -> dict[str, Outcomes]:
        """As the files have them, where cross-validated posts stand for the test posts too."""
        has_test = self.test is not None or self.is_cross_validated
        return {"validation": self.validation} | ({"test": self.final} if has_test else {})

    def save(self, draft: Draft) -> None:
        for split, outcomes in self.by_split().items():
            for field, name in _FILES.items():
                draft.save_array(f"{split}/{name}", getattr(outcomes, field))
        draft.save_array("validation/final_probabilities", self.tuning.whole_probabilities())
        nested = "test" if self.is_cross_validated else "validation"
        for name, array in ("folds", self.folds), ("inner_probabilities", self.inner):
            if array is not None:
                draft.save_array(f"{nested}/{name}", array)

    @classmethod
    def load(cls, model: Artifact, labels: list[str], multi_label: bool) -> Self:
        """emojikit 0.1 saved no inner probabilities, and only the final ones for validation."""

        def optional(name: str) -> np.ndarray | None:
            return model.array(name) if model.has(f"{name}.npy") else None

        def outcomes(split: str) -> Outcomes:
            arrays = {field: model.array(f"{split}/{name}") for field, name in _FILES.items()}
            return Outcomes(labels=tuple(labels), multi_label=multi_label, **arrays)

        is_cross_validated = model.has("test/folds.npy")
        nested, tuning = "test" if is_cross_validated else "validation", outcomes("validation")
        if (final := optional("validation/final_probabilities")) is not None:
            tuning = replace(tuning, probabilities=final)
        has_test = model.has("test/targets.npy") and not is_cross_validated
        return cls(
            outcomes(nested),
            optional(f"{nested}/folds"),
            optional(f"{nested}/inner_probabilities"),
            tuning,
            outcomes("test") if has_test else None,
            is_cross_validated,
        )
