"""How well two sides agree, beside how well each agrees with itself.

An interval covers two choices. Each resample draws the emoji anew, and also takes one of each
side's two subsamples, which is Rao and Wu's (1988) bootstrap for two units in a stratum.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from emojikit.cultures.agreement import tables
from emojikit.statistics.resampling import Draws, interval
from emojikit.statistics.significance import rounded

# Below this, a share of the ceiling is noise divided by noise.
_LOWEST_CEILING = 0.1


@dataclass(frozen=True)
class Agreement:
    """Draws of one statistic. Those that need subsamples are NaN where there are none."""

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
        return replace(
            first,
            full=np.mean(full or [first.full], axis=0),
            sampled=np.mean(sampled or [first.sampled], axis=0),
        )

    @property
    def is_sampled(self) -> bool:
        return bool(np.isfinite(self.sampled[:2, 0]).all())

    def reversed(self) -> Self:
        """Between b and a."""
        return replace(self, sampled=self.sampled[[0, 1, 3, 2]])

    def p_below_ceiling(self) -> float:
        """One-sided, with the resamples' spread for a standard error. NaN if there is no test."""
        across, ceiling = self.sampled[:2]
        gaps = (ceiling - across)[np.isfinite(ceiling - across)]
        if not self.is_sampled or ceiling[0] < _LOWEST_CEILING or len(gaps) < 3:
            return np.nan
        return float(ndtr(-gaps[0] / max(gaps[1:].std(ddof=1), 1e-12)))

    def columns(self) -> tables.AgreementColumns:
        sampled = self.sampled if self.is_sampled else np.full_like(self.sampled, np.nan)
        across, ceilings, within_a, within_b = sampled
        agreement, low, high = estimate(across if self.is_sampled else self.full)
        ceiling, ceiling_low, ceiling_high = estimate(ceilings)
        shares = across / np.where(ceilings >= _LOWEST_CEILING, ceilings, np.nan)
        share, share_low, share_high = estimate(shares)
        if (ceiling_low or 0) < _LOWEST_CEILING:  # a ratio to nearly nothing has no bounds
            share_low = share_high = None
        return tables.AgreementColumns(
            agreement=agreement,
            low=low,
            high=high,
            ceiling=ceiling,
            ceiling_low=ceiling_low,
            ceiling_high=ceiling_high,
            share_of_ceiling=share,
            share_low=share_low,
            share_high=share_high,
            ceiling_a=rounded(within_a[0]),
            ceiling_b=rounded(within_b[0]),
            sample_tokens=self.sample_tokens if self.is_sampled else None,
        )

    def over_emoji(self) -> tables.OverEmoji:
        sampled = self.sampled_items if self.is_sampled else None
        return {**self.columns(), "n_emoji_sampled": sampled}

    def as_spearman(self) -> tables.SpearmanColumns:
        r, low, high = estimate(self.full)
        return tables.SpearmanColumns(
            **self.over_emoji(),
            spearman=r,
            spearman_low=low,
            spearman_high=high,
            n_emoji=self.items,
        )

    def as_measure(self) -> tables.MeasureColumns:
        r, low, high = estimate(self.full)
        return tables.MeasureColumns(
            **self.over_emoji(), full=r, full_low=low, full_high=high, n_emoji=self.items
        )


@dataclass(frozen=True)
class Correlations:
    """One statistic between all sides: their full runs, and their two subsamples each."""

    names: Sequence[str]
    full: Draws
    sampled: Draws
    halves: NDArray[np.int64]  # resamples by sides: the subsample that is taken
    items: int
    sampled_items: int
    sample_tokens: int | None

    def between(self, first: str, second: str) -> Agreement:
        a, b = self.names.index(first), self.names.index(second)
        cells = self.sampled[:, 2 * a : 2 * a + 2, 2 * b : 2 * b + 2]
        across = cells.mean(axis=(1, 2))
        within = [self.sampled[:, 2 * side, 2 * side + 1] for side in (a, b)]
        # What noise alone leaves of a perfect agreement, by Spearman's rule of attenuation.
        ceiling = np.sqrt(np.maximum(within, 0).prod(axis=0))
        # A ceiling rests on one pair of subsamples a side, which varies as the pairs across do.
        shifts = cells[0, self.halves[:, a], self.halves[:, b]] - across[0]
        across[1:] += shifts
        ceiling[1:] += shifts[::-1]
        sampled, full = np.array([across, ceiling, *within]), self.full[:, a, b].copy()
        return Agreement(full, sampled, self.items, self.sampled_items, self.sample_tokens)


def estimate(draws: Draws) -> tuple[float | None, float | None, float | None]:
    """The value, and the ends of its 95% interval."""
    low, high = interval(draws) if np.isfinite(draws[0]) else (np.nan, np.nan)
    return rounded(draws[0]), rounded(low), rounded(high)


def spread(values: NDArray[np.float64]) -> tables.Spread:
    return tables.Spread(
        mean=rounded(values.mean()) if len(values) else None,
        median=rounded(np.median(values)) if len(values) else None,
        sd=rounded(values.std(ddof=1)) if len(values) > 1 else None,
    )


def whole(count: float) -> int | None:
    return int(count) if np.isfinite(count) else None
