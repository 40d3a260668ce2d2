"""The files of a trained model, as its writer and its readers know them."""

import hashlib
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from emojikit.classify.scores import Baseline, CurvePoint, Scores
from emojikit.classify.settings import Goal
from emojikit.runtime.artifacts import Artifact, JsonFile
from emojikit.runtime.files import json_lines


class SavedLabelling(TypedDict):
    source: str
    field: str | None
    labels: Sequence[str]
    separated: bool


class SavedCalibration(TypedDict):
    weights: list[float]
    bias: list[float]


class SavedRule(TypedDict):
    scales: list[float]
    thresholds: list[float]


class SavedClassifier(TypedDict):
    labels: list[str]
    groups: dict[str, list[str]]
    multi_label: bool
    labelling: SavedLabelling
    models: dict[str, dict[str, Any]]  # by kind, the settings that each was fitted with
    calibration: SavedCalibration
    rule: SavedRule
    alert_thresholds: list[float]


class Metrics(TypedDict):
    validation: Scores
    test: Scores | None
    baselines: dict[str, dict[str, Baseline]]  # by kind of model, then by split
    learning_curve: list[CurvePoint]


CLASSIFIER = JsonFile[SavedClassifier]("model")
METRICS = JsonFile[Metrics]("metrics")


class PostCounts(TypedDict):
    read: int
    used: int
    dropped: dict[str, int]  # by reason
    with_several_labels: int
    rare_labels: dict[str, int]  # left out, with their posts


class SplitSizes(TypedDict):
    by: str
    folds: int
    training: int
    validation: int
    test: int
    picked: int  # by a model, and so learnt from but not scored
    picked_and_scored: NotRequired[int]  # where too few others were labelled
    digest: str  # equal for two models that were scored on the same posts in the same parts


class Pretraining(TypedDict):
    texts: int
    left_out: int


class Leak(TypedDict):
    """Something in the text that gives a label away."""

    feature: str
    label: str
    precision: float  # of the posts with the feature, the share that have the label
    recall: float
    is_word: bool


class ModelDetails(TypedDict):
    """What a model adds to its manifest."""

    posts: PostCounts
    split: SplitSizes
    pretraining: Pretraining | None
    giveaways: list[Leak]


class RecordedOptions(TypedDict):
    """Those that are read again."""

    model: str
    blend: bool
    labels_from: str
    decide_for: Goal
    refit: bool
    resamples: int
    seed: int


class ModelManifest(ModelDetails):
    emojikit: str
    options: RecordedOptions
    libraries: dict[str, str]
    inputs: list[dict[str, str]]
    files: dict[str, str]


def model_name(model: Artifact) -> str:
    """The kind of model, and a hash that differs for any other training: linear@3fa91c2d."""
    manifest, (_, *blended) = model.details(ModelManifest), model.read(CLASSIFIER)["models"]
    version = hashlib.sha256(json_lines([manifest["files"]])).hexdigest()[:8]
    return "+".join([manifest["options"]["model"].rpartition("/")[2], *blended]) + f"@{version}"


def scored_on(model: Artifact) -> str:
    """What the posts behind its final scores are called."""
    split = model.details(ModelManifest)["split"]
    return "test" if split["test"] else "cross-validated" if split["folds"] > 1 else "validation"


def goal_of(model: Artifact) -> Goal:
    return model.details(ModelManifest)["options"]["decide_for"]
