"""The little that is needed of `scipy.stats`, whose import takes longer than a small job."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr


def chance_of_more(t: Any, freedom: Any) -> NDArray[np.float64]:
    """The upper tail of Student's t."""
    return np.asarray(stdtr(freedom, -t))


def q_values(p: NDArray[Any]) -> NDArray[np.float64]:
    """Benjamini and Hochberg's: the lowest false discovery rate at which each is a discovery."""
    falling = np.argsort(-p)
    q = np.empty(len(p))
    q[falling] = np.minimum.accumulate(p[falling] * len(p) / np.arange(len(p), 0, -1))
    return q
