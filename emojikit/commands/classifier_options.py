"""The options that the classifier commands share."""

from dataclasses import fields
from typing import Annotated, Any, TypeVar

from emojikit.classify.settings import DeviceName, Precision
from emojikit.commands.options import COMPUTING, REPRODUCING, Option, Options
from emojikit.runtime.paths import StrPath

Settings = TypeVar("Settings")

LABEL_SOURCES = ("emoji", "hashtags", "reactions", "field:")

GroupsFile = Annotated[
    StrPath | None,
    Option("Merge labels as this file from `cluster` says.", "FILE", path="input"),
]
Resamples = Annotated[
    int,
    Option("The resamples behind each interval.", minimum=20, maximum=100_000, panel=REPRODUCING),
]
Device = Annotated[DeviceName, Option("Where a neural model runs.", panel=COMPUTING)]
NumberFormat = Annotated[
    Precision,
    Option(
        "An encoder's number format. auto takes bfloat16 where the processor is fast at it.",
        panel=COMPUTING,
    ),
]


def settings_from(options: Options, declared: type[Settings], **changes: Any) -> Settings:
    """Those of a command's options that a part of the work takes."""
    names = (field.name for field in fields(declared))  # type: ignore[arg-type]
    return declared(**{n: getattr(options, n) for n in names if hasattr(options, n)} | changes)


def asks_for_a_network(device: DeviceName, precision: Precision) -> str | None:
    """The option that only a neural model could honour. Every other runs on the CPU in float32."""
    if device not in ("auto", "cpu"):
        return "device"
    return "precision" if precision == "bfloat16" else None
