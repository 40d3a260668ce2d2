"""A share of some posts, with how far it can be trusted."""

import math

_Z = 1.96


def share_with_interval(part: float, whole: float) -> tuple[float, float, float]:
    """Wilson's 95% interval, which stays within 0 and 1 however few the posts are."""
    middle = part + _Z**2 / 2
    reach = _Z * math.sqrt(max(0, part * (whole - part)) / whole + _Z**2 / 4)
    low, high = ((middle + side * reach) / (whole + _Z**2) for side in (-1, 1))
    return part / whole, max(0, low), min(1, high)
