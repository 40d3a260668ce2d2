"""What defines a word2vec model, whichever engine trains it."""

from dataclasses import dataclass
from typing import Literal

Space = Literal["balanced", "centered", "raw"]

# An encoded corpus is a stream of ids: a token's place in the vocabulary, or one of these.
END_OF_POST = -1
UNKNOWN = -2

FIRST_RATE = 0.025
LAST_RATE = 0.0001


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's, which are gensim's with ten epochs."""

    dim: int = 100
    epochs: int = 10
    min_count: int = 5
    window: int = 5
    negative: int = 5
    sample: float = 0.001
    engine: str = "numba"
    architecture: str = "cbow"
