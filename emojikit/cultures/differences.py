"""The test of whether an emoji means something else: four samples, two from each side.

If both sides come from one population of writers, the four samples are interchangeable. So the
distance between the sides is set against the distances between mixed pairs of the same samples.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from emojikit.embeddings.space import unit

# A rarer emoji's vector leans towards other rare ones. Where one side uses it e times as often,
# the distance may exceed noise by this share before it counts.
_ALLOWANCE_FOR_USE = 0.2
# Noise varies between emoji, which fattens the tails. With these degrees of freedom, random splits
# of real posts give a p under .001 no more often than they should.
_TAIL_FREEDOM = 12
_SLOPES = np.linspace(-0.8, 0, 17)


class Differences(NamedTuple):
    """A value for each emoji."""

    divergence: NDArray[Any]  # the correlation of its profile within the sides, less that across
    p: NDArray[Any]
    q: NDArray[Any]
    standardised: NDArray[Any]  # the first kind of evidence: sides by emoji by features


def find_differences(
    evidence: Sequence[NDArray[Any]], counts: NDArray[Any], fdr: float
) -> Differences:
    """Each kind of evidence is samples (a, a, b, b) by emoji by features; `counts` by emoji.

    Profiles are relative to the other emoji, so one that moves shifts them all. A second pass
    therefore measures them against those that stayed.
    """
    first = _test(evidence, counts, np.ones(counts.shape[1], bool))
    moved = (first.q < fdr) & (first.divergence > np.median(first.divergence))
    return _test(evidence, counts, ~moved) if moved.any() else first


def _test(
    evidence: Sequence[NDArray[Any]], counts: NDArray[Any], reference: NDArray[np.bool_]
) -> Differences:
    scores = [_standardised(kind, reference) for kind in evidence]
    parts = [unit(kind - kind.mean(axis=2, keepdims=True)) for kind in scores]
    a1, a2, b1, b2 = np.concatenate(parts, axis=2) / np.sqrt(len(parts))
    contrasts = a1 + a2 - b1 - b2, a1 + b1 - a2 - b2, a1 + b2 - a2 - b1
    between, mixed, remixed = (np.vecdot(each, each) + 1e-12 for each in contrasts)
    noise = (mixed + remixed) / 2

    log_counts = np.log(counts)
    gap_in_use = log_counts[:2].mean(axis=0) - log_counts[2:].mean(axis=0)
    excess = np.log(between / noise / (1 + _ALLOWANCE_FOR_USE * gap_in_use**2))
    # The two mixed distances differ by chance alone, whether or not the sides do. Against their
    # mean, a third distance has three quarters of the variance of their ratio.
    variance = 0.75 * _smoothed(np.log(mixed / remixed) ** 2, log_counts.mean(axis=0))
    scale = np.sqrt(variance * (_TAIL_FREEDOM - 2) / _TAIL_FREEDOM) + 1e-6
    freedom = 1 / (1 / _TAIL_FREEDOM + 2 / (len(excess) - 2))  # few emoji tell the variance badly
    p = stats.t.sf(excess / scale, freedom)
    sides = np.array([scores[0][:2].mean(axis=0), scores[0][2:].mean(axis=0)])
    return Differences((between - noise) / 8, p, stats.false_discovery_control(p), sides)


def _standardised(features: NDArray[Any], reference: NDArray[np.bool_]) -> NDArray[Any]:
    usual = features[:, reference]
    spreads = usual.std(axis=1, keepdims=True) + 1e-12
    return np.asarray((features - usual.mean(axis=1, keepdims=True)) / spreads)


def _smoothed(squares: NDArray[Any], log_counts: NDArray[Any]) -> NDArray[Any]:
    """The likeliest variances of the form scale × count ** slope: rare emoji vary more."""
    shapes = np.exp(np.outer(_SLOPES, log_counts - log_counts.mean()))
    scales = (squares / shapes).mean(axis=1)
    return np.asarray(scales.min() * shapes[scales.argmin()])
