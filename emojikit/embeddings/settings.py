"""What defines a word2vec model, whichever engine trains it."""

from dataclasses import dataclass
from typing import Literal

EngineName = Literal["numba", "gensim"]
Architecture = Literal["cbow", "skipgram"]
Space = Literal["balanced", "centered", "raw"]

DEFAULT_SPACE: Space = "balanced"
STEADY_COUNT = 20  # a token with fewer uses lies near anything by chance
# On half as many tokens, two models agree as well when the emoji are dealt to posts at random.
SMALLEST_SAMPLE = 1 << 16

FIRST_RATE = 0.025
LAST_RATE = 0.0001
PAPER_SAMPLE = 0.001
_LOWEST_SAMPLE = 0.0001
_PLENTY_OF_USES = 1000


@dataclass(frozen=True)
class Word2VecSettings:
    """But for `sample`, the defaults are the paper's, which are gensim's with ten epochs."""

    dim: int = 100
    epochs: int = 10
    min_count: int = 5
    window: int = 5
    negative: int = 5
    sample: float | None = None
    engine: EngineName = "numba"
    architecture: Architecture = "cbow"

    def sample_for(self, tokens: int) -> float:
        """The share above which a token is downsampled. A large corpus can spare more of them."""
        if self.sample is not None:
            return self.sample
        return min(PAPER_SAMPLE, max(_LOWEST_SAMPLE, _PLENTY_OF_USES / tokens))
