"""The programs that can train a model. Each is a module of this package with a `train`."""

from importlib import import_module
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.id_streams import IdFile
from emojikit.embeddings.settings import EngineName, Word2VecSettings
from emojikit.runtime.progress import Advance

_MODULES: dict[EngineName, str] = {"numba": "cbow", "gensim": "gensim"}


class Engine(Protocol):
    def train(
        self, ids: IdFile, settings: Word2VecSettings, seed: int, threads: int, advance: Advance
    ) -> NDArray[np.float32]:
        """A vector for each id that reaches `min_count`. It must not hold the GIL for long."""


def load_engine(name: EngineName) -> Engine:
    return cast(Engine, import_module(f"{__name__}.{_MODULES[name]}"))
