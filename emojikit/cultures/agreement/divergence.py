"""How far an emoji's place in the models differs between two sides. This describes, not tests."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.cultures.agreement.aligned_corpora import AlignedCorpus, EmojiModel, Mask
from emojikit.cultures.agreement.design import FEWEST_CATEGORIES, Design, Pair
from emojikit.cultures.agreement.tables import DivergenceColumns
from emojikit.embeddings.space import unit
from emojikit.statistics.significance import rounded

_FEWEST_ANCHORS = 20
_FULL_PROFILE = 20
_LEANINGS = 3
_TINY = 1e-12


def divergences(design: Design, pair: Pair, emoji: Mask) -> dict[int, DivergenceColumns]:
    """For the emoji that all four subsamples have enough of."""
    samples = [(side, view) for side in pair for view in design.views()]
    chosen = np.all([emoji, *(side.has(view) for side, view in samples)], axis=0)
    if not all(map(design.has_samples, pair)) or chosen.sum() < design.settings.min_emoji:
        return {}

    def features(of: Callable[[AlignedCorpus, EmojiModel], NDArray[Any]]) -> NDArray[Any]:
        """Subsamples (a, a, b, b) by emoji by features, each standardised over the emoji."""
        raw = np.array(
            [
                np.mean([of(c, c.model(view)) for c in side.members], axis=0)
                for side, view in samples
            ]
        )
        return np.asarray((raw - raw.mean(1, keepdims=True)) / (raw.std(1, keepdims=True) + _TINY))

    def on_axes(corpus: AlignedCorpus, model: EmojiModel) -> NDArray[Any]:
        lengths = np.linalg.norm(model.vectors[0, chosen], axis=1)
        return np.asarray((model.scores[:, chosen] * lengths).T)

    def on_words(corpus: AlignedCorpus, model: EmojiModel) -> NDArray[Any]:
        anchors = model.anchors[np.intersect1d(corpus.anchor_keys, words, return_indices=True)[1]]
        return np.asarray(model.vectors[0, chosen] @ unit(anchors - anchors.mean(axis=0)).T)

    scores = features(on_axes)
    usable = design.categories & np.isfinite(scores).all(axis=(0, 1))
    kinds = [scores[..., usable]] if usable.sum() >= FEWEST_CATEGORIES else []
    if pair.same_language and len(words := _common_anchors(design, pair)) >= _FEWEST_ANCHORS:
        kinds.append(features(on_words))
    if not kinds:
        return {}
    values = np.mean([_within_less_across(_profiles(kind)) for kind in kinds], axis=0)
    names = [axis.name for axis, used in zip(design.axes, usable, strict=True) if used]
    a, b = scores[:2, :, usable].mean(axis=0), scores[2:, :, usable].mean(axis=0)
    return {
        index: DivergenceColumns(
            divergence=rounded(values[place]),
            leans_a=_leanings(a[place], b[place], names),
            leans_b=_leanings(b[place], a[place], names),
        )
        for place, index in enumerate(np.flatnonzero(chosen).tolist())
    }


def _common_anchors(design: Design, pair: Pair) -> NDArray[np.uint64]:
    known = [
        corpus.anchor_keys[np.isfinite(corpus.model(view).anchors[:, 0])]
        for corpus in pair.members
        for view in design.views()
    ]
    return np.asarray(reduce(np.intersect1d, known))


def _profiles(scores: NDArray[Any]) -> NDArray[Any]:
    """Centred and of length 1, so that a dot product is a correlation.

    A few features have no shape to speak of, and scaling them up would only magnify noise. They are
    taken as part of a full profile whose other features are typical, and so weigh less.
    """
    lacking = max(0, _FULL_PROFILE - scores.shape[2])
    centered = scores - scores.sum(axis=2, keepdims=True) / (scores.shape[2] + lacking)
    lengths = np.sqrt(np.vecdot(centered, centered) + lacking + _TINY)
    return np.asarray(centered / lengths[..., None])


def _within_less_across(profiles: NDArray[Any]) -> NDArray[Any]:
    a1, a2, b1, b2 = profiles
    return np.asarray((np.vecdot(a1, a2) + np.vecdot(b1, b2)) / 2 - np.vecdot(a1 + a2, b1 + b2) / 4)


def _leanings(own: NDArray[Any], other: NDArray[Any], names: list[str]) -> list[str]:
    """The categories in which the emoji is above average on this side, and most above the other."""
    leading = np.argsort(other - own, kind="stable")
    return [names[i] for i in leading if own[i] > max(0, other[i])][:_LEANINGS]
