"""Results as tables hold them, where a test that could not be made is NaN or null."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def q_values(p: NDArray[Any]) -> NDArray[np.float64]:
    """Benjamini and Hochberg's, among the tests that were made.

    scipy.stats has this too, but takes as long to load as a small comparison takes to run.
    """
    largest_first = np.argsort(-p)[: np.isfinite(p).sum()]
    ranks = np.arange(len(largest_first), 0, -1)
    q = np.full(len(p), np.nan)
    q[largest_first] = np.minimum.accumulate(p[largest_first] * (len(ranks) / ranks))
    return q


def rounded(value: Any) -> float | None:
    """To seven digits, which is as precise as it is meaningful."""
    return float(f"{value:.7g}") if np.isfinite(value) else None
