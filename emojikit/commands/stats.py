"""The `stats` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class StatsOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {"min_paragraph_posts": 1}

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    by: Annotated[
        str | None,
        Option(
            "Count apart for each value of a field, or each year, month, week or day.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month", "week", "day"),
        ),
    ] = None
    between: Annotated[
        Sequence[str],
        Option("Two values of --by: find the emoji that each uses more.", "A,B", commas=True),
    ] = ()
    top: Annotated[
        int | None,
        Option("Rows in each ranking. Default: 10 on a terminal, and all in JSON.", minimum=1),
    ] = None
    skin_tones: Annotated[
        Literal["keep", "fold"], Option("Whether 👍🏽 counts as itself or as 👍.")
    ] = "fold"
    tags: Annotated[
        Sequence[str], Option("Count only these hashtags. Default: all.", "TAGS", commas=True)
    ] = ()
    min_count: Annotated[
        int, Option("Uses that an emoji needs, on both sides together, to be compared.", minimum=1)
    ] = 20
    min_paragraph_posts: Annotated[
        int, Option("Tagged posts that a paragraph needs, to count in correlations.", minimum=1)
    ] = 5
    preset: Preset = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.between and not (self.by and len(set(self.between)) == len(self.between) == 2):
            raise UsageError(
                "--between takes two values of --by, as in --by country --between US,GB"
            )


@step(StatsOptions)
def stats(options: StatsOptions) -> dict[str, Any]:
    """Count emoji and hashtags by uses, posts and authors.

    Also Unicode groups, what occurs together in posts and in a forum's paragraphs, and which emoji
    one group uses more than another. Prints JSON when piped.

    Example:
      emojikit stats tweets.jsonl --by country --between US,GB
      emojikit stats forum.json --by week | jq '.groups[] | {value, hashtags}'
    """
    from emojikit.corpus.describing import describe_posts

    return describe_posts(options)
