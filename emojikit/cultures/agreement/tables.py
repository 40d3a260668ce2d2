"""The tables that a comparison makes from projections."""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from emojikit.cultures.projection.files import LOWEST_RELIABILITY, AxisKind, Coverage
from emojikit.cultures.tables import EmojiColumns, LackingEmoji, PairColumns
from emojikit.runtime.artifacts import TableFile

Measure = Literal["use", "similarity", "categories", "emotions"]


class AgreementColumns(TypedDict):
    """`agreement` is between subsamples, or between the full runs if `sample_tokens` is null."""

    agreement: float | None
    low: float | None
    high: float | None
    ceiling: float | None
    ceiling_low: float | None
    ceiling_high: float | None
    share_of_ceiling: float | None
    share_low: float | None
    share_high: float | None
    ceiling_a: float | None
    ceiling_b: float | None
    sample_tokens: int | None


def is_reliable(row: AgreementColumns) -> bool:
    """Whether the sides agree well enough with themselves for their agreement to be a finding."""
    return (row["ceiling"] or 0) >= LOWEST_RELIABILITY


class OverEmoji(AgreementColumns):
    n_emoji_sampled: int | None


# The paper's own statistic, between the full runs, is named after its kind.
class SpearmanColumns(OverEmoji):
    spearman: float | None
    spearman_low: float | None
    spearman_high: float | None
    n_emoji: int


class MeasureColumns(OverEmoji):
    full: float | None
    full_low: float | None
    full_high: float | None
    n_emoji: int


class ScopeColumns(TypedDict):
    """A mean over the pairs of corpora within a group, or across two."""

    scope: Literal["within", "cross"]
    a: str
    b: str
    n_pairs: int
    n_pairs_sampled: int


def shortage_of_pairs(row: ScopeColumns) -> str:
    """For a mean's label, where some of its pairs were too small to be measured; else nothing."""
    measured, pairs = row["n_pairs_sampled"], row["n_pairs"]
    return f" ({measured} of {pairs} pairs)" if 0 < measured < pairs else ""


class AxisColumns(TypedDict):
    axis: str
    kind: AxisKind
    family: str | None


class MeasureRow(PairColumns, MeasureColumns):
    measure: Measure


class MeasureMeanRow(ScopeColumns, MeasureColumns):
    measure: Measure


class GapRow(TypedDict):
    measure: Measure
    a: str
    b: str
    within: float | None
    cross: float | None
    gap: float | None
    low: float | None
    high: float | None
    sample_tokens: int | None


class UseRankRow(TypedDict):
    corpus: str
    pooled: bool
    rank: int
    emoji: str
    count: int | None
    percent: float  # of the uses of the emoji that all corpora share, as in the paper
    percent_of_all: NotRequired[float]  # format 1 lacks it


class UseByKindRow(PairColumns, SpearmanColumns):
    group: str
    percent_a: float | None
    percent_b: float | None


class SimilarityRow(PairColumns, OverEmoji):
    pearson: float | None
    pearson_low: float | None
    pearson_high: float | None
    n_emoji: int


class CategoryRow(PairColumns, SpearmanColumns):
    category: str
    family: str | None
    p: float | None  # that the agreement is as high as its ceiling
    q: float | None
    differs: bool | None


class TopEmojiRow(TypedDict):
    axis: str
    kind: AxisKind
    corpus: str
    pooled: bool
    rank: int
    emoji: str
    score: float | None


class Spread(TypedDict):
    mean: float | None
    median: float | None
    sd: float | None


class ProfilesByKindRow(PairColumns, OverEmoji, Spread):
    group: str
    mean_low: float | None
    mean_high: float | None
    n_emoji: int
    top: list[str]
    bottom: list[str]


class AxisPairRow(AxisColumns, PairColumns, SpearmanColumns):
    pass


class AxisMeanRow(AxisColumns, ScopeColumns, SpearmanColumns):
    pass


class LearningCurveRow(PairColumns, OverEmoji):
    measure: Measure


class CorpusCoverageRow(AxisColumns, Coverage):
    corpus: str


class ProfileRow(TypedDict):
    corpus: str
    emoji: str
    name: str
    count: int | None
    use_share: float | None
    categories: list[str]
    near_words: list[str]
    near_emoji: list[str]


class CorpusScoreRow(TypedDict):
    corpus: str
    axis: str
    kind: AxisKind
    emoji: str
    score: float
    sd: float | None
    sample_0: float | None
    sample_1: float | None


class LabelRow(TypedDict):
    emoji: str


PAIRS = TableFile[MeasureRow]("pairs")
PAIR_MEANS = TableFile[MeasureMeanRow]("pair_means")
GROUP_GAPS = TableFile[GapRow]("group_gaps")
USE_RANKS = TableFile[UseRankRow]("fig1_use")
USE_BY_KIND = TableFile[UseByKindRow]("fig2_unicode_groups")
SIMILARITY = TableFile[SimilarityRow]("fig3_similarity")
CATEGORIES = TableFile[CategoryRow]("fig4_categories")
TOP_EMOJI = TableFile[TopEmojiRow]("fig4_top_emoji")
PROFILES_BY_KIND = TableFile[ProfilesByKindRow]("fig5_unicode_groups")
AXIS_PAIRS = TableFile[AxisPairRow]("fig6_axes")
AXIS_MEANS = TableFile[AxisMeanRow]("fig6_means")
LEARNING_CURVE = TableFile[LearningCurveRow]("learning_curve")
COVERAGE = TableFile[CorpusCoverageRow]("coverage")
PROFILES = TableFile[ProfileRow]("profiles")
SCORES = TableFile[CorpusScoreRow]("scores")


# What follows is added to the tables and the summary that every comparison has.


class ProjectedCorpusRow(TypedDict):
    corpus: str
    group: str | None
    lang: str
    lexicon: str
    posts: int | None
    posts_with_author: int | None
    posts_with_emoji: NotRequired[int | None]
    tokens: int | None
    first_day: str | None
    last_day: str | None
    emoji_uses: int | None
    n_emoji: int
    highest_rung: int | None  # the size of its largest subsamples


class DivergenceColumns(TypedDict):
    divergence: float | None  # the correlation of its profile within the sides, less that across
    leans_a: list[str] | None
    leans_b: list[str] | None


class ProfileColumns(AgreementColumns):
    n_categories_sampled: int | None
    spearman: float | None
    spearman_low: float | None
    spearman_high: float | None
    n_categories: int


class ProjectedEmojiRow(EmojiColumns, DivergenceColumns, ProfileColumns):
    """Its words are the neighbours that only one side has."""


class RankCorrelation(TypedDict):
    spearman: float | None
    p: float | None


class CategorySpread(Spread):
    by_alphabetical_order: RankCorrelation | None


class TTest(TypedDict):
    t: float | None
    p: float | None


class PairAgreements(PairColumns, LackingEmoji):
    same_language: bool
    use: MeasureColumns
    similarity: MeasureColumns
    categories: MeasureColumns
    emotions: NotRequired[MeasureColumns]
    category_spread: CategorySpread
    differing_categories: list[str]
    t_test_of_counts: NotRequired[TTest]


class EmojiNumbers(TypedDict):
    shared: int
    frequent: int
    sampled: int


class AgreementSummary(TypedDict):
    groups: dict[str, list[str]]
    sample_tokens: int | None
    n_emoji: EmojiNumbers
    n_categories: int
    pairs: list[PairAgreements]
    caveats: list[str]
    # Format 1 has neither.
    sampled_from: NotRequired[Literal["posts with emoji", "all posts"] | None]
    without_samples: NotRequired[dict[str, str]]  # by corpus: a sentence on why, and the remedy


class Agreements(NamedTuple):
    """The parts that belong in tables which a comparison has with or without projections."""

    corpora: list[ProjectedCorpusRow]
    emoji: list[ProjectedEmojiRow]
    summary: AgreementSummary
