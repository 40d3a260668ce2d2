"""Scores, with intervals that resample authors and not posts."""

from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.evaluation.average_precision import rankings
from emojikit.classify.evaluation.bootstrap import interval, resampled_sums
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.scores import (
    Bin,
    CalibrationScores,
    ExactTest,
    Headline,
    LabelScores,
    Majority,
    McNemar,
    QuestionMarks,
    Scores,
)

_CALIBRATION_BINS = 10
_LEAST_CORRELATION = 0.1  # of a label with question marks, for these to be its rival
_MEASURES = ("precision", "recall", "f1")


class Totals(NamedTuple):
    by_label: Floats  # three rows: hits, predictions and support
    right: float
    tries: float


def score(outcomes: Outcomes, resamples: int, seed: int) -> Scores:
    tallies, totals = _tallies(outcomes), totals_of(outcomes)
    point = _scores(tallies.sum(axis=0))
    random = np.random.default_rng(seed)
    resampled = resampled_sums(tallies, outcomes.author_ids, resamples, random)
    spread = _scores(resampled)
    # Resampling cannot doubt three hits out of three, so each label also gets Jeffreys' prior.
    hit, false_alarm, miss = random.gamma(0.5, size=(3, resamples, len(outcomes.labels)))
    prior = np.hstack([hit, hit + false_alarm, hit + miss, np.zeros((resamples, 2))])
    doubting = _scores(resampled + prior)

    _, given, support = totals.by_label
    by_label = {
        outcomes.labels[i]: LabelScores(
            precision=float(point["precision"][i]),
            recall=float(point["recall"][i]),
            f1=float(point["f1"][i]),
            support=int(support[i]),
            predicted=int(given[i]),
            intervals={m: interval(doubting[m][:, i], point[m][i]) for m in _MEASURES},
            **ranking,
        )
        for i, ranking in enumerate(rankings(outcomes, resamples, seed))
    }
    return Scores(
        **headline_of(totals),
        macro_precision=float(point["macro_precision"]),
        macro_recall=float(point["macro_recall"]),
        weighted_precision=float(point["weighted_precision"]),
        weighted_recall=float(point["weighted_recall"]),
        micro_f1=float(point["micro_f1"]),
        posts=len(outcomes),
        instances=int(totals.tries),
        post_accuracy=float(outcomes.right.mean()),
        multi_label=outcomes.multi_label,
        intervals={n: interval(spread[n], point[n]) for n in point if n not in _MEASURES},
        majority=_majority(outcomes),
        guessing_macro_f1=float(_ratio(2 * given * support / totals.tries, given + support).mean()),
        question_marks=_question_marks(outcomes, resamples, seed),
        labels=by_label,
        confusion={"labels": list(outcomes.labels), "matrix": confusion(outcomes).tolist()},
        calibration=calibration(outcomes),
    )


def totals_of(outcomes: Outcomes) -> Totals:
    sums = _tallies(outcomes).sum(axis=0).astype(float)
    return Totals(sums[:-2].reshape(3, -1), *sums[-2:].tolist())


def headline(outcomes: Outcomes) -> Headline:
    return headline_of(totals_of(outcomes))


def headline_of(totals: Totals, weights: Floats | None = None) -> Headline:
    """`weights` are the labels' in macro-F1."""
    scores = _scores(np.append(totals.by_label, [totals.right, totals.tries]))
    return Headline(
        accuracy=float(scores["accuracy"]),
        macro_f1=float(np.average(scores["f1"], weights=weights)),
        weighted_f1=float(scores["weighted_f1"]),
    )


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


def calibration(outcomes: Outcomes) -> CalibrationScores | None:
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


def mcnemar(first: Outcomes, second: Outcomes) -> McNemar:
    """One trial a post. The paper's, one an instance, is beside it, though copies are not free."""
    by_post = _exact_test(np.sum(first.right & ~second.right), np.sum(second.right & ~first.right))
    if first.multi_label:
        return cast(McNemar, by_post)
    # By name, as the two need not list their labels in one order.
    ours, theirs = (
        np.array([*map(label_key, one.labels)])[one.predictions.argmax(axis=1)]
        for one in (first, second)
    )
    only_first, only_second = (
        (one.targets * one.predictions)[ours != theirs].sum() for one in (first, second)
    )
    return {**by_post, "by_instance": _exact_test(only_first, only_second)}


def _exact_test(only_first: Any, only_second: Any) -> ExactTest:
    from scipy.stats import binomtest  # slow to load

    b, c = int(only_first), int(only_second)
    p = float(binomtest(b, b + c).pvalue) if b + c else 1.0
    return ExactTest(only_first_right=b, only_second_right=c, p=p)


def _tallies(outcomes: Outcomes) -> Integers:
    """A row for each post: hits, predictions and support by label; then right answers and tries."""
    hits, tries = outcomes.targets * outcomes.predictions, outcomes.instances.astype(np.int16)
    right = outcomes.right if outcomes.multi_label else hits.sum(axis=1)
    columns = [hits, outcomes.predictions * tries, outcomes.targets, right[:, None], tries]
    return np.hstack(columns, dtype=np.int16)


def _scores(totals: Any) -> dict[str, Floats]:
    """From summed tallies. A label that is never true nor given scores 0, and counts in macro."""
    hits, given, support = np.split(totals[..., :-2].astype(float), 3, axis=-1)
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


def _majority(outcomes: Outcomes) -> Majority:
    commonest = int(outcomes.targets.sum(axis=0).argmax())
    always = np.zeros_like(outcomes.predictions)
    always[:, commonest] = True
    return {"label": outcomes.labels[commonest], **headline(replace(outcomes, predictions=always))}


def _question_marks(outcomes: Outcomes, resamples: int, seed: int) -> list[QuestionMarks]:
    """What flagging every question mark scores, for each label that goes with one, and the
    model's lead. Both meet the same resamples, so a lead can be clear where intervals overlap."""
    asks = outcomes.has_question_mark
    centred, has_label = asks - asks.mean(), outcomes.targets > 0
    correlation = _ratio(centred @ has_label / len(centred), centred.std() * has_label.std(axis=0))
    least = max(_LEAST_CORRELATION, 3 / np.sqrt(len(centred)))  # beyond chance, among many labels
    rivals = [i for i in np.argsort(-correlation) if correlation[i] >= least]
    if not rivals:
        return []
    flagged = np.broadcast_to(asks[:, None], has_label.shape)

    def f1(tallies: Integers) -> tuple[Floats, Floats]:
        random = np.random.default_rng(seed)
        resampled = resampled_sums(tallies, outcomes.author_ids, resamples, random)
        return _scores(tallies.sum(axis=0))["f1"], _scores(resampled)["f1"]

    ours, our_spread = f1(_tallies(outcomes))
    theirs, their_spread = f1(_tallies(replace(outcomes, predictions=flagged)))
    return [
        {
            "label": outcomes.labels[i],
            "f1": float(theirs[i]),
            "lead": float(ours[i] - theirs[i]),
            "interval": interval(our_spread[:, i] - their_spread[:, i], ours[i] - theirs[i]),
        }
        for i in rivals
    ]


def _reliability(
    probabilities: Floats, successes: Integers, trials: Integers
) -> tuple[float, list[Bin]]:
    bins = np.minimum((probabilities * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    counts, expected, observed = (
        np.bincount(bins, weights) for weights in (trials, probabilities * trials, successes)
    )
    rows: list[Bin] = [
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
