"""The probability from which a label is sure enough to alert somebody."""

import numpy as np

from emojikit.classify.arrays import Floats, Integers

PRECISION = 0.8
LOWEST_THRESHOLD = 0.5  # an alert must be likelier right than wrong

_CANDIDATES = np.arange(100 * LOWEST_THRESHOLD, 101) / 100
_DOUBT = 10  # imagined posts that are just at the threshold, so that a few lucky ones decide little


def alert_thresholds(probabilities: Floats, targets: Integers) -> Floats:
    """For each label, the lowest threshold that has `PRECISION` on these validation posts."""
    flagged = np.array([(probabilities >= t).sum(axis=0) for t in _CANDIDATES])
    right = np.array([((probabilities >= t) & (targets > 0)).sum(axis=0) for t in _CANDIDATES])
    precise = (right + _DOUBT * _CANDIDATES[:, None]) / (flagged + _DOUBT) >= PRECISION
    return np.where(precise.any(axis=0), _CANDIDATES[precise.argmax(axis=0)], 1.0)
