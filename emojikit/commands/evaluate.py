"""The `evaluate` command."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from emojikit.commands.classifier_options import GroupsFile, LabelsFrom, Resamples
from emojikit.commands.options import Option, Seed
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.posts.settings import Source
from emojikit.runtime.paths import STANDARD_STREAM

if TYPE_CHECKING:
    pass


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


@step(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> dict[str, Any]:
    """Score `prediction` against `labels`, or show a model's test scores.

    Gives scores by label and their averages, from 0 to 1 and with 95% intervals, the confusion
    matrix, calibration, and two baselines: the commonest label, and flagging every question mark.
    Prints JSON when piped.

    Example:
      emojikit predict affect next-term.jsonl | emojikit evaluate --mistakes 10
      emojikit evaluate grouped --against affect
    """
    from emojikit.classify import evaluating

    return evaluating.evaluate(options)
