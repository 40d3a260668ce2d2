"""Scores, with intervals that resample authors and not posts."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import bdtr

from emojikit.classify.data.examples import Floats, Integers
from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.evaluation.outcomes import Outcomes

HEADLINE = ("accuracy", "macro_f1", "weighted_f1")

_MOST_UNITS = 2000
_CALIBRATION_BINS = 10
_LEAST_CORRELATION = 0.1  # of a label with question marks, for these to be its rival
_MEASURES = ("precision", "recall", "f1")


def score(outcomes: Outcomes, resamples: int, seed: int) -> dict[str, Any]:
    """Everything that `evaluate` prints and `metrics.json` holds."""
    tallies = _tallies(outcomes)
    point = _scores(tallies.sum(axis=0))
    random = np.random.default_rng(seed)
    resampled = _resample(tallies, outcomes.voices, resamples, random)
    spread = _scores(resampled)
    # Resampling cannot doubt three hits out of three, so each label also gets Jeffreys' prior.
    hit, false_alarm, miss = random.gamma(0.5, size=(3, resamples, len(outcomes.labels)))
    prior = np.hstack([hit, hit + false_alarm, hit + miss, np.zeros((resamples, 2))])
    doubting = _scores(resampled + prior)

    _, given, support = _by_label(tallies.sum(axis=0))
    by_label = {
        label: {
            **{measure: float(point[measure][index]) for measure in _MEASURES},
            "support": int(support[index]),
            "predicted": int(given[index]),
            "intervals": {m: _interval(doubting[m][:, index], point[m][index]) for m in _MEASURES},
        }
        for index, label in enumerate(outcomes.labels)
    }
    averages = [name for name in point if name not in _MEASURES]
    return {
        **{name: float(point[name]) for name in averages},
        "posts": len(outcomes),
        "instances": int(outcomes.instances.sum()),
        "multi_label": outcomes.multi_label,
        "intervals": {name: _interval(spread[name], point[name]) for name in averages},
        "majority": _majority(outcomes),
        "question_marks": _question_marks(outcomes, resamples, seed),
        "labels": by_label,
        "confusion": {"labels": list(outcomes.labels), "matrix": confusion(outcomes).tolist()},
        "calibration": calibration(outcomes),
    }


def headline(outcomes: Outcomes) -> dict[str, float]:
    return _headline(_tallies(outcomes).sum(axis=0))


def headline_of_confusion(matrix: Any) -> dict[str, float]:
    by_label = [matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)]
    return _headline(np.hstack([*by_label, matrix.trace(), matrix.sum()]))


def _headline(totals: Any) -> dict[str, float]:
    scores = _scores(totals)
    return {name: float(scores[name]) for name in HEADLINE}


def confusion(outcomes: Outcomes) -> Integers:
    """True labels down, predicted ones across.

    With `multi_label`, a cell off the diagonal counts the posts where the row's label was missed
    and the column's was given wrongly.
    """
    targets, given = outcomes.targets.astype(float), outcomes.predictions.astype(float)
    if not outcomes.multi_label:
        return np.asarray(targets.T @ given, np.int64)
    hits = targets * given
    return np.asarray((targets - hits).T @ (given - hits) + np.diag(hits.sum(axis=0)), np.int64)


def calibration(outcomes: Outcomes) -> dict[str, Any] | None:
    """`error` is the expected calibration error of each post's likeliest label, and
    `label_error` that of every label's probability, which is smaller as most are near zero."""
    probabilities, instances = outcomes.probabilities, outcomes.instances
    if probabilities is None or np.isnan(probabilities).all(axis=1).any():
        return None
    top = np.arange(len(outcomes)), np.nanargmax(probabilities, axis=1)
    error, bins = _reliability(probabilities[top], outcomes.targets[top], instances[:, 0])
    if np.isnan(probabilities).any():  # `predict --top` left them out
        return {"error": error, "bins": bins, "label_error": None, "label_bins": None}
    trials = np.broadcast_to(instances, probabilities.shape).ravel()
    label_error, label_bins = _reliability(probabilities.ravel(), outcomes.targets.ravel(), trials)
    return {"error": error, "bins": bins, "label_error": label_error, "label_bins": label_bins}


def mcnemar(first: Outcomes, second: Outcomes) -> dict[str, Any]:
    """One trial a post. The paper's, one an instance, is beside it, though copies are not free."""
    by_post = _exact_test(np.sum(first.right & ~second.right), np.sum(second.right & ~first.right))
    if first.multi_label:
        return by_post
    # By name, as the two need not list their labels in one order.
    ours, theirs = (
        np.array([*map(label_key, one.labels)])[one.predictions.argmax(axis=1)]
        for one in (first, second)
    )
    only_first, only_second = (
        (one.targets * one.predictions)[ours != theirs].sum() for one in (first, second)
    )
    return {**by_post, "by_instance": _exact_test(only_first, only_second)}


def pooled_units(voices: Integers, most: int, random: np.random.Generator) -> Integers:
    """What is resampled. Pooling voices at random bounds the work, and changes no variance."""
    distinct, units = np.unique(voices, return_inverse=True)
    return np.asarray(random.permutation(len(distinct))[units] % most)


def _exact_test(only_first: Any, only_second: Any) -> dict[str, Any]:
    b, c = int(only_first), int(only_second)
    p = min(1.0, 2 * float(bdtr(min(b, c), b + c, 0.5))) if b + c else 1.0
    return {"only_first_right": b, "only_second_right": c, "p": p}


def _tallies(outcomes: Outcomes) -> Integers:
    """A row for each post: hits, predictions and support by label; then right answers and tries."""
    hits, tries = outcomes.targets * outcomes.predictions, outcomes.instances.astype(np.int16)
    right = outcomes.right if outcomes.multi_label else hits.sum(axis=1)
    columns = [hits, outcomes.predictions * tries, outcomes.targets, right[:, None], tries]
    return np.hstack(columns, dtype=np.int16)


def _by_label(totals: Any) -> list[Floats]:
    return np.split(totals[..., :-2].astype(float), 3, axis=-1)


def _scores(totals: Any) -> dict[str, Floats]:
    """From summed tallies. A label that is never true nor given scores 0, and counts in macro."""
    hits, given, support = _by_label(totals)
    by_label = {
        "precision": _ratio(hits, given),
        "recall": _ratio(hits, support),
        "f1": _ratio(2 * hits, given + support),
    }
    shares = _ratio(support, support.sum(axis=-1, keepdims=True))
    scores = {"accuracy": _ratio(totals[..., -2], totals[..., -1])}
    for measure in reversed(_MEASURES):
        scores[f"macro_{measure}"] = by_label[measure].mean(axis=-1)
        scores[f"weighted_{measure}"] = (by_label[measure] * shares).sum(axis=-1)
    scores["micro_f1"] = _ratio(2 * hits.sum(axis=-1), (given + support).sum(axis=-1))
    return scores | by_label


def _ratio(part: Any, whole: Any) -> Floats:
    return np.asarray(part / np.where(whole > 0, whole, 1))


def _resample(
    tallies: Integers, voices: Integers, count: int, random: np.random.Generator
) -> Floats:
    """The Bayesian bootstrap: no resample lacks a rare label, which would drag macro-F1 down."""
    units = pooled_units(voices, _MOST_UNITS, random)
    by_unit = sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units))))) @ tallies
    return np.asarray(random.exponential(size=(count, len(by_unit))) @ by_unit)


def _interval(resampled: Floats, point: Any) -> list[float]:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return [float(min(low, point)), float(max(high, point))]


def _majority(outcomes: Outcomes) -> dict[str, Any]:
    commonest = int(outcomes.targets.sum(axis=0).argmax())
    always = np.zeros_like(outcomes.predictions)
    always[:, commonest] = True
    return {"label": outcomes.labels[commonest], **headline(replace(outcomes, predictions=always))}


def _question_marks(outcomes: Outcomes, resamples: int, seed: int) -> list[dict[str, Any]]:
    """What flagging every question mark scores, for each label that goes with one, and the
    model's lead. Both meet the same resamples, so a lead can be clear where intervals overlap."""
    centred, has_label = outcomes.asks - outcomes.asks.mean(), outcomes.targets > 0
    correlation = _ratio(centred @ has_label / len(centred), centred.std() * has_label.std(axis=0))
    least = max(_LEAST_CORRELATION, 3 / np.sqrt(len(centred)))  # beyond chance, among many labels
    rivals = [i for i in np.argsort(-correlation) if correlation[i] >= least]
    if not rivals:
        return []
    flagged = np.broadcast_to(outcomes.asks[:, None], has_label.shape)

    def f1(tallies: Integers) -> tuple[Floats, Floats]:
        resampled = _resample(tallies, outcomes.voices, resamples, np.random.default_rng(seed))
        return _scores(tallies.sum(axis=0))["f1"], _scores(resampled)["f1"]

    ours, our_spread = f1(_tallies(outcomes))
    theirs, their_spread = f1(_tallies(replace(outcomes, predictions=flagged)))
    return [
        {
            "label": outcomes.labels[i],
            "f1": float(theirs[i]),
            "lead": float(ours[i] - theirs[i]),
            "interval": _interval(our_spread[:, i] - their_spread[:, i], ours[i] - theirs[i]),
        }
        for i in rivals
    ]


def _reliability(
    probabilities: Floats, successes: Integers, trials: Integers
) -> tuple[float, list[dict[str, Any]]]:
    bins = np.minimum((probabilities * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    counts, expected, observed = (
        np.bincount(bins, weights) for weights in (trials, probabilities * trials, successes)
    )
    rows = [
        {
            "from": index / _CALIBRATION_BINS,
            "to": (index + 1) / _CALIBRATION_BINS,
            "count": int(counts[index]),
            "expected": float(expected[index] / counts[index]),
            "observed": float(observed[index] / counts[index]),
        }
        for index in np.flatnonzero(counts).tolist()
    ]
    return float(np.abs(expected - observed).sum() / counts.sum()), rows
