"""The tables and the manifest of a projection."""

from typing import Literal, NotRequired, TypedDict, cast

from emojikit.cultures.projection.settings import Orthogonalization
from emojikit.embeddings.files import CorpusFacts, EmojiCountRow, is_small
from emojikit.embeddings.settings import Space
from emojikit.runtime.artifacts import TableFile

KIND = "projection"
# Below this, two subsamples agree little better than where emoji are dealt to posts at random.
LOWEST_RELIABILITY = 0.4

AxisKind = Literal["category", "word"]


class AxisRow(TypedDict):
    axis: str
    kind: AxisKind
    canonical: str  # by which dictionaries are joined
    family: str | None


class Coverage(TypedDict):
    entries: int
    found: int
    missing: int
    split: int
    words: int
    uses: int | None
    status: Literal["scored", "missing", "umbrella", "dependent"]
    # Spearman's correlation between the two largest subsamples. Format 1 lacks it.
    reliability: NotRequired[float | None]


class CoverageRow(AxisRow, Coverage):
    pass


class ScoreRow(TypedDict):
    axis: str
    kind: AxisKind
    emoji: str
    score: float
    sd: float | None
    count: int | None


class NeighborsRow(TypedDict):
    emoji: str
    name: str
    count: int | None
    near_words: list[str]
    near_emoji: list[str]


AXES = TableFile[AxisRow]("axes")
COVERAGE = TableFile[CoverageRow]("coverage")
SCORES = TableFile[ScoreRow]("scores")
NEIGHBORS = TableFile[NeighborsRow]("emoji")
EMOJI_COUNTS = TableFile[EmojiCountRow]("use")  # also of those that are too rare for a vector


class LexiconFacts(TypedDict):
    name: str
    builtin: bool
    fingerprint: str
    skipped: dict[str, int]


class NoFacts(TypedDict):
    """Nothing is known of the posts behind a word2vec file."""


class ProjectionDetails(TypedDict):
    lang: str
    lexicon: LexiconFacts
    corpus: CorpusFacts | NoFacts
    training: dict[str, object]  # the fields of `Word2VecSettings`, as far as they are known


class ProjectionOptions(TypedDict):
    min_words: int
    orthogonalize: Orthogonalization
    space: Space
    preset: str | None


class ProjectionManifest(ProjectionDetails):
    options: ProjectionOptions


def corpus_facts(manifest: ProjectionDetails) -> CorpusFacts | None:
    return cast(CorpusFacts, manifest["corpus"]) or None


def is_noise(row: Coverage, facts: CorpusFacts | None) -> bool:
    """Whether the corpus is known to be too small for an axis's scores to mean anything."""
    if "reliability" in row and facts and facts["rungs"]:
        return (row["reliability"] or 0) < LOWEST_RELIABILITY  # None: too few words or emoji
    return is_small(facts)
