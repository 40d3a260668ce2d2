"""What is settled on held-out posts once the models are fitted: the calibration and the rule."""

from dataclasses import dataclass

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.calibration import Calibration
from emojikit.classify.decision import DecisionRule
from emojikit.classify.settings import Goal


@dataclass(frozen=True)
class Tuning:
    multi_label: bool
    calibrate: bool
    goal: Goal
    shares: Floats | None = None  # of the labels in training, where held-out posts have others

    def fit(self, scores: Floats, targets: Integers) -> tuple[Calibration, DecisionRule]:
        calibration = self._calibration(scores, targets)
        probabilities = calibration.probabilities(scores)
        return calibration, DecisionRule.fit(probabilities, targets, self.multi_label, self.goal)

    def loss(self, scores: Floats, targets: Integers) -> float:
        """After calibration, as a later epoch is often both better and more overconfident."""
        return self._calibration(scores[None], targets).loss(scores[None], targets)

    def _calibration(self, scores: Floats, targets: Integers) -> Calibration:
        if self.calibrate and len(targets):
            return Calibration.fit(scores, targets, self.multi_label, self.shares)
        return Calibration.neutral(scores, self.multi_label)
