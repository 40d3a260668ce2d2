"""How well probabilities rank the posts of each label, beside how well question marks do."""

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.evaluation.bootstrap import interval, pooled_units
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.scores import Ranking

_MOST_UNITS, _MOST_THRESHOLDS = 500, 100  # in resamples; the estimate itself is exact


def rankings(outcomes: Outcomes, resamples: int, seed: int) -> list[Ranking]:
    """Both meet the same resamples, so a lead can be clear where their intervals overlap."""
    random = np.random.default_rng(seed)
    units = pooled_units(outcomes.author_ids, _MOST_UNITS, random)
    weights = random.exponential(size=(resamples, units.max() + 1)).astype(np.float32)
    found = []
    for column, has_label in enumerate(outcomes.targets.T > 0):
        theirs, their_draws = _resampled(
            outcomes.has_question_mark * 1.0, has_label, units, weights
        )
        ranking = Ranking(
            average_precision=None,
            question_mark_average_precision=theirs,
            average_precision_lead=None,
        )
        chances = outcomes.probabilities
        if chances is not None and not np.isnan(chances[:, column]).any():
            ours, our_draws = _resampled(chances[:, column], has_label, units, weights)
            ranking["average_precision"] = ours
            ranking["average_precision_lead"] = interval(our_draws - their_draws, ours - theirs)
        found.append(ranking)
    return found


def average_precision(scores: Floats, has_label: Booleans) -> float:
    thresholds, one_unit = np.unique(scores[has_label]), np.zeros(len(scores), int)
    return float(_average_precision(_counts(scores, has_label, thresholds, one_unit)[:, 0]))


def _resampled(
    scores: Floats, has_label: Booleans, units: Integers, weights: Floats
) -> tuple[float, Floats]:
    thresholds = np.unique(scores[has_label])
    if not len(thresholds):
        return 0.0, np.zeros(len(weights))
    exact = average_precision(scores, has_label)
    fewer = thresholds[:: -(-len(thresholds) // _MOST_THRESHOLDS)]
    by_unit = _counts(scores, has_label, fewer, units)
    coarseness = exact - _average_precision(by_unit.sum(axis=1))
    return exact, _average_precision(weights @ by_unit) + coarseness


def _counts(scores: Floats, has_label: Booleans, thresholds: Floats, units: Integers) -> Floats:
    """Posts with the label, and all posts, by unit and by the highest threshold that they reach.
    The highest comes first, and last come those that reach none."""
    shape = units.max() + 1, len(thresholds) + 1
    cells = units * shape[1] + len(thresholds) - thresholds.searchsorted(scores, "right")
    counts = [np.bincount(chosen, minlength=np.prod(shape)) for chosen in (cells[has_label], cells)]
    return np.array(counts, np.float32).reshape(2, *shape)


def _average_precision(counts: Floats) -> Floats:
    """scikit-learn's definition, for many resamples at once."""
    found, flagged = counts.cumsum(axis=-1, dtype=float)
    return np.asarray((counts[0] * found / flagged).sum(axis=-1) / found[..., -1])
