"""Fewer labels score higher anyway. These are the scores that a grouping has to beat."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from emojikit.affect.decision import DecisionRule
from emojikit.affect.groups import Groups
from emojikit.affect.metrics import HEADLINE, headline
from emojikit.affect.outcomes import Outcomes
from emojikit.runtime.progress import track


def merge_and_decide(
    splits: Mapping[str, Outcomes], groups: Groups, goal: str
) -> dict[str, Outcomes]:
    """The old model with its probabilities summed by group, and a rule of its own, chosen on
    validation posts just as a retrained model's would be."""
    merged = {split: outcomes.merged(groups) for split, outcomes in splits.items()}
    chosen_on = next(iter(merged.values()))
    rule = DecisionRule.fit(
        chosen_on.whole_probabilities(), chosen_on.targets, chosen_on.multi_label, goal
    )
    return {
        split: replace(outcomes, predictions=rule.decide(outcomes.whole_probabilities()))
        for split, outcomes in merged.items()
    }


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
    chosen, drawn = _plainly_merged(outcomes, groups), []
    with track("Trying random groups", count, "groupings") as advance:
        for _ in range(count):
            parts = np.split(random.permutation(outcomes.labels), ends)
            shuffled = {name: part.tolist() for name, part in zip(groups, parts, strict=True)}
            drawn.append(_plainly_merged(outcomes, shuffled))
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


def _plainly_merged(outcomes: Outcomes, groups: Groups) -> dict[str, float]:
    """No rule is fitted: the likeliest group; with several labels, each group of a given label."""
    if outcomes.multi_label:
        return headline(replace(outcomes, probabilities=None).merged(groups))
    merged = outcomes.merged(groups)
    rule = DecisionRule.likeliest(len(groups), multi_label=False)
    return headline(replace(merged, predictions=rule.decide(merged.whole_probabilities())))
