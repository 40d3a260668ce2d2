"""The `predict` command."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.classifier_options import Hardware
from emojikit.commands.options import Option
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.classify.predicting import PredictionCounts
    from emojikit.posts.stream import PostStream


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


@step(PredictOptions)
def predict(options: PredictOptions) -> "PostStream[PredictionCounts]":
    """Add `prediction` and `probabilities` to each post.

    `prediction` follows the rule chosen in training, so it is not always the likeliest label.
    A post that carries labels of its own also gets `labels`, for `evaluate`.

    Example:
      emojikit predict affect new.jsonl | jq 'select(.probabilities["#lost"] > 0.5)'
      emojikit predict confusion forum.jsonl --to-label 100 -o next.jsonl
    """
    from emojikit.classify.predicting import predict_posts

    return predict_posts(options)
