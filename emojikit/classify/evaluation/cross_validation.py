"""Fit models and score them on posts that they have not seen: once, or fold by fold."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from emojikit.classify.calibration import Calibration
from emojikit.classify.data.examples import Booleans, Examples, Floats, Integers, number_alike
from emojikit.classify.data.splits import TEST, TRAINING, VALIDATION, Split
from emojikit.classify.decision import DecisionRule
from emojikit.classify.evaluation.metrics import headline
from emojikit.classify.evaluation.outcomes import Outcomes, have_question_marks
from emojikit.classify.models import Learner, Lesson, Model
from emojikit.commands.classifier_options import CROSS_VALIDATED_UNDER
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.runtime.progress import track

_FEWEST_FOR_A_CURVE = 150  # posts; a quarter of fewer teaches too little to score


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
            self._validation = split.training & ~split.picked
            self._cross_validate()
            self._models = self._fit("training", split.training)
            self._score(self._models, self._test)
        self.kinds = [model.kind for model in self._models]

    def judge(self, members: list[int]) -> tuple[Calibration, DecisionRule, dict[str, Outcomes]]:
        """Settle the calibration and the rule on validation posts, and apply them to each part."""
        scores = self._scores[members]
        calibration, rule = self._settle(scores, self._validation)
        probabilities = calibration.probabilities(scores)
        found = probabilities, rule.decide(probabilities)
        results = {"validation": self._outcomes(self._validation, *found)}
        if self._split.has_test:
            results["test"] = self._outcomes(self._test, *found)
        elif self._split.folds > 1:
            results["test"] = self._judge_by_folds(scores)
        return calibration, rule, results

    def learning_curve(self, linear: int) -> list[dict[str, Any]]:
        """That member's cross-validated macro-F1 from a quarter, half and all of few posts."""
        posts = int(self._split.training.sum())
        if self._split.folds == 1 or not _FEWEST_FOR_A_CURVE <= posts < CROSS_VALIDATED_UNDER:
            return []
        places = np.random.default_rng(self._options.seed).permutation(len(self._examples))
        # Two samples of each size, with no post in common, steady the curve.
        draws = {
            1 / parts: [self._scores_from(linear, places % parts == part) for part in (0, 1)]
            for parts in (4, 2)
        }
        return [
            {
                "posts": round(share * posts),
                "macro_f1": fmean(headline(self._judge_by_folds(s))["macro_f1"] for s in found),
            }
            for share, found in {**draws, 1: [self._scores[[linear]]]}.items()
        ]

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
                    self._score(self._fit(f"fold-{number}", self._split.training & ~fold), fold)
                    np.save(self._checkpoints / "partial.npy", self._scores[:, fold])
                    (self._checkpoints / "partial.npy").replace(done)
                    shutil.rmtree(self._folder(f"fold-{number}"))
                self._scores[:, fold] = np.load(done)
                advance(1)

    def _scores_from(self, member: int, sample: Booleans) -> Floats:
        """Cross-validated scores, were only the posts in `sample` learnt from."""
        scores = np.zeros_like(self._scores[:1])
        for fold in self._folds:
            training = self._examples.where(sample & self._split.training & ~fold)
            model = self._learners[member].fit(Lesson(training, self._checkpoints, self._loss))
            scores[0, fold] = model.scores(self._examples.where(fold).texts)
        return scores

    def _judge_by_folds(self, scores: Floats) -> Outcomes:
        """Each fold, by a calibration and a rule from the others."""
        probabilities, predictions = np.zeros(scores.shape[1:]), np.zeros(scores.shape[1:], bool)
        for fold in self._folds:
            calibration, rule = self._settle(scores, self._validation & ~fold)
            probabilities[fold] = calibration.probabilities(scores[:, fold])
            predictions[fold] = rule.decide(probabilities[fold])
        outcomes = self._outcomes(self._validation, probabilities, predictions)
        return replace(outcomes, folds=self._split.parts[self._validation] - TRAINING)

    def _outcomes(self, rows: Booleans, probabilities: Floats, predictions: Booleans) -> Outcomes:
        part = self._examples.where(rows)
        return Outcomes(
            labels=part.labels,
            targets=part.targets,
            predictions=predictions[rows],
            probabilities=probabilities[rows].astype(np.float32),
            voices=number_alike(part.voices),
            asks=have_question_marks(part.texts),
            multi_label=self._options.multi_label,
        )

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
