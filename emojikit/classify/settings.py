"""The settings of each part of the work. This file is light, as `--help` imports its defaults."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from emojikit.runtime.paths import StrPath

USUAL_EMOJI_COUNT = 20
USUAL_FOLDS, CROSS_VALIDATED_UNDER = 5, 1000
FEWEST_TO_SCORE = 50  # posts that no model picked, for the picked ones to go unscored
USUAL_CUTS = {"correlation": 0.7, "euclidean": 1.0}

Goal = Literal["macro-f1", "weighted-f1", "accuracy"]
Distance = Literal["correlation", "euclidean"]
DeviceName = Literal["auto", "cpu", "cuda", "mps"]
Precision = Literal["auto", "float32", "bfloat16"]


@dataclass(frozen=True, kw_only=True)
class LabelSettings:
    labels_from: str | None = None  # None: emoji, unless the posts are labelled needs-help
    labels: Sequence[str] = ()
    top_labels: int | None = None
    min_label_posts: int = 5
    groups: StrPath | None = None
    multi_label: bool = False


@dataclass(frozen=True, kw_only=True)
class SplitSettings:
    split_by: str = "author"
    folds: int | None = None
    test_share: float = 0.15
    valid_share: float = 0.15
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class Hardware:
    device: DeviceName = "auto"
    precision: Precision = "auto"
    workers: int | None = None


@dataclass(frozen=True, kw_only=True)
class ModelSettings(Hardware):
    """Where one is None, the kind of model chooses."""

    model: str  # a kind, or an encoder's name or folder
    multi_label: bool = False
    seed: int = 0
    freeze: bool = False
    epochs: int | None = None
    learning_rate: float | None = None
    batch_size: int | None = None
    max_tokens: int | None = None
    pretrain_epochs: int = 3
    # As BERT was published: its first token, all its weights, no warm-up, and the last epoch.
    plain_fine_tuning: bool = False


@dataclass(frozen=True, kw_only=True)
class Resampling:
    resamples: int = 1000
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class TrainingSettings(Resampling):
    blend: bool = False
    refit: bool = False
    calibrate: bool = True
    decide_for: Goal = "macro-f1"


@dataclass(frozen=True, kw_only=True)
class ClusterSettings:
    threshold: float | None = None
    n_groups: int | None = None
    apart: Sequence[str] = ()  # each lists labels to keep in different groups, or one to keep alone
    distance: Distance = "correlation"
