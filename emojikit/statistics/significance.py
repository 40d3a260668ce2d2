"""Results as tables hold them, where a test that could not be made is NaN or null."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def q_values(p: NDArray[Any]) -> NDArray[np.float64]:
    """Benjamini and Hochberg's, among the tests that were made."""
    q, made = np.full(len(p), np.nan), np.isfinite(p)
    if made.any():
        from scipy.stats import false_discovery_control  # slow to load

        q[made] = false_discovery_control(p[made])
    return q


def rounded(value: Any) -> float | None:
    """To seven digits, which is as precise as it is meaningful."""
    return float(f"{value:.7g}") if np.isfinite(value) else None
