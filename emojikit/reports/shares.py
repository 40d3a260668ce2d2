"""A share of some posts, with how far it can be trusted."""

import math
from statistics import NormalDist

_Z = 1.96


def share_with_interval(part: float, whole: float) -> tuple[float, float, float]:
    """Wilson's 95% interval, which stays within 0 and 1 however few the posts are."""
    middle = part + _Z**2 / 2
    reach = _Z * math.sqrt(max(0, part * (whole - part)) / whole + _Z**2 / 4)
    low, high = ((middle + side * reach) / (whole + _Z**2) for side in (-1, 1))
    return part / whole, max(0, low), min(1, high)


def excess(part: int, whole: int, usual: float) -> float:
    """How far a share stands above the usual one, in standard errors.

    The arcsine keeps that fair to small counts.
    """
    return 2 * math.sqrt(whole) * (math.asin(math.sqrt(part / whole)) - math.asin(math.sqrt(usual)))


def is_beyond_chance(standard_errors: float, tries: int) -> bool:
    """Whether the highest of so many values is too high for chance, by Bonferroni's rule."""
    return standard_errors > NormalDist().inv_cdf(1 - 0.025 / tries)
