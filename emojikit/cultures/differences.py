"""The test of whether an emoji or a category differs: four samples, two from each side.

If both sides come from one population of writers, the four samples are interchangeable. So the
distance between the sides is set against the distances between mixed pairs of the same samples.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.cultures.agreement import LOWEST_CEILING
from emojikit.embeddings.space import unit
from emojikit.statistics.significance import chance_of_more, q_values

# A rarer emoji's vector leans towards other rare ones. Where one side uses it e times as often,
# the distance may exceed noise by this share before it counts.
_ALLOWANCE_FOR_USE = 0.2
# Noise varies between emoji, which fattens the tails. With these degrees of freedom, random splits
# of real posts give a p under .001 about as often as they should.
_TAIL_FREEDOM = 12
_FULL_PROFILE = 20
_SLOPES = np.linspace(-0.8, 0.4, 25)
_TINY = 1e-12


class Samples(NamedTuple):
    """Every array is samples (a, a, b, b) by emoji, and all but `counts` by features too."""

    counts: NDArray[Any]
    positions: Sequence[NDArray[Any]]  # in the models: along categories, or against words
    contexts: NDArray[Any] | None = None  # in the posts themselves, within one language


class Differences(NamedTuple):
    """A value for each emoji."""

    divergence: NDArray[Any]  # the correlation of its profile within the sides, less that across
    p: NDArray[Any]
    p_contexts: NDArray[Any]
    q: NDArray[Any]
    standardised: NDArray[Any]  # the first kind of position: sides by emoji by features


def find_differences(samples: Samples, fdr: float) -> Differences:
    """Profiles are relative to the other emoji, so one that moves shifts them all.

    A second pass therefore measures them against those that stayed.
    """
    first = _test(samples, np.ones(samples.counts.shape[1], bool))
    moved = (first.q < fdr) & (first.divergence > np.median(first.divergence))
    return _test(samples, ~moved) if moved.any() else first


def p_of_orders(ranks: NDArray[Any]) -> NDArray[Any]:
    """A p for each category, from the emoji's centred ranks: samples by categories by emoji."""
    ranks = unit(ranks)
    # Noise takes more of one side's length than of the other's, which is no difference in order.
    ceilings = np.maximum(np.vecdot(ranks[::2], ranks[1::2]), LOWEST_CEILING).repeat(2, axis=0)
    distances = _distances(ranks / np.sqrt(ceilings)[..., None])
    noise_a, noise_b = (1 / ceilings[::2] - 1 + _TINY).mean(axis=1)
    return _p_values(*distances, np.zeros(ranks.shape[1]), imbalance=noise_a / noise_b)


def _test(samples: Samples, reference: NDArray[np.bool_]) -> Differences:
    log_a, log_b = np.log(samples.counts).reshape(2, 2, -1).mean(axis=1)
    rarer = np.minimum(log_a, log_b)
    scores = [_standardised(kind, reference) for kind in samples.positions]
    profiles = np.concatenate([_profiles(kind) for kind in scores], axis=2) / np.sqrt(len(scores))
    between, mixed, remixed = _distances(profiles)
    allowance = 1 + _ALLOWANCE_FOR_USE * (log_a - log_b) ** 2
    p = _p_values(between / allowance, mixed, remixed, rarer)

    # A model bends with the mix of topics, and moves emoji whose own posts are as they were. The
    # mean of an emoji's posts does not, so where it can be compared, it must differ too.
    p_contexts, p_both = np.full_like(p, np.nan), p
    if (contexts := samples.contexts) is not None:
        distinctive = contexts - contexts[:, reference].mean(axis=1, keepdims=True)
        p_contexts = _p_values(*_distances(distinctive), rarer)
        # `p_contexts` holds the error rate by itself, so less is asked of the models.
        p_both = np.maximum(p_contexts, p**2)

    return Differences(
        divergence=(between - (mixed + remixed) / 2) / 8,
        p=p,
        p_contexts=p_contexts,
        q=q_values(p_both),
        standardised=np.array([scores[0][:2].mean(axis=0), scores[0][2:].mean(axis=0)]),
    )


def _standardised(features: NDArray[Any], reference: NDArray[np.bool_]) -> NDArray[Any]:
    usual = features[:, reference]
    spreads = usual.std(axis=1, keepdims=True) + _TINY
    return np.asarray((features - usual.mean(axis=1, keepdims=True)) / spreads)


def _profiles(scores: NDArray[Any]) -> NDArray[Any]:
    """Centred and of length 1, so that a dot product is a correlation.

    A few features have no shape to speak of, and scaling them up would only magnify noise. They are
    taken as part of a full profile whose other features are typical, and so weigh less.
    """
    lacking = max(0, _FULL_PROFILE - scores.shape[2])
    centered = scores - scores.sum(axis=2, keepdims=True) / (scores.shape[2] + lacking)
    lengths = np.sqrt(np.vecdot(centered, centered) + lacking + _TINY)
    return np.asarray(centered / lengths[..., None])


def _distances(profiles: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Squared, for each way to pair four samples: by side, and the two mixed ways."""
    a1, a2, b1, b2 = profiles
    contrasts = np.array([a1 + a2 - b1 - b2, a1 + b1 - a2 - b2, a1 + b2 - a2 - b1])
    between, mixed, remixed = np.vecdot(contrasts, contrasts) + _TINY
    return between, mixed, remixed


def _p_values(
    between: NDArray[Any],
    mixed: NDArray[Any],
    remixed: NDArray[Any],
    log_counts: NDArray[Any],
    imbalance: float = 1,
) -> NDArray[Any]:
    # The two mixed distances differ by chance alone, whether or not the sides do. Against their
    # mean, a third distance has three quarters of the variance of their ratio, and more where one
    # side has `imbalance` times the other's noise.
    variance = (
        (1 + imbalance + 1 / imbalance) / 4 * _smoothed(np.log(mixed / remixed) ** 2, log_counts)
    )
    scale = np.sqrt(variance * (_TAIL_FREEDOM - 2) / _TAIL_FREEDOM + _TINY)
    freedom = 1 / (1 / _TAIL_FREEDOM + 2 / (len(between) - 2))  # few emoji tell the variance badly
    return chance_of_more(np.log(2 * between / (mixed + remixed)) / scale, freedom)


def _smoothed(squares: NDArray[Any], log_counts: NDArray[Any]) -> NDArray[Any]:
    """The likeliest variances of the form scale × count ** slope."""
    shapes = np.exp(np.outer(_SLOPES, log_counts - log_counts.mean()))
    scales = (squares / shapes).mean(axis=1)
    return np.asarray(scales.min() * shapes[scales.argmin()])
