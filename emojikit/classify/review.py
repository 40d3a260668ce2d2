"""Everything that the page about a model shows, so that the page itself computes nothing."""

from dataclasses import dataclass

from emojikit.classify.data.label_groups import Groups
from emojikit.classify.evaluating import compare_models
from emojikit.classify.label_clustering.linkage import Grouping, group_labels
from emojikit.classify.label_clustering.proposal import FEWEST_POSTS, are_the_same, nested_controls
from emojikit.classify.model_files import (
    CLASSIFIER,
    METRICS,
    ModelManifest,
    goal_of,
    model_name,
    scored_on,
)
from emojikit.classify.models.registry import BUILTIN
from emojikit.classify.saved_scores import final_scores, is_too_early_to_score, saved_outcomes
from emojikit.classify.scores import Baseline, Bin, Controls, CurvePoint, Rivalry, Scores
from emojikit.classify.settings import ClusterSettings, Resampling
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.paths import StrPath
from emojikit.statistics.proportions import share_with_interval

FEW_POSTS = 20
_WELL_CALIBRATED = 0.05


class BinWithInterval(Bin):
    low: float
    high: float


@dataclass(frozen=True)
class CalibrationReview:
    error: float
    bins: list[BinWithInterval]
    shown: list[BinWithInterval]  # those with enough posts to draw
    is_good: bool
    is_unclear: bool  # every range is within chance of perfect
    is_too_sure: bool


@dataclass(frozen=True)
class GroupingReview:
    grouping: Grouping
    controls: Controls | None  # None where the cut merges nothing, or everything
    learnt: Groups
    is_retrained: bool  # on groups of the labels of the model that it is set against
    learnt_the_same: bool


@dataclass(frozen=True)
class ModelReview:
    title: str
    name: str
    manifest: ModelManifest
    scored_on: str
    scores: Scores
    is_too_early: bool  # for the scores to be shown
    rivals: dict[str, Baseline]  # by name: the other model, then each part of this one alone
    rivalry: Rivalry
    curve: list[CurvePoint]
    calibration: CalibrationReview | None
    grouping: GroupingReview | None  # None with under three labels, or too few posts


def review_model(
    model: Artifact, against: StrPath | None = None, n_groups: int | None = None
) -> ModelReview:
    metrics, scores = model.read(METRICS), final_scores(model)
    other = Artifact.open(against, "model") if against else None
    rivalry = compare_models(model, other, Resampling()) if other else Rivalry()
    split = "test" if metrics["test"] else "validation"
    rivals = {
        "the built-in model" if kind == BUILTIN else f"{kind} alone": found[split]
        for kind, found in metrics["baselines"].items()
    }
    if other and "controls" not in rivalry:
        rivals = {other.name: Baseline(**rivalry["against"], mcnemar=rivalry["mcnemar"]), **rivals}
    before_grouping = other if "controls" in rivalry else None
    return ModelReview(
        title=model.name,
        name=model_name(model),
        manifest=model.details(ModelManifest),
        scored_on=scored_on(model),
        scores=scores,
        is_too_early=is_too_early_to_score(model),
        rivals=rivals,
        rivalry=rivalry,
        curve=metrics["learning_curve"],
        calibration=review_calibration(scores),
        grouping=_review_grouping(model, before_grouping, rivalry, n_groups),
    )


def review_calibration(scores: Scores) -> CalibrationReview | None:
    if (calibration := scores["calibration"]) is None:
        return None
    bins = []
    for one in calibration["bins"]:
        _, low, high = share_with_interval(round(one["observed"] * one["count"]), one["count"])
        bins.append(BinWithInterval(**one, low=low, high=high))
    shown = [one for one in bins if one["count"] >= FEW_POSTS / 2] or bins
    return CalibrationReview(
        calibration["error"],
        bins,
        shown,
        is_good=calibration["error"] <= _WELL_CALIBRATED,
        is_unclear=all(one["low"] <= one["expected"] <= one["high"] for one in shown),
        is_too_sure=sum((one["expected"] - one["observed"]) * one["count"] for one in bins) > 0,
    )


def _review_grouping(
    model: Artifact, before: Artifact | None, rivalry: Rivalry, n_groups: int | None
) -> GroupingReview | None:
    """Of a retrained model beside its predecessor, or else of what `cluster` would propose."""
    outcomes, learnt = saved_outcomes(before or model), model.read(CLASSIFIER)["groups"]
    tuning = outcomes.tuning
    if len(tuning.labels) < 3 or len(tuning) < FEWEST_POSTS:
        return None
    settings = ClusterSettings(n_groups=n_groups or (len(learnt) if before else None))
    grouping = group_labels(
        tuning.whole_probabilities(), tuning.labels, settings, Resampling(), tuning.author_ids
    )
    controls = rivalry.get("controls")
    if not before and 1 < len(grouping.groups) < len(grouping.labels):
        controls = nested_controls(outcomes.final_held_out, settings, goal_of(model), Resampling())
    is_same = are_the_same(learnt, grouping.groups)
    return GroupingReview(grouping, controls, learnt, before is not None, is_same)
