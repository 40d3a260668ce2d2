"""Values as the tables hold them: null where they are missing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

Row = dict[str, Any]


def number(value: Any) -> float | None:
    """As precise as it is meaningful."""
    return float(f"{value:.7g}") if np.isfinite(value) else None


def whole(count: float) -> int | None:
    return int(count) if np.isfinite(count) else None


def describe(values: Sequence[float]) -> Row:
    return {
        "mean": number(np.mean(values)) if values else None,
        "median": number(np.median(values)) if values else None,
        "sd": number(np.std(values, ddof=1)) if len(values) > 1 else None,
    }
