"""The options of the forum study's steps. `--help` imports this, so it stays light."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from emojikit.posts.options import Posts, ReadOptions, Source, StreamOptions
from emojikit.runtime.errors import UsageError
from emojikit.runtime.options import (
    STANDARD_STREAM,
    ArtifactOutput,
    Option,
    Preset,
    Seed,
    StrPath,
)

# Defaults that depend on the posts, the model or another option.
USUAL_EMOJI_COUNT = 20
USUAL_FOLDS, CROSS_VALIDATED_UNDER = 5, 1000
USUAL_TOKENS = {"encoder": 250, "bilstm": 200}
USUAL_CUTS = {"correlation": 0.7, "euclidean": 1.0}

LabelsFrom = Annotated[
    str,
    Option(
        "Where a post's labels are: emoji, hashtags, or field:NAME.",
        metavar="SOURCE",
        suggestions=("emoji", "hashtags", "field:"),
    ),
]
GroupsFile = Annotated[
    StrPath | None,
    Option("Merge labels as this file from `cluster` says.", "FILE", path="input"),
]
Resamples = Annotated[int, Option("Resamples behind each interval or control.", minimum=20)]


@dataclass(frozen=True, kw_only=True)
class Hardware(ReadOptions):
    device: Annotated[
        Literal["auto", "cpu", "cuda", "mps"], Option("Where a neural model runs.")
    ] = "auto"
    precision: Annotated[
        Literal["auto", "float32", "bfloat16", "int8"],
        Option("An encoder's number format; auto takes what this processor is fast at."),
    ] = "auto"


@dataclass(frozen=True)
class TrainClassifierOptions(Hardware):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput
    labels_from: LabelsFrom = "emoji"
    labels: Annotated[
        Sequence[str],
        Option(
            f"The labels to learn. Default: the {USUAL_EMOJI_COUNT} commonest emoji, the forum "
            "study's 11 hashtags, or all that the field holds.",
            metavar="A,B",
            commas=True,
        ),
    ] = ()
    top_labels: Annotated[int | None, Option("Learn the N commonest labels.", minimum=2)] = None
    min_label_posts: Annotated[
        int, Option("Leave out, and report, labels with fewer posts.", minimum=1)
    ] = 5
    groups: GroupsFile = None
    multi_label: Annotated[bool, Option("Give each label its own probability and threshold.")] = (
        False
    )
    model: Annotated[
        str,
        Option(
            "linear, bilstm, or a Hugging Face encoder's name or folder.",
            metavar="NAME",
            suggestions=("linear", "bilstm", "sentence-transformers/all-MiniLM-L6-v2"),
            or_folder=True,
        ),
    ] = "linear"
    blend: Annotated[bool, Option("Blend a neural model with linear.")] = False
    freeze: Annotated[bool, Option("Leave the encoder as it is: for a few hundred posts.")] = False
    pretrain_on: Annotated[
        Sequence[StrPath],
        Option("A textbook or past posts, for a neural model to read first.", "FILE", path="input"),
    ] = ()
    valid: Annotated[
        Source | None, Option("Validation posts. Default: split off.", "FILE", path="posts")
    ] = None
    test: Annotated[
        Source | None,
        Option("Test posts. Default: split off, unless --valid is given.", "FILE", path="posts"),
    ] = None
    split_by: Annotated[
        str,
        Option(
            "Keep posts that share this field, such as a term, on one side of a split; or `post`.",
            metavar="FIELD",
            suggestions=("author", "post", "thread", "document"),
        ),
    ] = "author"
    test_share: Annotated[
        float, Option("The share of posts split off for testing.", minimum=0.01, maximum=0.5)
    ] = 0.15
    valid_share: Annotated[
        float, Option("The share of the rest split off for validation.", minimum=0.01, maximum=0.5)
    ] = 0.15
    folds: Annotated[
        int | None,
        Option(
            f"Cross-validate in N folds; 1 splits once. Default: {USUAL_FOLDS} under "
            f"{CROSS_VALIDATED_UNDER:,} posts or if --split-by has few values, else 1.",
            minimum=1,
        ),
    ] = None
    refit: Annotated[bool, Option("Once scored, fit the model again on all the posts.")] = False
    held_out: Annotated[
        StrPath | None,
        Option(
            "Also write the scored posts with their predictions, for `evaluate`.",
            "FILE",
            path="output",
        ),
    ] = None
    calibrate: Annotated[bool, Option("Calibrate `probabilities` on validation posts.")] = True
    decide_for: Annotated[
        Literal["macro-f1", "weighted-f1", "accuracy"],
        Option("What `prediction` is to be best at; accuracy takes the likeliest label."),
    ] = "macro-f1"
    epochs: Annotated[
        int | None, Option("A neural model's passes. Default: by model and size.", minimum=1)
    ] = None
    learning_rate: Annotated[
        float | None, Option("A neural model's rate. Default: by model.", minimum=1e-9)
    ] = None
    batch_size: Annotated[
        int | None, Option("A neural model's posts a step. Default: by model and size.", minimum=1)
    ] = None
    max_tokens: Annotated[
        int | None,
        Option(
            f"Where a neural model stops reading a post. Default: {USUAL_TOKENS['encoder']}; "
            f"bilstm {USUAL_TOKENS['bilstm']}.",
            minimum=8,
        ),
    ] = None
    pretrain_epochs: Annotated[int, Option("Passes over --pretrain-on.", minimum=1)] = 3
    resamples: Resamples = 1000
    seed: Seed = 0
    preset: Preset = None

    paper: ClassVar[Mapping[str, Any]] = {
        "model": "google-bert/bert-base-uncased",
        "labels_from": "hashtags",
        "split_by": "post",
        "folds": 1,
        "calibrate": False,
        "decide_for": "accuracy",
        "pretrain_epochs": 50,
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.labels and self.top_labels:
            raise UsageError("--labels and --top-labels cannot both choose the labels")
        if self.valid is not None and (self.folds or 1) > 1:
            raise UsageError("--folds takes the place of validation posts: leave out --valid")
        neural = [
            "blend",
            "freeze",
            "pretrain_on",
            "epochs",
            "learning_rate",
            "batch_size",
            "max_tokens",
        ]
        for name in {"linear": neural, "bilstm": ["freeze"]}.get(self.model, []):
            if getattr(self, name):
                raise UsageError(
                    f"--{name.replace('_', '-')} does not apply to --model {self.model}",
                    hint="Give --model an encoder, such as sentence-transformers/all-MiniLM-L6-v2.",
                )

    def recorded(self) -> dict[str, Any]:
        """A model's folder is cut to its name, like any other path."""
        folder = Path(self.model).expanduser()
        is_folder = self.model not in ("linear", "bilstm") and folder.is_dir()
        return {**super().recorded(), "model": folder.resolve().name if is_folder else self.model}


@dataclass(frozen=True)
class PredictOptions(StreamOptions, Hardware):
    model: Annotated[StrPath, Option("A folder that `train-classifier` wrote.", path="input")]
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    top: Annotated[
        int | None, Option("Keep only the N likeliest labels in `probabilities`.", minimum=1)
    ] = None
    npy: Annotated[
        StrPath | None,
        Option(
            "Also save all probabilities, posts × labels, with the columns' names beside them.",
            metavar="FILE",
            path="output",
        ),
    ] = None
    to_label: Annotated[
        int | None,
        Option("Write only the N unlabelled posts that the model is least sure of.", minimum=1),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.npy and self.to_label:
            raise UsageError("--npy has a row for every post, so it cannot go with --to-label")


@dataclass(frozen=True)
class EvaluateOptions(ReadOptions):
    posts: Annotated[
        Source, Option("Predicted posts, or a model. Default: standard input.", path="posts")
    ] = STANDARD_STREAM
    _: KW_ONLY
    labels_from: LabelsFrom = "field:labels"
    groups: GroupsFile = None
    against: Annotated[
        Source | None,
        Option("Another model, or its predictions, for McNemar's test.", "PATH", path="posts"),
    ] = None
    mistakes: Annotated[int, Option("Show the N most confident mistakes.", minimum=0)] = 0
    resamples: Resamples = 1000
    seed: Seed = 0


@dataclass(frozen=True)
class ClusterOptions(ReadOptions):
    posts: Annotated[
        Source,
        Option("A model, or predicted posts. Default: standard input.", "MODEL", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option("The groups file. Default: standard output.", "FILE", short="-o", path="output"),
    ] = None
    overwrite: Annotated[bool, Option("Replace the groups file even if it was edited.")] = False
    threshold: Annotated[
        float | None,
        Option(
            f"Cut the tree at this height. Default: {USUAL_CUTS['correlation']:g}; "
            f"{USUAL_CUTS['euclidean']:g} for euclidean.",
            minimum=0,
        ),
    ] = None
    n_groups: Annotated[int | None, Option("Cut the tree into N groups.", minimum=2)] = None
    apart: Annotated[
        Sequence[str],
        Option("Keep these labels in different groups; keep a single one alone.", "A,B"),
    ] = ()
    distance: Annotated[
        Literal["correlation", "euclidean"],
        Option("1 − r, or the distance between two labels' rows of correlations."),
    ] = "correlation"
    split: Annotated[
        Literal["validation", "test"], Option("Which of a model's posts choose the groups.")
    ] = "validation"
    resamples: Resamples = 1000
    seed: Seed = 0
    preset: Preset = None

    paper: ClassVar[Mapping[str, Any]] = {"distance": "euclidean", "split": "test"}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.threshold is not None and self.n_groups:
            raise UsageError("--threshold and --n-groups cannot both cut the tree")
