"""The `train-w2v` command."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from emojikit.commands.options import ArtifactOutput, Option, Preset, Seed
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.embeddings.settings import (
    PAPER_SAMPLE,
    Architecture,
    Engine,
    Settings,
)
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact


@dataclass(frozen=True)
class TrainW2vOptions(ReadOptions):
    paper: ClassVar[Mapping[str, Any]] = {
        "engine": "gensim",
        "ladder": False,
        "sample": PAPER_SAMPLE,
    }

    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput = None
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
