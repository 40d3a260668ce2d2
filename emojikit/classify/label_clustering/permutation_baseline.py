"""Fewer labels score higher anyway. These are the scores that a grouping has to beat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from emojikit.classify.data.examples import Booleans
from emojikit.classify.data.label_groups import Groups, membership
from emojikit.classify.decision import DecisionRule
from emojikit.classify.evaluation.metrics import HEADLINE, headline, headline_of_confusion
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.runtime.progress import track


def merge_and_decide(
    splits: Mapping[str, Outcomes], groups: Groups, goal: str
) -> dict[str, Outcomes]:
    """The old model with its probabilities summed by group, and a rule of its own, chosen on
    validation posts or the other folds, just as a retrained model's would be."""
    merged = {split: outcomes.merged(groups) for split, outcomes in splits.items()}
    chosen_on = next(iter(merged.values()))
    return {
        split: replace(outcomes, predictions=_decided(outcomes, chosen_on, goal))
        for split, outcomes in merged.items()
    }


def _decided(outcomes: Outcomes, chosen_on: Outcomes, goal: str) -> Booleans:
    def rule_from(posts: Outcomes) -> DecisionRule:
        return DecisionRule.fit(posts.whole_probabilities(), posts.targets, posts.multi_label, goal)

    probabilities = outcomes.whole_probabilities()
    if outcomes.folds is None:
        return rule_from(chosen_on).decide(probabilities)
    predictions = np.zeros_like(outcomes.predictions)
    for fold in np.unique(outcomes.folds):
        inside = outcomes.folds == fold
        others = outcomes.take(np.flatnonzero(~inside))
        predictions[inside] = rule_from(others).decide(probabilities[inside])
    return predictions


def merging_controls(
    splits: Mapping[str, Outcomes], groups: Groups, goal: str, resamples: int, seed: int
) -> dict[str, dict[str, Any]]:
    """For each split, the first of which is for validation: the scores before and after merging,
    and where the grouping stands among random ones of the same sizes."""
    merged = merge_and_decide(splits, groups, goal)
    return {
        split: {
            "unmerged": headline(outcomes),
            "merged": headline(merged[split]),
            "random": _among_random(outcomes, groups, resamples, seed),
        }
        for split, outcomes in splits.items()
    }


def _among_random(outcomes: Outcomes, groups: Groups, count: int, seed: int) -> dict[str, Any]:
    random = np.random.default_rng(seed)
    ends = np.cumsum([len(members) for members in groups.values()])[:-1]
    scores_of = _plain_merger(outcomes)
    chosen, drawn = scores_of(groups), []
    with track("Trying random groups", count, "groupings") as advance:
        for _ in range(count):
            parts = np.split(random.permutation(outcomes.labels), ends)
            shuffled = {name: part.tolist() for name, part in zip(groups, parts, strict=True)}
            drawn.append(scores_of(shuffled))
            advance(1)
    standing = {}
    for name in HEADLINE:
        scores = np.array([scores[name] for scores in drawn])
        ties = np.isclose(scores, chosen[name])
        standing[name] = {
            "chosen": chosen[name],
            "mean": float(scores.mean()),
            "interval": np.quantile(scores, [0.025, 0.975]).tolist(),
            "percentile": float(100 * np.mean(np.where(ties, 0.5, scores < chosen[name]))),
        }
    return standing


def _plain_merger(outcomes: Outcomes) -> Callable[[Groups], dict[str, float]]:
    """Scores a grouping with no rule fitted: by the likeliest group, or with several labels by
    each group of a label that was given."""
    if outcomes.multi_label:
        decisions = replace(outcomes, probabilities=None)
        return lambda groups: headline(decisions.merged(groups))
    probabilities = outcomes.whole_probabilities()
    posts, labels = np.nonzero(outcomes.targets)
    instances = outcomes.targets[posts, labels]

    def scores(groups: Groups) -> dict[str, float]:
        members, size = membership(groups, outcomes.labels), len(groups)
        guesses = (probabilities @ members.astype(probabilities.dtype)).argmax(axis=1)
        cells = members.argmax(axis=1)[labels] * size + guesses[posts]
        return headline_of_confusion(np.bincount(cells, instances, size**2).reshape(size, size))

    return scores
