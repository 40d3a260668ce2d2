"""The options that the forum commands share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    pass


@dataclass(frozen=True, kw_only=True)
class ForumOptions(ReadOptions):
    affect: Annotated[
        Sequence[str],
        Option(
            "The tags or labels to watch, taken together. Default: lost, confused or urgent.",
            metavar="LABELS",
            commas=True,
            suggestions=("lost", "question", "lightbulb-moment"),
        ),
    ] = ()
    min_students: Annotated[
        int, Option("A passage stands out only if this many students show the affect.", minimum=1)
    ] = 3
    names: Annotated[
        StrPath | None,
        Option("A class list: these names are masked in quoted posts too.", "FILE", path="input"),
    ] = None
