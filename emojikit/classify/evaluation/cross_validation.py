"""Fit models and score them on posts that they have not seen: once, or fold by fold.

Cross-validation is nested. A fold's calibration, blend and rule come from the other folds' scores,
and those from models that did not learn from it either.
"""

import shutil
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from emojikit.classify.arrays import Booleans, Floats
from emojikit.classify.calibration import Calibration
from emojikit.classify.data.examples import Examples, number_alike
from emojikit.classify.data.splits import TRAINING, Split, stratified_group_split
from emojikit.classify.decision import DecisionRule
from emojikit.classify.evaluation.held_out import ModelOutcomes, author_folds
from emojikit.classify.evaluation.metrics import headline
from emojikit.classify.evaluation.outcomes import Outcomes, have_question_marks
from emojikit.classify.models.interface import Learner, Model, TrainingData
from emojikit.classify.scores import CurvePoint
from emojikit.classify.settings import CROSS_VALIDATED_UNDER
from emojikit.classify.tuning import Tuning
from emojikit.runtime.progress import track

_INNER_FOLDS = 4
_FEWEST_FOR_A_CURVE = 150  # posts; a quarter of fewer teaches too little to score


class _Scores(NamedTuple):
    outer: Floats  # posts × labels, each post by a model that did not learn from it
    inner: list[Floats]  # for each fold: the same, by models that did not learn from that fold


class CrossValidation:
    """Making one does the training. `members` are places in `learners`, to be blended."""

    def __init__(
        self,
        learners: Sequence[Learner],
        examples: Examples,
        split: Split,
        tuning: Tuning,
        checkpoints: Path,
    ) -> None:
        self._learners, self._examples, self._split = learners, examples, split
        self._tuning, self._checkpoints = tuning, checkpoints
        self._has_question_mark = have_question_marks(examples.texts)
        self._validation = validation = split.validation
        self._fold_numbers = split.parts - TRAINING
        if split.folds == 1:
            self._fold_numbers[validation] = author_folds(examples.author_ids[validation])
        everyone = validation if split.folds == 1 else split.training
        self._folds = [
            everyone & (self._fold_numbers == number)
            for number in np.unique(self._fold_numbers[validation])
        ]
        self._models: list[Model] = []
        self._scores = [self._fit_and_score(member) for member in range(len(learners))]

    def tune(self, members: list[int]) -> tuple[Calibration, DecisionRule, ModelOutcomes]:
        """The calibration and the rule to save, and outcomes that had no part in theirs."""
        scores = np.stack([self._scores[member].outer for member in members])
        calibration, rule = self._tuned(scores, self._validation)
        probabilities = calibration.probabilities(scores)
        final = probabilities, rule.decide(probabilities)
        nested, inner = self._nested([self._scores[member] for member in members], self._validation)
        split = self._split
        outcomes = ModelOutcomes(
            validation=nested,
            folds=self._fold_numbers[self._validation],
            inner=inner,
            tuning=self._outcomes(self._validation, *final),
            test=self._outcomes(split.test, *final) if split.has_test else None,
            is_cross_validated=split.folds > 1 and not split.has_test,
        )
        return calibration, rule, outcomes

    def learning_curve(self, member: int, seed: int) -> list[CurvePoint]:
        """That member's cross-validated macro-F1 from a quarter, half and all of few posts."""
        posts = int(self._split.training.sum())
        if self._split.folds == 1 or not _FEWEST_FOR_A_CURVE <= posts < CROSS_VALIDATED_UNDER:
            return []
        examples, curve = self._examples, []
        units = examples.author_ids if self._split.by == "author" else np.arange(len(examples))
        for count in 4, 2:
            parts = stratified_group_split(examples.targets, units, [1] * count, seed)
            # Two samples of each size, with no post in common, steady the curve.
            found = fmean(self._macro_f1_from(member, parts == part) for part in (0, 1))
            curve.append(CurvePoint(posts=round(posts / count), macro_f1=found))
        whole = headline(self._nested([self._scores[member]], self._validation)[0])
        return [*curve, CurvePoint(posts=posts, macro_f1=whole["macro_f1"])]

    def final_model(self, member: int, refit: bool) -> Model:
        model = self._models[member]
        if not refit or self._split.training.all():
            return model
        data = TrainingData(
            self._examples, self._folder("refit"), self._tuning.loss, choices=model.choices
        )
        return self._learners[member].fit(data)

    def _fit_and_score(self, member: int) -> _Scores:
        split, examples = self._split, self._examples
        if split.folds > 1:
            scores = self._cross_validate(member)
        else:
            outer = np.zeros(examples.targets.shape, np.float32)
            scores = _Scores(outer, [outer] * len(self._folds))
        validation = examples.where(self._validation) if split.folds == 1 else None
        training, folder = examples.where(split.training), self._folder("training")
        model = self._learners[member].fit(
            TrainingData(training, folder, self._tuning.loss, validation)
        )
        if (held_out := ~split.training).any():
            scores.outer[held_out] = model.scores(examples.where(held_out).texts)
        self._models.append(model)
        return scores

    def _cross_validate(self, member: int) -> _Scores:
        outer = np.zeros(self._examples.targets.shape, np.float32)
        inner = []
        with track("Cross-validating", len(self._folds), "folds") as advance:
            for fold in self._folds:
                outer[fold] = self._scores_without(member, fold)[fold]
                inner.append(np.zeros_like(outer))
                for part in self._inner_folds(fold):
                    inner[-1][part] = self._scores_without(member, fold | part)[part]
                advance(1)
        return _Scores(outer, inner)

    def _macro_f1_from(self, member: int, sample: Booleans) -> float:
        """Were only `sample` learnt from. The other posts can then tune, with no inner folds."""
        inner = [self._scores_without(member, fold | ~sample) for fold in self._folds]
        outer = np.zeros_like(inner[0])
        for fold, scores in zip(self._folds, inner, strict=True):
            outer[fold] = scores[fold]
        outcomes, _ = self._nested([_Scores(outer, inner)], self._validation & ~sample)
        return headline(outcomes)["macro_f1"]

    def _inner_folds(self, fold: Booleans) -> list[Booleans]:
        """The other folds, so that each model serves two: ten more fits for five folds."""
        others = self._split.training & ~fold
        units = self._fold_numbers if self._split.folds > 2 else self._examples.author_ids
        numbers = np.full(len(others), -1)
        numbers[others] = np.unique(units[others], return_inverse=True)[1] % _INNER_FOLDS
        return [numbers == number for number in range(numbers.max() + 1)]

    def _scores_without(self, member: int, left_out: Booleans) -> Floats:
        """Of the posts that are left out. They are kept on disk, for a run that is resumed."""
        training = self._split.training & ~left_out
        name = sha256(np.packbits(left_out).tobytes()).hexdigest()[:16]
        done = self._checkpoints / f"{member}-{name}.npy"
        scores = np.zeros(self._examples.targets.shape, np.float32)
        if training.any() and not done.exists():
            folder = self._folder(done.stem)
            data = TrainingData(self._examples.where(training), folder, self._tuning.loss)
            model = self._learners[member].fit(data)
            np.save(folder / done.name, model.scores(self._examples.where(left_out).texts))
            (folder / done.name).replace(done)
            shutil.rmtree(folder)  # a network's checkpoint is large
        if training.any():
            scores[left_out] = np.load(done)
        return scores

    def _nested(self, members: Sequence[_Scores], tuning: Booleans) -> tuple[Outcomes, Floats]:
        """Also, for each fold, the probabilities that its choices were made on."""
        outer = np.stack([member.outer for member in members])
        probabilities, predictions = np.zeros(outer.shape[1:]), np.zeros(outer.shape[1:], bool)
        seen = []
        for number, fold in enumerate(self._folds):
            inner = np.stack([member.inner[number] for member in members])
            calibration, rule = self._tuned(inner, tuning & ~fold)
            seen.append(calibration.probabilities(inner[:, self._validation]))
            probabilities[fold] = calibration.probabilities(outer[:, fold])
            predictions[fold] = rule.decide(probabilities[fold])
        outcomes = self._outcomes(self._validation, probabilities, predictions)
        return outcomes, np.array(seen, np.float32)

    def _tuned(self, scores: Floats, rows: Booleans) -> tuple[Calibration, DecisionRule]:
        return self._tuning.fit(scores[:, rows], self._examples.targets[rows])

    def _outcomes(self, rows: Booleans, probabilities: Floats, predictions: Booleans) -> Outcomes:
        return Outcomes(
            labels=self._examples.labels,
            targets=self._examples.targets[rows],
            predictions=predictions[rows],
            probabilities=probabilities[rows].astype(np.float32),
            author_ids=number_alike(self._examples.author_ids[rows].tolist()),
            has_question_mark=self._has_question_mark[rows],
            multi_label=self._tuning.multi_label,
        )

    def _folder(self, name: str) -> Path:
        (self._checkpoints / name).mkdir(exist_ok=True)
        return self._checkpoints / name
