"""How far a share or a correlation can be trusted."""

import math

from scipy.special import bdtrc

_Z, _SIGNIFICANT = 1.96, 0.05


def share_with_interval(part: float, whole: float) -> tuple[float, float, float]:
    """Wilson's 95% interval, which stays within 0 and 1 however few the posts are."""
    from scipy.stats import binomtest  # slow to load

    low, high = binomtest(round(part), round(whole)).proportion_ci(method="wilson")
    return part / whole, min(float(low), part / whole), max(float(high), part / whole)


def chance_of(part: int, whole: int, all_parts: int, all_wholes: int) -> float:
    """Of so high a share, if these posts were like the rest of all posts."""
    elsewhere = (all_parts - part + 1) / (all_wholes - whole + 2)  # never quite 0 or 1
    return float(bdtrc(part - 1, whole, elsewhere))


def correlation_interval(r: float, points: int) -> tuple[float | None, float | None]:
    """Fisher's 95% interval."""
    if points <= 3 or abs(r) >= 1:
        return None, None
    middle, reach = math.atanh(r), _Z / math.sqrt(points - 3)
    return math.tanh(middle - reach), math.tanh(middle + reach)


def chance_of_correlation(r: float, points: int) -> float:
    """Two-sided, by Fisher's transformation. A negative one counts as none."""
    return math.erfc(math.atanh(min(max(r, 0), 0.999)) * math.sqrt(max(0, points - 3) / 2))


def is_beyond_chance(chance: float, tries: int = 1) -> bool:
    """The highest of many values is high by chance alone: Bonferroni's rule allows for that."""
    return chance * tries < _SIGNIFICANT
