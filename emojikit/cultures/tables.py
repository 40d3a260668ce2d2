"""The tables that a comparison makes from posts, and its summary.

Those that need projections are in `agreement.tables`. A comparison of projections alone has these
tables empty, but for `emoji` and `corpora`; one of format 1 lacks them, and the columns marked so.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from emojikit.corpus.use import Share, Trend
from emojikit.runtime.artifacts import JsonFile, TableFile


class PairColumns(TypedDict):
    a: str
    b: str
    pooled: bool  # whether they are cultures, from `--group`


class MeaningColumns(TypedDict):
    """All null unless the emoji was tested. The effect's unit is the spread of single posts."""

    p: float | None
    q: float | None
    differs: bool | None
    effect: float | None  # the distance between the two sides' mean posts, with topics held equal
    effect_low: float | None
    effect_high: float | None
    detectable: float | None  # the smallest effect that would be found four times in five


class UseColumns(TypedDict):
    """Format 1 counted no posts, so its projections have only uses, and are tested on those."""

    posts_a: int | None  # that have the emoji
    posts_b: int | None
    count_a: int | None  # uses
    count_b: int | None
    use_share_a: float | None  # of all uses of emoji
    use_share_b: float | None
    post_share_a: float | None  # of all posts
    post_share_b: float | None
    use_log_odds: float | None  # that a post has it, in a over b
    use_low: float | None
    use_high: float | None
    use_q: float | None
    used_more_by: str | None


class EmojiColumns(PairColumns, UseColumns):
    emoji: str
    # tested, untested or comparable; or rare in a, absent from a or new since a, and so for b
    status: str
    words_a: list[str] | None  # what this side writes with the emoji, more than the other does
    words_b: list[str] | None
    name: str
    group: str  # Unicode's
    version: str


class EmojiRow(EmojiColumns, MeaningColumns):
    """With projections, a row also has the columns of `ProjectedEmojiRow`."""

    writers_a: int | None  # authors or templates, whose posts have the emoji and some words
    writers_b: int | None


class AcrossGroupsRow(TypedDict):
    """With three groups or more: whether any of them uses the emoji differently."""

    emoji: str
    groups: list[str]  # those that have enough of it
    p: float | None
    q: float | None
    differs: bool | None
    name: str


class UseRow(Share):
    corpus: str
    emoji: str
    rank: int
    count: int


class TrendRow(Trend):
    corpus: str


class BalanceRow(PairColumns):
    """Among the posts that were tested, before and after the sides were made alike."""

    field: str  # one of `--adjust-for`, or "topics"
    value: str | None  # None for a number such as length, and for topics
    mean_a: float | None  # the share of posts with that value, or the number's mean
    mean_b: float | None
    before: float | None  # standardised difference; for topics, the largest of any dimension
    after: float | None


class OverlapRow(PairColumns):
    """From 0, where the sides have nothing in common, to 1."""

    topics: float | None
    periods: float | None
    warning: str | None  # a sentence, where either is low


class CorpusRow(TypedDict):
    """A value of `--by`, a file or a projection. With projections, also `ProjectedCorpusRow`."""

    corpus: str
    lang: str | None
    posts: int
    authors: int | None  # among the sampled posts
    posts_without_author: NotRequired[int]  # of the sampled ones
    first_day: str | None
    last_day: str | None
    posts_with_emoji: int
    posts_sampled: int
    posts_in_templates: int  # of the sampled ones
    posts_tested: int  # with emoji and words, which the test of meaning takes


class Untested(TypedDict):
    message: str  # whole sentences, with the command that would test the pair, if there is one


class LackingEmoji(TypedDict):
    new_since_a: list[str]
    new_since_b: list[str]
    absent_from_a: list[str]
    absent_from_b: list[str]


def lacking_emoji(rows: Sequence[EmojiColumns]) -> LackingEmoji:
    def with_status(status: str) -> list[str]:
        return [row["emoji"] for row in rows if row["status"] == status]

    return LackingEmoji(
        new_since_a=with_status("new since a"),
        new_since_b=with_status("new since b"),
        absent_from_a=with_status("absent from a"),
        absent_from_b=with_status("absent from b"),
    )


class PairSummary(PairColumns, LackingEmoji):
    """With projections, also the keys of their summary of the pair."""

    same_language: bool
    tested: int
    differing: int | None
    most_different: list[str]
    untested_because: Untested | None
    median_detectable: NotRequired[float | None]
    between_emoji: NotRequired[float | None]  # the effect that two different emoji typically have


class Method(TypedDict):
    """What was done to the posts, for the methods paragraph."""

    test: str | None  # its name; None where no pair could be tested
    steps: list[str]  # a sentence for each step that was run, in order, with its citation
    references: list[str]  # of those citations
    vectors: Literal["lsa", "encoder"]
    encoder: str | None
    adjusted_for: list[str]
    fewest_writers: int
    fdr: float
    sampled: bool


class ComparisonSummary(TypedDict):
    """With projections, also the keys of `AgreementSummary`."""

    corpora: list[CorpusRow]
    groups: dict[str, list[str]]
    pairs: list[PairSummary]
    null_hypothesis: str
    caveats: list[str]
    method: NotRequired[Method | None]  # None without posts
    by: NotRequired[str | None]
    reading: NotRequired[list[str]]  # sentences on how the input was read, and what was left out


EMOJI = TableFile[EmojiRow]("emoji")
ACROSS_GROUPS = TableFile[AcrossGroupsRow]("across_groups")
USE = TableFile[UseRow]("use")
TRENDS = TableFile[TrendRow]("trends")
BALANCE = TableFile[BalanceRow]("balance")
OVERLAP = TableFile[OverlapRow]("overlap")
CORPORA = TableFile[CorpusRow]("corpora")
SUMMARY = JsonFile[ComparisonSummary]("summary")
