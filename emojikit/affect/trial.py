"""Fit models and score them on posts that they have not seen: once, or fold by fold."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emojikit.affect.calibration import Calibration
from emojikit.affect.decision import DecisionRule
from emojikit.affect.examples import Booleans, Examples, Floats, Integers, number_alike
from emojikit.affect.models import Learner, Lesson, Model
from emojikit.affect.options import TrainClassifierOptions
from emojikit.affect.outcomes import Outcomes
from emojikit.affect.splits import TEST, TRAINING, VALIDATION, Split
from emojikit.runtime.progress import track


class Trial:
    """Making one does the training. `members` are places in `learners`, to be blended."""

    def __init__(
        self,
        learners: Sequence[Learner],
        examples: Examples,
        split: Split,
        options: TrainClassifierOptions,
        checkpoints: Path,
    ) -> None:
        self._learners, self._examples, self._split = learners, examples, split
        self._options, self._checkpoints = options, checkpoints
        self._scores = np.zeros((len(learners), *examples.targets.shape), np.float32)
        self._test = split.parts == TEST
        self._folds = [split.parts == TRAINING + fold for fold in range(split.folds)]
        if split.folds == 1:
            self._validation = split.parts == VALIDATION
            validation = examples.where(self._validation)
            self._models = self._fit("training", split.training, validation)
            self._score(self._models, self._validation | self._test)
        else:
            self._validation = split.training
            self._cross_validate()
            self._models = self._fit("training", split.training)
            self._score(self._models, self._test)
        self.kinds = [model.kind for model in self._models]

    def judge(self, members: list[int]) -> tuple[Calibration, DecisionRule, dict[str, Outcomes]]:
        """Settle the calibration and the rule on validation posts, and apply them to each part."""
        scores = self._scores[members]
        calibration, rule = self._settle(scores, self._validation)
        probabilities = calibration.probabilities(scores)
        predictions = rule.decide(probabilities)

        def outcomes(rows: Booleans) -> Outcomes:
            part = self._examples.where(rows)
            found = predictions[rows], probabilities[rows].astype(np.float32)
            return Outcomes(
                part.labels, part.targets, *found, number_alike(part.voices), rule.multi_label
            )

        results = {"validation": outcomes(self._validation)}
        if self._split.has_test:
            results["test"] = outcomes(self._test)
        elif self._split.folds > 1:  # each fold, by a calibration and a rule from the others
            for fold in self._folds:
                others_calibration, others_rule = self._settle(scores, self._validation & ~fold)
                probabilities[fold] = others_calibration.probabilities(scores[:, fold])
                predictions[fold] = others_rule.decide(probabilities[fold])
            results["test"] = outcomes(self._validation)
        return calibration, rule, results

    def final_models(self, members: list[int]) -> list[Model]:
        if not self._options.refit or self._split.training.all():
            return [self._models[member] for member in members]
        folder = self._folder("refit")
        return [
            self._learners[member].fit(
                Lesson(self._examples, folder, self._loss, choices=self._models[member].choices)
            )
            for member in members
        ]

    def _cross_validate(self) -> None:
        with track("Cross-validating", len(self._folds), "folds") as advance:
            for number, fold in enumerate(self._folds):
                # A finished fold is needed for its scores alone, and its checkpoint is large.
                done = self._checkpoints / f"fold-{number}.npy"
                if not done.exists():
                    self._score(self._fit(f"fold-{number}", self._validation & ~fold), fold)
                    np.save(self._checkpoints / "partial.npy", self._scores[:, fold])
                    (self._checkpoints / "partial.npy").replace(done)
                    shutil.rmtree(self._folder(f"fold-{number}"))
                self._scores[:, fold] = np.load(done)
                advance(1)

    def _fit(self, name: str, rows: Booleans, validation: Examples | None = None) -> list[Model]:
        lesson = Lesson(self._examples.where(rows), self._folder(name), self._loss, validation)
        return [learner.fit(lesson) for learner in self._learners]

    def _score(self, models: Sequence[Model], rows: Booleans) -> None:
        texts = self._examples.where(rows).texts
        self._scores[:, rows] = [model.scores(texts) for model in models]

    def _settle(self, scores: Floats, rows: Booleans) -> tuple[Calibration, DecisionRule]:
        scores, targets = scores[:, rows], self._examples.targets[rows]
        calibration = self._calibrate(scores, targets)
        probabilities = calibration.probabilities(scores)
        goal, multi_label = self._options.decide_for, self._options.multi_label
        return calibration, DecisionRule.fit(probabilities, targets, multi_label, goal)

    def _calibrate(self, scores: Floats, targets: Integers) -> Calibration:
        multi_label = self._options.multi_label
        if not self._options.calibrate:
            return Calibration.neutral(scores, multi_label)
        if multi_label or self._options.valid is None:
            return Calibration.fit(scores, targets, multi_label)
        # A validation file may be from another time, with a mix of labels all its own.
        counts = self._examples.targets[self._split.training].sum(axis=0) + 1
        return Calibration.fit(scores, targets, multi_label, shares=counts / counts.sum())

    def _loss(self, scores: Floats, targets: Integers) -> float:
        """After calibration, as a later epoch is often both better and more overconfident."""
        return self._calibrate(scores[None], targets).loss(scores[None], targets)

    def _folder(self, name: str) -> Path:
        (self._checkpoints / name).mkdir(exist_ok=True)
        return self._checkpoints / name
