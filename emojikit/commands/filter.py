"""The `filter` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

from emojikit.commands.options import Option, Preset
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Tables
from emojikit.commands.streams import StreamResult
from emojikit.commands.summary import Summary, Table
from emojikit.commands.tokenize import about_emoji, tokens_found
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted, listed

if TYPE_CHECKING:
    from emojikit.corpus.filtering import FilterCounts
    from emojikit.reports.charts.canvas import Chart

_COUNTRIES_SHOWN = 8
_STAGE_NAMES = {"after_geo": "country", "after_where": "--where", "after_author_cap": "author cap"}
_REASONS = {
    "where": "for not meeting --where",
    "date": "outside the period",
    "no date": "without a date",
    "language": "in other languages",
    "no language": "without letters or any other sign of their language",
    "country": "from other countries",
    "no country": "without a country",
    "repost": "as reposts",
    "duplicate": "as duplicates",
    "author cap": "over the limit for an author",
    "notice": "as notices",
    "unreadable": "as unreadable",
    "deleted": "as deleted",
    "private": "as private",
}
_REASONS_FOR_ONE = _REASONS | {
    "language": "in another language",
    "no language": "without letters or any other sign of its language",
    "country": "from another country",
    "repost": "as a repost",
    "duplicate": "as a duplicate",
    "notice": "as a notice",
}

_Choosing = partial(Option, panel="Choosing posts")
_Privacy = partial(Option, panel="Pseudonyms")
_Records = partial(Option, metavar="FILE", path="output", panel="Keeping a record")


@dataclass(frozen=True)
class FilterOptions(StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    lang: Annotated[
        Sequence[str],
        Option(
            "Keep these languages, and the emoji-only posts that are likely to be in them.",
            metavar="CODES",
            commas=True,
            suggestions=("en", "zh", "yue", "ja", "es", "pt", "ar", "ko", "th"),
        ),
    ] = ()
    country: Annotated[
        Sequence[str], Option("Keep these countries, such as US,GB.", "CODES", commas=True)
    ] = ()
    since: Annotated[
        str | None, Option("Keep posts from this year, month, day or time on (UTC).", "DATE")
    ] = None
    until: Annotated[
        str | None, Option("Keep posts up to and including this date (UTC).", "DATE")
    ] = None
    where: Annotated[
        Sequence[str] | Mapping[str, Any],
        Option("Keep posts that have this value in a field, or not (!=).", "FIELD=VALUE"),
    ] = ()
    dedupe: Annotated[
        bool, Option("Drop posts that repeat an earlier one but for links and names.")
    ] = False
    tokenize: Annotated[
        bool, Option("Also add `tokens` and `emoji`, as `tokenize` would, in the same pass.")
    ] = False
    drop_letterless: Annotated[bool, _Choosing("Drop all posts without letters.")] = False
    keep_reposts: Annotated[bool, _Choosing("Keep reposts, and quoted text after a comment.")] = (
        False
    )
    max_per_author: Annotated[
        int | None, _Choosing("Keep each author's first N posts.", minimum=1)
    ] = None
    pseudonymize: Annotated[
        bool,
        _Privacy(
            "Replace authors and mentions, under the key in $EMOJIKIT_KEY or --key-file, and "
            "leave out the fields that emojikit does not know."
        ),
    ] = False
    key_file: Annotated[
        StrPath | None,
        _Privacy("A file that holds the secret key.", "FILE", path="input", recorded=False),
    ] = None
    keep_fields: Annotated[
        Sequence[str], _Privacy("Other fields to let through.", "NAMES", commas=True)
    ] = ()
    funnel: Annotated[StrPath | None, _Records("Save the counts after each stage, as JSON.")] = None
    rejected: Annotated[
        StrPath | None, _Records("Save the dropped posts, each with its `drop_reason`.")
    ] = None
    preset: Preset = None

    def __post_init__(self) -> None:
        if isinstance(self.where, Mapping):
            spelled = [
                f"{name}={value}"
                for name, given in self.where.items()
                for value in (given if isinstance(given, list | tuple | set) else [given])
            ]
            object.__setattr__(self, "where", spelled)
        super().__post_init__()
        if self.keep_fields and not (self.pseudonymize or self.key_file):
            raise UsageError(
                "--keep-fields goes with --pseudonymize", hint="Without it, all fields are kept."
            )


class FilteredPosts(StreamResult["FilterCounts"]):
    def describe(self) -> Summary:
        counts: FilterCounts = self.summary
        if not counts.read:
            return Summary("The input held no posts.")
        known = counts.all_authors.count  # most posts may name none
        authors = f", with {counted(known, 'known author')}" if known else ""
        drops = [
            f"{n:,} {(_REASONS if n > 1 else _REASONS_FOR_ONE).get(why, why)}"
            for why, n in counts.dropped.most_common()
        ]
        tokens, left_out = counts.tokens, listed(sorted(counts.left_out))
        stages = self._stages()
        return Summary(
            f"Kept {counts.kept:,} of {counted(counts.read, 'post')} "
            f"({counts.kept / counts.read:.1%}){authors}.",
            [
                f"Dropped {listed(drops)}." if drops else "",
                "" if counts.kept else f"No post is left: the {[*stages][-1]} stage took the last.",
                "Most posts say nothing of their country. If all are from one, leave --country out."
                if 2 * counts.dropped["no country"] > counts.total()["after_language"]
                else "",
                *counts.reading.sentences(),
                f"These fields might name someone, and were left out: {left_out}. "
                "--keep-fields lets any of them through."
                if left_out
                else "",
                f"The kept posts have {tokens_found(tokens)}." if tokens and counts.kept else "",
                self._funnel_table(stages),
                *(about_emoji(tokens) if tokens else ()),
            ],
            self.followed_by("emojikit stats {}") if counts.kept else "",
        )

    def tables(self) -> Tables:
        return {**super().tables(), "funnel": lambda: self.summary.table()}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        total: Mapping[str, Any] = self.summary.total()
        bars = [(name, total[key], f"{total[key]:,}") for name, key in self._stages().items()]
        return {"funnel": Bars({"Posts left after each stage": bars})}

    def _stages(self) -> dict[str, str]:
        """The names and columns of the stages that dropped something."""
        total: Mapping[str, Any] = self.summary.total()
        columns = ["read", *(column for column in total if column.startswith("after_"))]
        active = [column for before, column in pairwise(columns) if total[column] < total[before]]
        return {_STAGE_NAMES.get(c, c.removeprefix("after_")): c for c in ["read", *active]}

    def _funnel_table(self, stages: dict[str, str]) -> Table | str:
        """With one country, the sentences have said it all."""
        countries, total = self.summary.table(), self.summary.total()
        if len(countries) < 2:
            return ""
        rows: list[Mapping[str, Any]] = [*countries[:_COUNTRIES_SHOWN], {"country": "all", **total}]
        columns = {"from": "country", **stages} | (
            {"authors": "authors"} if total["authors"] else {}
        )
        cells = [[row[column] for column in columns.values()] for row in rows]
        return Table("Posts left after each stage", [*columns], cells)


def _without_people(condition: str) -> str:
    """A funnel is passed on, and `--where author!=…` may name those who asked to be left out."""
    from emojikit.corpus.pseudonyms import holds_a_person

    field = condition.partition("=")[0]
    return f"{field}=…" if any(map(holds_a_person, field.strip("! ").split("."))) else condition


@step(FilterOptions)
def filter(options: FilterOptions) -> FilteredPosts:
    """Keep the posts of a language, a country, a period or a field's value.

    Reads tables, JSON and the exports of social media, chats and course forums, and writes one
    post a line. Sets `lang` and `country`, drops reposts, and counts each post that it drops.

    Example:
      emojikit filter tweets/ --lang en --country US --tokenize -o us.jsonl.zst
    """
    from emojikit.corpus import criteria
    from emojikit.corpus.conditions import parse_conditions
    from emojikit.corpus.filtering import Filter
    from emojikit.corpus.pseudonyms import Pseudonyms
    from emojikit.text.tokenizer import Tokenizer

    since, until = criteria.parse_period(options.since, options.until, options.date_order)
    as_the_paper, has_key = options.preset == "paper", options.pseudonymize or options.key_file
    keep = Filter(
        criteria=criteria.Criteria(
            conditions=parse_conditions(options.where),
            since=since,
            until=until,
            languages=frozenset(map(criteria.parse_language, options.lang)),
            countries=frozenset(map(criteria.parse_country, options.country)),
            drop_letterless=options.drop_letterless,
            keep_reposts=options.keep_reposts,
            uses_langid=as_the_paper,
            drops_commented_reposts=as_the_paper,
        ),
        dedupe=options.dedupe,
        max_per_author=options.max_per_author,
        pseudonyms=Pseudonyms.with_key_from(options.key_file, options.keep_fields)
        if has_key
        else None,
        tokenizer=Tokenizer(paper_libraries=as_the_paper) if options.tokenize else None,
        rejected=options.rejected,
        funnel=options.funnel,
        recorded=options.recorded() | {"where": [*map(_without_people, options.where)]},
        workers=options.workers,
        scheduler=options.scheduler,
    )
    return FilteredPosts.of(keep, options)
