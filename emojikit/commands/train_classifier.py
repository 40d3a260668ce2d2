"""The `train-classifier` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from emojikit.commands.classifier_options import (
    CROSS_VALIDATED_UNDER,
    USUAL_EMOJI_COUNT,
    USUAL_FOLDS,
    USUAL_TOKENS,
    GroupsFile,
    Hardware,
    LabelsFrom,
    Resamples,
)
from emojikit.commands.options import ArtifactOutput, Option, Preset, Seed
from emojikit.commands.reading import Posts
from emojikit.commands.registry import step
from emojikit.posts.settings import Source
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact


@dataclass(frozen=True)
class TrainClassifierOptions(Hardware):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput = None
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


@step(TrainClassifierOptions)
def train_classifier(options: TrainClassifierOptions) -> "Artifact":
    """Learn to predict the emoji, hashtag or label that a post was given.

    Labels are taken out of the text, posts are split by author, and the model is calibrated on
    validation posts and scored on test posts. `linear` takes seconds; an encoder scores higher,
    takes minutes to hours, and resumes when the same command is run again.

    Example:
      emojikit train-classifier forum.jsonl --labels-from hashtags -o affect
      emojikit train-classifier coded.csv --labels-from field:code --freeze \\
        --model sentence-transformers/all-MiniLM-L6-v2 --blend -o confusion
    """
    from emojikit.classify.training import train

    return train(options)
