"""The one geometry in which emoji are compared with each other and with words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.settings import Space

_FEWEST_TO_CENTER = 3


def arrange(vectors: NDArray[Any], is_emoji: NDArray[np.bool_], space: Space) -> NDArray[Any]:
    """One run's vectors, ready for cosines.

    `centered` takes the mean word from the words and the mean emoji from the emoji, so that a
    cosine shows what is particular to them. `balanced` first damps the few directions that dominate
    all vectors, and gives all emoji one length, since length follows frequency.
    """
    vectors = np.array(vectors, np.float32)
    if space == "raw":
        return vectors
    words = ~is_emoji if np.count_nonzero(~is_emoji) >= _FEWEST_TO_CENTER else np.True_ | is_emoji
    if space == "balanced":
        variances, directions = np.linalg.eigh(np.cov(vectors[words], rowvar=False))
        excess = np.maximum(variances / max(variances.mean(), 1e-30), 1)
        vectors = vectors @ (directions * excess**-0.25 @ directions.T).astype(np.float32)
    emoji = unit(vectors[is_emoji]) if space == "balanced" else vectors[is_emoji]
    vectors -= vectors[words].mean(axis=0, dtype=np.float64)
    if len(emoji) >= _FEWEST_TO_CENTER:
        vectors[is_emoji] = emoji - emoji.mean(axis=0)
    return np.asarray(vectors)


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    """Rows of length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths == 0, 1, lengths))
