"""Which emoji one group uses more than another, with intervals that respect authors.

The measure is the log of the odds that an emoji use is this emoji, on one side over the other.
Its variance is a jackknife's: each fold of authors is left out of both sides in turn. So an emoji
that one bot posts a thousand times gets a wide interval, and not a small p.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from emojikit.corpus.usage import FOLDS, Usage
from emojikit.statistics.significance import chance_of_more, q_values
from emojikit.text.emoji import EMOJI

_MOST_TIMES_A_LARGE_FOLD = 4
_PSEUDOCOUNT = 0.5  # gives an emoji that one side lacks a finite value


def overuse(a: str, b: str, groups: Mapping[str, Usage], min_count: int) -> list[dict[str, Any]]:
    """Positive where `a` uses it more. The rows run from the most `a`'s to the most `b`'s."""
    sides = groups[a], groups[b]
    emoji = sorted({e for side in sides for e, _ in side.uses_by_fold})
    counts = np.array([_by_fold(side, emoji) for side in sides])  # side, emoji, fold
    counts = counts[:, :, counts.any(axis=(0, 1))]
    raw_uses, folds = counts.sum(axis=2), counts.shape[2]
    common = np.flatnonzero(raw_uses.sum(axis=0) >= min_count)
    if folds < 2 or not raw_uses.any(axis=1).all() or not len(common):
        return []
    counts = np.array([_without_dominance(side) for side in counts])
    uses = counts.sum(axis=2)
    estimate = _log_odds_ratio(uses)[common]
    left_out = _log_odds_ratio(uses[:, :, None] - counts)[common]
    squares = (left_out - left_out.mean(axis=1, keepdims=True)) ** 2
    # No fold moves a count of 0, so the variance is at least that of independent uses.
    independent = (1 / (uses[:, common] + _PSEUDOCOUNT)).sum(axis=0) - (1 / uses.sum(axis=1)).sum()
    error = np.sqrt(np.maximum(squares.sum(axis=1) * (folds - 1) / folds, np.abs(independent)))
    # A variance that rests on a few authors is itself uncertain (Satterthwaite).
    freedom = np.clip(squares.sum(axis=1) ** 2 / ((squares**2).sum(axis=1) + 1e-300), 1, folds - 1)
    margin = stdtrit(freedom, 0.975) * error
    q = q_values(2 * chance_of_more(np.abs(estimate) / error, freedom))
    rows = [
        {
            "emoji": emoji[index],
            "name": EMOJI[emoji[index]].name,
            "a": a,
            "b": b,
            "uses_a": int(raw_uses[0, index]),
            "uses_b": int(raw_uses[1, index]),
            "log_odds": float(estimate[row]),
            "low": float(estimate[row] - margin[row]),
            "high": float(estimate[row] + margin[row]),
            "q": float(q[row]),
            "used_more_by": None if q[row] >= 0.05 else a if estimate[row] > 0 else b,
        }
        for row, index in enumerate(common)
    ]
    # By the end of the interval that is nearer to 0, so that rare emoji do not lead by luck.
    return sorted(rows, key=lambda r: (-(max(r["low"], 0) + min(r["high"], 0)), -r["log_odds"]))


def _by_fold(usage: Usage, emoji: list[str]) -> NDArray[np.float64]:
    rows, table = {one: row for row, one in enumerate(emoji)}, np.zeros((len(emoji), FOLDS))
    for (one, fold), count in usage.uses_by_fold.items():
        table[rows[one], fold] = count
    return table


def _without_dominance(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Scale down folds far larger than the rest, or a bot would shrink all other shares."""
    sizes = counts.sum(axis=0)
    largest = _MOST_TIMES_A_LARGE_FOLD * np.quantile(sizes[sizes > 0], 0.9, method="lower")
    return np.asarray(counts * largest / np.maximum(sizes, largest))


def _log_odds_ratio(uses: NDArray[np.float64]) -> NDArray[np.float64]:
    others = uses.sum(axis=1, keepdims=True) - uses
    log_odds = np.log(uses + _PSEUDOCOUNT) - np.log(others + _PSEUDOCOUNT)
    return np.asarray(log_odds[0] - log_odds[1])
