"""For one pair of sides: which emoji and categories differ, and which emoji are used more."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.cultures.cells import Row, number
from emojikit.cultures.differences import Samples, find_differences, p_of_orders
from emojikit.cultures.sides import AxisLabel, Mask, Model, Side, fractions
from emojikit.cultures.study import Pair, Study
from emojikit.embeddings.space import unit
from emojikit.statistics.resampling import centered_ranks
from emojikit.statistics.significance import chance_of_more, q_values

FEWEST_CATEGORIES = 3
_FEWEST_ANCHORS = 20
_LEANINGS = 3

UNTESTED = dict.fromkeys(("divergence", "p", "p_contexts", "q", "differs", "leans_a", "leans_b"))


@dataclass(frozen=True)
class Verdicts:
    evidence: list[str]  # "categories", "words", both, or nothing where there was no test
    by_emoji: dict[int, Row]


def judge_meaning(study: Study, pair: Pair, emoji: Mask) -> Verdicts:
    samples = [(side, view) for side in pair for view in study.views()]
    tested = np.all([emoji, *(side.has(view) for side, view in samples)], axis=0)
    if not samples or tested.sum() < study.options.min_emoji:
        return Verdicts([], {})
    models = [[corpus.model(view) for corpus in side.members] for side, view in samples]

    def pooled(values: Callable[[Model], NDArray[Any]]) -> NDArray[Any]:
        return np.array([np.mean([values(model) for model in each], axis=0) for each in models])

    scores = pooled(lambda model: _on_axes(model, tested))
    usable = study.categories & np.isfinite(scores).all(axis=(0, 1))
    evidence = {"categories": scores[..., usable]} if usable.sum() >= FEWEST_CATEGORIES else {}
    if pair.same_language and (words := _on_words(study, pair, tested)) is not None:
        evidence["words"] = words
    if not evidence:
        return Verdicts([], {})

    counts = np.exp(pooled(lambda model: np.log(model.counts[tested])))
    contexts = pooled(lambda model: model.contexts[tested]) if pair.same_language else None
    found = find_differences(Samples(counts, list(evidence.values()), contexts), study.options.fdr)
    names = [axis.name for axis, used in zip(study.axes, usable, strict=True) if used]
    by_emoji = {}
    for place, index in enumerate(np.flatnonzero(tested).tolist()):
        a, b = found.standardised[:, place]
        by_emoji[index] = {
            "divergence": number(found.divergence[place]),
            "p": float(found.p[place]),
            "p_contexts": float(found.p_contexts[place]) if pair.same_language else None,
            "q": float(found.q[place]),
            "differs": bool(found.q[place] < study.options.fdr),
            "leans_a": _leanings(a, b, names) if "categories" in evidence else None,
            "leans_b": _leanings(b, a, names) if "categories" in evidence else None,
        }
    return Verdicts(list(evidence), by_emoji)


def judge_categories(study: Study, pair: Pair) -> dict[AxisLabel, Row]:
    """Whether the sides order the emoji differently along each category, beyond their noise."""
    verdicts: dict[AxisLabel, Row] = {
        axis: dict.fromkeys(("p", "q", "differs")) for axis in study.axes
    }
    emoji = study.frequent & study.sampled()
    if not all(map(study.has_samples, pair)) or emoji.sum() < study.options.min_emoji:
        return verdicts
    axes = np.flatnonzero(study.scored_categories(study.views()))
    if len(axes) < FEWEST_CATEGORIES:
        return verdicts
    once = np.ones(emoji.sum(), np.float32)
    ranks = [
        [centered_ranks(side.scores(view, axis, emoji), once) for axis in axes]
        for side in pair
        for view in study.views()
    ]
    found = p_of_orders(np.array(ranks, float))
    for axis, p, q in zip(axes, found.tolist(), q_values(found).tolist(), strict=True):
        verdicts[study.axes[axis]] = {"p": p, "q": q, "differs": q < study.options.fdr}
    return verdicts


def judge_use(study: Study, pair: Pair, emoji: Mask) -> dict[int, Row]:
    """Each emoji's share of all emoji uses, and a t-test that takes writers for its units."""
    everything, pooling = np.ones(len(study.emoji), bool), study.options.pooling
    a, b = (side.shares(None, everything, pooling)[emoji] for side in pair)
    # A side that happens to lack an emoji shows no spread, so the wider spread serves for both.
    spreads, sizes = zip(*(_spread(side, everything, pooling) for side in pair), strict=True)
    error = np.sqrt(np.max(spreads, axis=0)[emoji] * sum(1 / size for size in sizes))
    folds = [0 if c.folds is None else np.count_nonzero(c.folds.sum(axis=1)) for c in pair.members]
    q = np.full(len(a), np.nan)
    if min(folds) > 1:
        t = np.abs(a - b) / np.maximum(error, 1e-12)
        q = q_values(2 * chance_of_more(t, int(min(folds)) - 1))
    used_more = np.where(a > b, *pair.names).tolist()
    return {
        index: {
            "use_share_a": number(a[place]),
            "use_share_b": number(b[place]),
            "use_q": number(q[place]),
            "used_more_by": used_more[place] if q[place] < study.options.fdr else None,
        }
        for place, index in enumerate(np.flatnonzero(emoji).tolist())
    }


def _on_axes(model: Model, emoji: Mask) -> NDArray[Any]:
    """Emoji by axes. Unlike cosines, these lengths can be centred again on other emoji."""
    return np.asarray((model.scores[:, emoji] * np.linalg.norm(model.vectors[0, emoji], axis=1)).T)


def _on_words(study: Study, pair: Pair, emoji: Mask) -> NDArray[Any] | None:
    """Samples by emoji by the common words that all samples have."""
    known = [
        corpus.anchor_keys[np.isfinite(corpus.model(view).anchors[:, 0])]
        for corpus in pair.members
        for view in study.views()
    ]
    common = reduce(np.intersect1d, known)
    if len(common) < _FEWEST_ANCHORS:
        return None

    def profiles(model: Model, keys: NDArray[Any]) -> NDArray[Any]:
        anchors = model.anchors[np.intersect1d(keys, common, return_indices=True)[1]]
        return np.asarray(model.vectors[0, emoji] @ unit(anchors - anchors.mean(axis=0)).T)

    return np.array(
        [
            np.mean([profiles(each.model(view), each.anchor_keys) for each in side.members], axis=0)
            for side in pair
            for view in study.views()
        ]
    )


def _leanings(own: NDArray[Any], other: NDArray[Any], names: list[str]) -> list[str]:
    """The categories in which the emoji is above average on this side, and most above the other."""
    leading = np.argsort(other - own, kind="stable")
    return [names[i] for i in leading if own[i] > max(0, other[i])][:_LEANINGS]


def _spread(side: Side, emoji: Mask, pooling: str) -> tuple[NDArray[Any], float]:
    """The shares' variances for one use, from random folds of the writers; and the side's uses."""
    variances, inverse_size = np.zeros(len(emoji)), 0.0
    for corpus, weight in zip(side.members, side.weights(None, emoji, pooling), strict=True):
        if corpus.folds is not None and len(folds := corpus.folds[corpus.folds.any(axis=1)]) > 1:
            expected = np.outer(folds.sum(axis=1), fractions(folds.sum(axis=0)))
            squares = ((folds - expected) ** 2).sum(axis=0) * len(folds) / (len(folds) - 1)
            variances += weight**2 * squares / folds.sum() ** 2
            inverse_size += weight**2 / folds.sum()
    size = 1 / inverse_size if inverse_size else np.nan
    return variances * size, size
