"""The sides of a comparison: corpora laid out on common emoji and axes, and groups of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.saved import sample_name
from emojikit.embeddings.space import unit
from emojikit.runtime.artifacts import Artifact

Mask = NDArray[np.bool_]
# The ladder's sample of so many tokens from one half of a corpus, or None for the full runs.
View = tuple[int, int] | None


class AxisLabel(NamedTuple):
    kind: str
    canonical: str  # by which dictionaries are joined
    name: str
    family: str | None


@dataclass(frozen=True)
class Model:
    """What is known of the emoji in one view of a corpus. NaN stands for what is not."""

    counts: NDArray[np.float64]
    scores: NDArray[np.float64]  # axes by emoji
    vectors: NDArray[np.float64]  # runs by emoji by dimensions
    # Only a sample has these: common words by dimensions, and emoji by hashed words.
    anchors: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 0)))
    contexts: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 0)))


class Corpus:
    """A projection, on the emoji and axes of the whole comparison."""

    def __init__(
        self,
        artifact: Artifact,
        emoji: Sequence[str],
        axes: Sequence[AxisLabel],
        min_sample_count: int,
    ) -> None:
        self.artifact, self.name = artifact, artifact.name
        self.lang: str = artifact.manifest["lang"]
        self.facts: dict[str, Any] = artifact.manifest["corpus"]
        self.rungs: list[int] = self.facts.get("rungs", [])
        self.emoji_rows = {row["emoji"]: row for row in artifact.table("emoji")}
        self.anchor_keys = artifact.array("anchors")
        self._min_sample_count = min_sample_count
        self._emoji = _places(list(self.emoji_rows), emoji)
        own_axes = [(row["kind"], row["canonical"]) for row in artifact.table("axes")]
        self._axes = _places(own_axes, [axis[:2] for axis in axes])

        runs = self._on_axes(artifact.array("scores"))
        self.spreads = runs.std(0, ddof=1) if len(runs) > 1 else np.full_like(runs[0], np.nan)
        self.folds: NDArray[Any] | None = None
        if artifact.has("use.jsonl"):
            counted = _places([row["emoji"] for row in artifact.table("use")], emoji)
            self.folds = _take(artifact.array("use_folds"), counted, 1, missing=0)
            counts = self.folds.sum(axis=0)
        else:
            counts = np.array([row["count"] for row in self.emoji_rows.values()], float)
            counts = _take(counts, self._emoji, 0, missing=counts.sum() * 0)  # NaN stays NaN
        vectors = _take(artifact.array("emoji_vectors"), self._emoji, 1)
        self.full = Model(counts, runs.mean(axis=0), vectors)
        self._models: dict[View, Model] = {None: self.full}

    def model(self, view: View) -> Model:
        if view is not None and view not in self._models:
            self._models[view] = self._sample(*view)
        return self._models[view]

    def has(self, view: View, min_count: int = 0) -> Mask:
        """The emoji with a vector, and with so many uses where those are known."""
        model = self.model(view)
        return np.asarray(np.isfinite(model.vectors[0, :, 0]) & ~(model.counts < min_count))

    def _sample(self, tokens: int, half: int) -> Model:
        if tokens not in self.rungs:
            full = self.full
            arrays = full.counts, full.scores, full.vectors[:1]
            return Model(*(np.full_like(array, np.nan) for array in arrays))

        def array(name: str) -> NDArray[Any]:
            return self.artifact.array(f"{sample_name(tokens, half)}-{name}")

        counts = _take(array("counts"), self._emoji, 0, missing=0)
        scores = self._on_axes(array("scores"))
        vectors = _take(array("emoji_vectors"), self._emoji, 0)
        too_rare = counts < self._min_sample_count
        scores[:, too_rare] = vectors[too_rare] = np.nan
        contexts = _take(array("contexts"), self._emoji, 0)
        return Model(counts, scores, vectors[None], array("anchor_vectors"), contexts)

    def _on_axes(self, scores: NDArray[Any]) -> NDArray[np.float64]:
        return _take(_take(scores, self._axes, -2), self._emoji, -1)


@dataclass(frozen=True)
class Side:
    """A corpus, or a group whose values are the means of its corpora's."""

    name: str
    members: tuple[Corpus, ...]
    pooled: bool

    def has(self, view: View, min_count: int = 0) -> Mask:
        return np.asarray(np.all([each.has(view, min_count) for each in self.members], axis=0))

    def last_day(self) -> str | None:
        """Of its posts, if all its corpora have dates."""
        days = [each.facts.get("last_day") for each in self.members]
        return max(filter(None, days)) if all(days) else None

    def counts(self, view: View) -> NDArray[np.float64]:
        return np.asarray(np.sum([each.model(view).counts for each in self.members], axis=0))

    def weights(self, view: View, emoji: Mask, pooling: str) -> NDArray[np.float64]:
        """What each corpus counts for in the side's use of these emoji."""
        totals = np.array([each.model(view).counts[emoji].sum() for each in self.members])
        return fractions(totals if pooling == "counts" else np.ones(len(totals)))

    def shares(self, view: View, emoji: Mask, pooling: str) -> NDArray[np.float64]:
        """Each emoji's share in the uses of the chosen ones. The others have none."""
        if pooling == "counts":
            return fractions(self.counts(view) * emoji)
        shares = [fractions(each.model(view).counts * emoji) for each in self.members]
        return np.asarray(np.mean(shares, axis=0))

    def scores(self, view: View, axes: Any, emoji: Any) -> NDArray[np.float64]:
        chosen = [each.model(view).scores[axes, emoji] for each in self.members]
        return np.asarray(np.mean(chosen, axis=0))

    def similarities(self, view: View, emoji: Mask, measure: str) -> NDArray[np.float64]:
        matrices = [_similarities(each, view, emoji, measure) for each in self.members]
        return np.asarray(np.mean(matrices, axis=0))


def _similarities(corpus: Corpus, view: View, emoji: Mask, measure: str) -> NDArray[np.float64]:
    """Of every two of these emoji: taken within each run, and only then averaged."""
    runs = corpus.model(view).vectors[:, emoji]
    runs = unit(runs - runs.mean(axis=2 if measure == "pearson" else 1, keepdims=True))
    side_by_side = np.hstack(list(runs))
    return np.asarray(side_by_side @ side_by_side.T / len(runs))


def fractions(counts: NDArray[Any]) -> NDArray[np.float64]:
    return np.asarray(counts / (counts.sum() or np.nan))


def _places(own: Sequence[Any], wanted: Sequence[Any]) -> NDArray[np.intp]:
    index = {key: place for place, key in enumerate(own)}
    return np.array([index.get(key, -1) for key in wanted], np.intp)


def _take(
    array: NDArray[Any], places: NDArray[np.intp], axis: int, missing: float = np.nan
) -> NDArray[np.float64]:
    taken = np.take(array, places, axis).astype(np.float64)
    np.moveaxis(taken, axis, 0)[places < 0] = missing
    return taken
