"""The `stats` command."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, cast

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import JsonResult, Tables
from emojikit.commands.summary import Summary
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM

if TYPE_CHECKING:
    from emojikit.corpus.count_tables import CorpusTables
    from emojikit.reports.charts.canvas import Chart

_ROWS_SHOWN = 10


@dataclass(frozen=True)
class StatsOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {"min_paragraph_posts": 1}

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    by: Annotated[
        str | None,
        Option(
            "Count apart for each value of a field, or each year, month, week, day or file.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month", "week", "day", "file"),
        ),
    ] = None
    between: Annotated[
        Sequence[str],
        Option("Two values of --by: find the emoji that each uses more.", "A,B", commas=True),
    ] = ()
    top: Annotated[
        int | None,
        Option("The rows of each ranking. Default: 10 on a terminal, and all in JSON.", minimum=1),
    ] = None
    skin_tones: Annotated[
        Literal["keep", "fold"], Option("Whether 👍🏽 counts as itself or as 👍.")
    ] = "fold"
    tags: Annotated[
        Sequence[str], Option("Count only these hashtags. Default: all.", "TAGS", commas=True)
    ] = ()
    min_count: Annotated[
        int, Option("The uses that an emoji needs for a test of its use or its trend.", minimum=1)
    ] = 20
    min_paragraph_posts: Annotated[
        int, Option("The tagged posts that a paragraph needs, to count in correlations.", minimum=1)
    ] = 5
    preset: Preset = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.between and not (self.by and len(set(self.between)) == len(self.between) == 2):
            raise UsageError(
                "--between takes two values of --by, as in --by country --between US,GB"
            )


class Stats(JsonResult):
    rows_shown = _ROWS_SHOWN
    inputs = "POSTS"  # as they would be typed again
    reading: Sequence[str] = ()  # sentences on how the input was understood

    @property
    def counts(self) -> "CorpusTables":
        return cast("CorpusTables", self)

    def describe(self) -> Summary:
        from emojikit.commands.stats_summary import summarise

        return summarise(self.counts, self.rows_shown, self.inputs, self.reading)

    def tables(self) -> Tables:
        """A group's own tables are joined into long ones, such as `emoji_by_group`."""
        found: dict[str, Callable[[], list[Any]]] = {
            name: partial(list, rows) for name, rows in self.items() if isinstance(rows, list)
        }
        groups = self.get("groups", [])

        def joined(name: str) -> list[Any]:
            return [{"value": group["value"], **row} for group in groups for row in group[name]]

        if groups:
            totals = [{k: v for k, v in g.items() if not isinstance(v, list)} for g in groups]
            found["groups"] = partial(list, totals)
            for name in "emoji", "hashtags", "reactions":
                found[f"{name}_by_group"] = partial(joined, name)
        return found

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.counts import count_charts

        return count_charts(self.counts)


@step(StatsOptions)
def stats(options: StatsOptions) -> Stats:
    """Count emoji, reactions and hashtags, and see which rise or fall.

    Each emoji gets the share of posts that have it, with an interval by author. With two groups,
    it also finds the emoji that each uses more. When piped, it prints JSON.

    Example:
      emojikit stats tweets.csv --by country --between US,GB
      emojikit stats forum.jsonl --by week | jq '.groups[] | {value, hashtags}'
    """
    from emojikit.corpus.counting import CountBlock
    from emojikit.corpus.describing import TableSettings, describe_posts
    from emojikit.posts.reader import PostReader

    reader = PostReader(options.posts, options.read_settings())
    tags = frozenset(f"#{tag.lower().removeprefix('#')}" for tag in options.tags) or None
    settings = TableSettings(
        options.between,
        options.top,
        options.min_count,
        options.min_paragraph_posts,
        raw_correlations=options.preset == "paper",
    )
    job = CountBlock(options.by, options.skin_tones == "fold", tags)
    result = Stats(describe_posts(reader, job, settings))
    result.rows_shown, result.reading = options.top or _ROWS_SHOWN, reader.counts.sentences()
    result.inputs = shlex.join(map(str, options.paths("posts"))) or result.inputs
    return result
