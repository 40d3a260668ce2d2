"""Fewer labels score higher anyway. These are the scores that a grouping has to beat.

Each fold of the scored posts has its own grouping, since other posts must choose it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from emojikit.classify.arrays import Booleans, Floats
from emojikit.classify.data.label_groups import Groups, membership
from emojikit.classify.decision import DecisionRule
from emojikit.classify.evaluation.held_out import Fold, HeldOut
from emojikit.classify.evaluation.metrics import Totals, headline, headline_of, totals_of
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.scores import (
    HEADLINE,
    AmongRandom,
    Controls,
    Headline,
    HeadlineScore,
)
from emojikit.classify.settings import Goal, Resampling
from emojikit.runtime.progress import track


def merge_and_decide(held_out: HeldOut, groups: Groups, goal: Goal) -> Outcomes:
    """The old model with its probabilities summed by group, and a rule of its own, chosen on
    other posts just as a retrained model's would be."""
    merged = held_out.outcomes.merged(groups)
    predictions = np.zeros_like(merged.predictions)
    for fold in held_out.folds:
        predictions[fold.rows] = _merged_fold(held_out, fold, groups, goal).predictions
    return replace(merged, predictions=predictions)


def merging_controls(
    held_out: HeldOut, by_fold: Sequence[Groups], goal: Goal, resampling: Resampling
) -> Controls:
    """The scores before and after merging, and where the groups stand among random ones."""
    members = [membership(groups, held_out.outcomes.labels) > 0 for groups in by_fold]
    merged = [
        totals_of(_merged_fold(held_out, fold, groups, goal))
        for fold, groups in zip(held_out.folds, by_fold, strict=True)
    ]
    return Controls(
        unmerged=headline(held_out.outcomes),
        merged=_pooled(merged, members),
        random=_among_random(held_out, members, resampling),
        independent=True,
    )


def _merged_fold(held_out: HeldOut, fold: Fold, groups: Groups, goal: Goal) -> Outcomes:
    tuning, scored = fold.tuning.merged(groups), held_out.outcomes.take(fold.rows).merged(groups)
    rule = DecisionRule.fit(tuning.whole_probabilities(), tuning.targets, tuning.multi_label, goal)
    return replace(scored, predictions=rule.decide(scored.whole_probabilities()))


def _pooled(by_fold: Sequence[Totals], members: Sequence[Booleans]) -> Headline:
    """Folds may have different groups, so each group's counts are shared out among its labels.
    Where all folds agree, this gives exactly the scores of their posts taken together."""
    shares = [one / one.sum(axis=0) for one in members]
    by_label = sum(totals.by_label @ share.T for totals, share in zip(by_fold, shares, strict=True))
    right, tries = sum(one.right for one in by_fold), sum(one.tries for one in by_fold)
    weights = np.sum([share.sum(axis=1) for share in shares], axis=0)
    return headline_of(Totals(np.asarray(by_label), right, tries), weights)


def _among_random(
    held_out: HeldOut, members: Sequence[Booleans], resampling: Resampling
) -> dict[HeadlineScore, AmongRandom]:
    """A permutation test: the labels change places, in the same way in every fold."""
    mergers = [_plain_merger(held_out.outcomes.take(fold.rows)) for fold in held_out.folds]

    def scores(order: np.ndarray) -> Headline:
        permuted = [one[order] for one in members]
        return _pooled([merge(one) for merge, one in zip(mergers, permuted, strict=True)], permuted)

    random, labels = np.random.default_rng(resampling.seed), np.arange(len(members[0]))
    chosen, drawn = scores(labels), []
    with track("Trying random groups", resampling.resamples, "groupings") as advance:
        for _ in range(resampling.resamples):
            drawn.append(scores(random.permutation(labels)))
            advance(1)
    return {name: _standing(chosen[name], np.array([d[name] for d in drawn])) for name in HEADLINE}


def _standing(chosen: float, drawn: Floats) -> AmongRandom:
    beaten = np.where(np.isclose(drawn, chosen), 0.5, drawn < chosen)
    return AmongRandom(
        chosen=chosen,
        mean=float(drawn.mean()),
        interval=np.quantile(drawn, [0.025, 0.975]).tolist(),
        percentile=float(100 * beaten.mean()),
    )


def _plain_merger(outcomes: Outcomes) -> Callable[[Booleans], Totals]:
    """Scores groups with no rule fitted: by the likeliest group, or with several labels by each
    group of a label that was given."""
    if outcomes.multi_label:
        decisions = replace(outcomes, probabilities=None)
        return lambda members: totals_of(decisions.merged_by(members))
    probabilities = outcomes.whole_probabilities()
    posts, labels = np.nonzero(outcomes.targets)
    instances = outcomes.targets[posts, labels]

    def totals(members: Booleans) -> Totals:
        size = members.shape[1]
        guesses = (probabilities @ members.astype(probabilities.dtype)).argmax(axis=1)
        cells = members.argmax(axis=1)[labels] * size + guesses[posts]
        matrix = np.bincount(cells, instances, size**2).reshape(size, size)
        by_label = np.array([matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)])
        return Totals(by_label, float(matrix.trace()), float(matrix.sum()))

    return totals
