"""The tables and the manifest of embeddings.

The files call the subsamples the ladder, their sizes its rungs, and authors writers.
"""

from typing import NotRequired, TypedDict

from emojikit.embeddings.settings import SMALLEST_SAMPLE, Architecture, EngineName
from emojikit.runtime.artifacts import TableFile

KIND, SET_KIND = "embeddings", "embeddings set"


class VocabularyRow(TypedDict):
    token: str
    count: int


class EmojiCountRow(TypedDict):
    emoji: str
    count: int


class SubsampleRow(TypedDict):
    tokens: int
    half: int


VOCABULARY = TableFile[VocabularyRow]("vocab")
EMOJI_COUNTS = TableFile[EmojiCountRow]("emoji")
SUBSAMPLES = TableFile[SubsampleRow]("ladder")


def subsample_name(tokens: int, half: int) -> str:
    """How the files of a subsample begin, in any artifact."""
    return f"ladder/{tokens}-{half}"


class CorpusFacts(TypedDict):
    posts: int
    posts_with_author: int
    first_day: str | None
    last_day: str | None
    tokens: int
    sample: float
    vocabulary: int
    emoji: int
    languages: dict[str, int]
    tokenizer: str | None
    halves: list[int]  # the tokens from which subsamples are drawn
    rungs: list[int]
    # Format 1 has neither: it stored every token, and drew subsamples from all posts.
    posts_with_emoji: NotRequired[int]
    tokens_withheld: NotRequired[int]


class TrainingOptions(TypedDict):
    by: str | None
    runs: int
    epochs: int
    dim: int
    min_count: int
    window: int
    negative: int
    sample: float | None
    seed: int
    ladder: bool
    engine: EngineName
    architecture: Architecture


class CorpusPostCounts(TypedDict):
    read: int
    dropped: dict[str, int]


class Member(CorpusFacts):
    value: str


class EmbeddingsDetails(TypedDict):
    """What `train-w2v` adds to a manifest. With `--by`, a set has `members`, each a `value`."""

    posts: CorpusPostCounts
    reading: NotRequired[list[str]]  # sentences on how the input was read
    corpus: NotRequired[CorpusFacts]
    value: NotRequired[str]
    members: NotRequired[dict[str, Member]]


class EmbeddingsManifest(EmbeddingsDetails):
    options: TrainingOptions


def is_small(facts: CorpusFacts | None) -> bool:
    """Whether it has too little text with emoji for two subsamples, whoever wrote it."""
    return facts is not None and sum(facts["halves"]) < 2 * SMALLEST_SAMPLE
