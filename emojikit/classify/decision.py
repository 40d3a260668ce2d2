"""From probabilities to a prediction, and to an alert.

The likeliest label gives the best accuracy, but hardly ever names a rare label. Giving a post the
label k raises that label's F1 by (2p − F1) / (posts with k + posts given k), so the best rule for
macro-F1 takes the label for which that gain is largest.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.settings import Goal

PRECISION = 0.8  # of alerts

_CANDIDATES = np.arange(50, 101) / 100  # an alert must be likelier right than wrong
_DOUBT = 10  # imagined posts that are just at the threshold, so that a few lucky ones decide little
_ROUNDS, _STRIDE = 30, 0.3
_THRESHOLDS = np.linspace(-6, 4, 101)  # as log odds
_BLUR = 0.15  # likewise: a threshold should not hang on which side of it one post fell


@dataclass(frozen=True)
class DecisionRule:
    """The label with the highest `scale × (p − threshold)`; with `multi_label`, all above zero."""

    scales: Floats
    thresholds: Floats
    multi_label: bool

    @classmethod
    def likeliest(cls, label_count: int, multi_label: bool) -> Self:
        return cls(np.ones(label_count), np.full(label_count, 0.5 * multi_label), multi_label)

    @classmethod
    def fit(cls, probabilities: Floats, targets: Integers, multi_label: bool, goal: Goal) -> Self:
        rule = cls.likeliest(targets.shape[1], multi_label)
        if goal == "accuracy" or not len(targets):
            return rule
        if multi_label:
            thresholds = [*map(_best_threshold, probabilities.T, targets.T)]
            return cls(rule.scales, np.array(thresholds), multi_label)

        # Half what was seen and half what the probabilities expect: steadier for rare labels.
        instances = targets.sum(axis=1, keepdims=True)
        truth = (targets + probabilities * instances) / 2
        support = truth.sum(axis=0) + 1e-9
        worth = support if goal == "weighted-f1" else np.ones(len(support))
        tried = []
        for _ in range(_ROUNDS):
            given = rule.decide(probabilities)
            sizes = support + (given * instances).sum(axis=0)
            f1 = 2 * (given * truth).sum(axis=0) / sizes
            tried.append((float(worth @ f1), rule))
            scales = rule.scales ** (1 - _STRIDE) * (worth / sizes.clip(min=1)) ** _STRIDE
            thresholds = rule.thresholds * (1 - _STRIDE) + f1 / 2 * _STRIDE
            rule = cls(scales / scales.mean(), thresholds, multi_label)
        return max(tried, key=lambda score_and_rule: score_and_rule[0])[1]

    def margins(self, probabilities: Floats) -> Floats:
        """For each post, how far it is from being given other labels."""
        gains = self.scales * (probabilities - self.thresholds)
        if self.multi_label:
            return np.asarray(np.abs(gains).min(axis=1))
        return np.asarray(np.ptp(np.sort(gains, axis=1)[:, -2:], axis=1))

    def decide(self, probabilities: Floats) -> Booleans:
        """Posts × labels: true where the label is given."""
        gains = self.scales * (probabilities - self.thresholds)
        if self.multi_label:
            return np.asarray(gains >= 0)
        return np.asarray(gains.argmax(axis=1)[:, None] == np.arange(len(self.scales)))


def alert_thresholds(probabilities: Floats, targets: Integers) -> Floats:
    """For each label, the lowest threshold that has `PRECISION` on these validation posts."""
    flagged = np.array([(probabilities >= t).sum(axis=0) for t in _CANDIDATES])
    right = np.array([((probabilities >= t) & (targets > 0)).sum(axis=0) for t in _CANDIDATES])
    precise = (right + _DOUBT * _CANDIDATES[:, None]) / (flagged + _DOUBT) >= PRECISION
    return np.where(precise.any(axis=0), _CANDIDATES[precise.argmax(axis=0)], 1.0)


def _best_threshold(probabilities: Floats, has_label: Integers) -> float:
    if not has_label.any():
        return 0.5
    odds = probabilities.clip(1e-9, 1 - 1e-9) / (1 - probabilities).clip(min=1e-9)
    given = (1 + np.tanh((np.log(odds) - _THRESHOLDS[:, None]) / (2 * _BLUR))) / 2
    f1 = 2 * (given @ has_label) / (given.sum(axis=1) + has_label.sum())
    return float(1 / (1 + np.exp(-_THRESHOLDS[f1.argmax()])))
