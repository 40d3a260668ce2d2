"""The steps that make and use word vectors: `train-w2v` and `neighbors`."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from emojikit.embeddings.settings import (
    DEFAULT_SPACE,
    PAPER_SAMPLE,
    STEADY_COUNT,
    Architecture,
    Engine,
    Settings,
    Space,
)
from emojikit.posts.options import Posts, ReadOptions
from emojikit.runtime.errors import UsageError
from emojikit.runtime.options import (
    STANDARD_STREAM,
    ArtifactOutput,
    Option,
    Preset,
    Seed,
    StrPath,
)
from emojikit.runtime.steps import step

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact

__all__ = ["neighbors", "train_w2v"]

SpaceChoice = Annotated[Space, Option("How vectors are prepared before cosines are taken.")]


@dataclass(frozen=True)
class TrainW2vOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {
        "engine": "gensim",
        "ladder": False,
        "sample": PAPER_SAMPLE,
    }

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput
    by: Annotated[
        str | None,
        Option(
            "Train on each value of this field apart, into FOLDER/VALUE.w2v.",
            metavar="FIELD",
            suggestions=("country", "lang", "year", "month"),
        ),
    ] = None
    runs: Annotated[int, Option("Models to train, each with its own seed.", minimum=1)] = 5
    epochs: Annotated[int, Option("Passes over the posts.", minimum=1)] = Settings.epochs
    dim: Annotated[int, Option("Numbers in a vector.", minimum=2, maximum=1024)] = Settings.dim
    min_count: Annotated[int, Option("Uses that a token needs for a vector.", minimum=1)] = (
        Settings.min_count
    )
    window: Annotated[int, Option("Most context words on each side.", minimum=1, maximum=100)] = (
        Settings.window
    )
    negative: Annotated[int, Option("Noise words for each word.", minimum=1, maximum=100)] = (
        Settings.negative
    )
    sample: Annotated[
        float | None,
        Option(
            "Thin out tokens with more than this share; 0 for none. "
            "Default: from 0.001 for a million tokens to 0.0001 for ten million.",
            minimum=0,
            maximum=0.5,
        ),
    ] = Settings.sample
    seed: Seed = 0
    ladder: Annotated[
        bool, Option("Also train the pairs of equal samples from which `compare` judges noise.")
    ] = True
    engine: Annotated[Engine, Option("emojikit's own kernel, or the paper's library.")] = (
        Settings.engine
    )
    architecture: Annotated[Architecture, Option("The model. Skip-gram needs --engine gensim.")] = (
        Settings.architecture
    )
    lock_free: Annotated[
        bool, Option("Share spare cores within runs. Faster, but no longer repeatable.")
    ] = False
    preset: Preset = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.architecture == "skipgram" and self.engine != "gensim":
            raise UsageError("--architecture skipgram needs --engine gensim")


@step(TrainW2vOptions)
def train_w2v(options: TrainW2vOptions) -> "Artifact":
    """Train word and emoji vectors on tokenised posts.

    Several seeded CBOW runs, and a ladder of models on equal samples of the posts, from which
    `compare` learns what is noise. The same posts and seed give the same bytes on any number of
    workers, and a rerun after a kill keeps the runs that were finished.

    Example:
      emojikit tokenize us.jsonl | emojikit train-w2v -o us.w2v
      emojikit train-w2v tokens/ --by year -o years
    """
    from emojikit.embeddings.training import train_embeddings

    return train_embeddings(options)


@dataclass(frozen=True)
class NeighborsOptions(ReadOptions):
    query: Annotated[
        str, Option("An emoji, its name (skull or :skull:), or a word.", metavar="EMOJI")
    ]
    embeddings: Annotated[
        Sequence[StrPath], Option("Folders from `train-w2v`, or word2vec files.", path="input")
    ]
    _: KW_ONLY
    top: Annotated[int, Option("Words to list, and emoji.", minimum=1)] = 10
    word: Annotated[bool, Option("Take the query as a word, even if it names an emoji.")] = False
    min_count: Annotated[
        int | None,
        Option(
            f"Uses that a neighbour needs. Default: {STEADY_COUNT}, or fewer in a small corpus.",
            minimum=1,
        ),
    ] = None
    space: SpaceChoice = DEFAULT_SPACE
    posts: Annotated[
        Sequence[StrPath],
        Option("Posts to quote examples from; once for each corpus, in order.", path="input"),
    ] = ()
    examples: Annotated[int, Option("Posts to quote from each corpus.", minimum=1)] = 3
    seed: Seed = 0


@step(NeighborsOptions)
def neighbors(options: NeighborsOptions) -> dict[str, Any]:
    """List the words and emoji nearest to an emoji.

    Similarities are averaged over the runs, and corpora stand side by side.

    Example:
      emojikit neighbors skull 2019.w2v 2024.w2v --posts 2019.jsonl --posts 2024.jsonl
    """
    from emojikit.embeddings.neighbors import find_neighbors

    return find_neighbors(options)
