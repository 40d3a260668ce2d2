"""Propose groups of labels, with the evidence for and against them."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

import numpy as np

from emojikit.classify.data.label_groups import Groups, groups_as_yaml
from emojikit.classify.evaluation.held_out import HeldOut, ModelOutcomes
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.label_clustering.linkage import Grouping, cut_groups, group_labels
from emojikit.classify.label_clustering.permutation_baseline import merging_controls
from emojikit.classify.scores import Controls
from emojikit.classify.settings import ClusterSettings, Distance, Goal, Resampling
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

FEWEST_POSTS = 10


@dataclass(frozen=True)
class Proposal:
    grouping: Grouping
    chosen_on: str  # "validation", "test", "cross-validation" or "predictions"
    posts: int
    controls: dict[str, Controls]  # by split; empty where the true labels are unknown

    def as_yaml(self) -> str:
        evidence = {
            "chosen_on": self.chosen_on,
            "posts": self.posts,
            "cut": self.grouping.cut,
            "stability": self.grouping.stability,
            "scores": self.controls,
        }
        return groups_as_yaml(self.grouping.groups, _rounded(evidence))


def propose_groups(
    choosing: Outcomes,
    chosen_on: str,
    scored: Mapping[str, HeldOut],
    settings: ClusterSettings,
    goal: Goal,
    resampling: Resampling,
) -> Proposal:
    """`choosing` are the posts whose probabilities choose the groups."""
    if len(choosing) < FEWEST_POSTS:
        raise EmojikitError(f"{len(choosing)} posts are too few to correlate labels on")
    probabilities, labels = choosing.whole_probabilities(), choosing.labels
    grouping = group_labels(probabilities, labels, settings, resampling, choosing.author_ids)
    if len(grouping.groups) == 1:
        raise EmojikitError(
            f"a cut at {grouping.cut:g} puts all labels in one group",
            hint=f"Give a --threshold under {grouping.tree[-1, 2]:.2f}, or --n-groups.",
        )
    if constant := np.array(labels)[np.isnan(grouping.correlation.diagonal())].tolist():
        logger.warning("left alone, as their probability never varies: %s", ", ".join(constant))
    controls = {}
    for split, held_out in scored.items():
        if split == chosen_on == "test":
            controls[split] = merging_controls(held_out, [grouping.groups], goal, resampling)
            controls[split]["independent"] = False
        else:
            controls[split] = nested_controls(held_out, settings, goal, resampling)
    return Proposal(grouping, chosen_on, len(choosing), controls)


def nested_controls(
    held_out: HeldOut, settings: ClusterSettings, goal: Goal, resampling: Resampling
) -> Controls:
    """The controls of clustering in this way, with each fold's groups chosen by other posts."""
    by_fold = [
        cut_groups(fold.tuning.whole_probabilities(), fold.tuning.labels, settings)
        for fold in held_out.folds
    ]
    return merging_controls(held_out, by_fold, goal, resampling)


def controls_of_given(
    outcomes: ModelOutcomes, groups: Groups, goal: Goal, resampling: Resampling
) -> Controls:
    """Of groups from a file. If these posts chose them, the test against chance is nested."""
    held_out = outcomes.final_held_out
    controls = merging_controls(held_out, [groups] * len(held_out.folds), goal, resampling)
    if outcomes.test is not None:
        return controls
    probabilities, labels = outcomes.tuning.whole_probabilities(), outcomes.tuning.labels
    for distance in get_args(Distance):
        settings = ClusterSettings(n_groups=len(groups), distance=distance)
        if are_the_same(groups, cut_groups(probabilities, labels, settings)):
            nested = nested_controls(held_out, settings, goal, resampling)
            return controls | {"random": nested["random"]}
    return controls | {"independent": False}


def are_the_same(first: Groups, second: Groups) -> bool:
    return {*map(frozenset, first.values())} == {*map(frozenset, second.values())}


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_rounded, value)]
    return round(value, 4) if isinstance(value, float) else value
