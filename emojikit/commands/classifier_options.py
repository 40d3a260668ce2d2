"""The options that the classifier commands share."""

from dataclasses import dataclass
from typing import Annotated, Literal

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.runtime.paths import StrPath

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
