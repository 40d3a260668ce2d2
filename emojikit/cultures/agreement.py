"""How well two sides agree, beside how well each agrees with itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from emojikit.cultures.cells import Row, number
from emojikit.statistics.resampling import Draws, interval

# Below this, a share of the ceiling is noise divided by noise.
LOWEST_CEILING = 0.1


@dataclass(frozen=True)
class Agreement:
    """Draws of one statistic. Those that need samples are NaN where there are none."""

    full: Draws  # between the full runs, of whatever sizes
    sampled: Draws  # rows: across the sides, the ceiling, within a, within b
    items: int
    sampled_items: int
    sample_tokens: int | None

    @classmethod
    def mean(cls, agreements: Sequence[Self]) -> Self:
        """The mean of those that have a value, resample by resample."""
        first = agreements[0]
        full = [each.full for each in agreements if np.isfinite(each.full[0])]
        sampled = [each.sampled for each in agreements if each.is_sampled]
        return cls(
            np.mean(full or [first.full], axis=0),
            np.mean(sampled or [first.sampled], axis=0),
            first.items,
            first.sampled_items,
            first.sample_tokens,
        )

    @property
    def is_sampled(self) -> bool:
        return bool(np.isfinite(self.sampled[:2, 0]).all())

    def reversed(self) -> Self:
        """Between b and a."""
        return replace(self, sampled=self.sampled[[0, 1, 3, 2]])

    def columns(self, statistic: str = "spearman", items: str = "emoji") -> Row:
        """`agreement` is from equal samples, or from the full runs if `sample_tokens` is null."""
        sampled = self.sampled if self.is_sampled else np.full_like(self.sampled, np.nan)
        across, ceiling, within_a, within_b = sampled
        share = across / np.where(ceiling >= LOWEST_CEILING, ceiling, np.nan)
        return {
            **_estimate(across if self.is_sampled else self.full, "agreement", ""),
            **_estimate(ceiling, "ceiling", "ceiling_"),
            **_estimate(share, "share_of_ceiling", "share_"),
            "ceiling_a": number(within_a[0]),
            "ceiling_b": number(within_b[0]),
            "sample_tokens": self.sample_tokens if self.is_sampled else None,
            f"n_{items}_sampled": self.sampled_items if self.is_sampled else None,
            **_estimate(self.full, statistic, f"{statistic}_"),
            f"n_{items}": self.items,
        }


@dataclass(frozen=True)
class Correlations:
    """One statistic between all sides: their full runs, and their two samples each."""

    names: Sequence[str]
    full: Draws
    sampled: Draws
    items: int
    sampled_items: int
    sample_tokens: int | None

    def between(self, first: str, second: str) -> Agreement:
        a, b = self.names.index(first), self.names.index(second)
        across = self.sampled[:, 2 * a : 2 * a + 2, 2 * b : 2 * b + 2].mean(axis=(1, 2))
        within = [self.sampled[:, 2 * side, 2 * side + 1] for side in (a, b)]
        # What noise alone leaves of a perfect agreement, by Spearman's rule of attenuation.
        ceiling = np.sqrt(np.maximum(within, 0).prod(axis=0))
        sampled = np.array([across, ceiling, *within])
        full = self.full[:, a, b].copy()
        return Agreement(full, sampled, self.items, self.sampled_items, self.sample_tokens)


def gap_between(within: Agreement, cross: Agreement) -> Row:
    """Their difference, resample by resample: on equal samples, if both have them."""
    sampled = within.is_sampled and cross.is_sampled
    first, second = (each.sampled[0] if sampled else each.full for each in (within, cross))
    return {
        "within": number(first[0]),
        "cross": number(second[0]),
        **_estimate(first - second, "gap", ""),
        "sample_tokens": within.sample_tokens if sampled else None,
    }


def _estimate(draws: Draws, name: str, prefix: str) -> Row:
    low, high = interval(draws) if np.isfinite(draws[0]) else (np.nan, np.nan)
    return {name: number(draws[0]), f"{prefix}low": number(low), f"{prefix}high": number(high)}
