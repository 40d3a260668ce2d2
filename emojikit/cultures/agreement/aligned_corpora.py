"""The sides of a comparison: corpora laid out on common emoji and axes, and groups of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.cultures.agreement.tables import AxisColumns
from emojikit.cultures.projection import files
from emojikit.embeddings.files import subsample_name
from emojikit.embeddings.space import unit
from emojikit.runtime.artifacts import Artifact
from emojikit.statistics.shares import ClusterCounts
from emojikit.text.contacts import is_contact_detail

Mask = NDArray[np.bool_]
# The subsample of so many tokens from one half of a corpus, or None for the full runs.
View = tuple[int, int] | None


class AxisLabel(NamedTuple):
    kind: files.AxisKind
    canonical: str  # by which dictionaries are joined
    name: str
    family: str | None

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.canonical

    def columns(self) -> AxisColumns:
        return {"axis": self.name, "kind": self.kind, "family": self.family}


@dataclass(frozen=True)
class EmojiModel:
    """What is known of the emoji in one view of a corpus. NaN stands for what is not."""

    counts: NDArray[np.float64]
    scores: NDArray[np.float64]  # axes by emoji
    vectors: NDArray[np.float64]  # runs by emoji by dimensions
    # Only a subsample has these: common words by dimensions.
    anchors: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 0)))


class AlignedCorpus:
    """A projection, on the emoji and axes of the whole comparison."""

    def __init__(
        self,
        artifact: Artifact,
        emoji: Sequence[str],
        axes: Sequence[AxisLabel],
        min_sample_count: int,
    ) -> None:
        self.artifact, self.name = artifact, artifact.name
        self.manifest = artifact.details(files.ProjectionManifest)
        self.lang, self.facts = self.manifest["lang"], files.corpus_facts(self.manifest)
        self.sample_sizes = self.facts["rungs"] if self.facts else []
        self.usable_sizes = self.sample_sizes  # in this comparison
        self.neighbors = {row["emoji"]: row for row in artifact.read(files.NEIGHBORS)}
        self.coverage: dict[tuple[str, str], files.CoverageRow] = {
            (row["kind"], row["canonical"]): row for row in artifact.read(files.COVERAGE)
        }
        self.anchor_keys = artifact.array("anchors")
        self._min_sample_count = min_sample_count
        self._emoji = _places(list(self.neighbors), emoji)
        own_axes = [(row["kind"], row["canonical"]) for row in artifact.read(files.AXES)]
        self._axes = _places(own_axes, [axis.key for axis in axes])

        runs = self._on_axes(artifact.array("scores"))
        self.spreads = runs.std(0, ddof=1) if len(runs) > 1 else np.full_like(runs[0], np.nan)
        # By fold of authors. A word2vec file has neither, and format 1 counted no posts.
        self.use_folds: ClusterCounts | None = None
        self.post_folds: ClusterCounts | None = None
        if self.facts:
            counted = _places([row["emoji"] for row in artifact.read(files.EMOJI_COUNTS)], emoji)
            uses = _take(artifact.array("use_folds"), counted, 1, missing=0)
            self.use_folds, counts = ClusterCounts(uses, uses.sum(axis=1)), uses.sum(axis=0)
            if artifact.has("post_folds.npy"):
                posts = _take(artifact.array("use_post_folds"), counted, 1, missing=0)
                self.post_folds = ClusterCounts(posts, artifact.array("post_folds"))
        else:
            counts = np.array([row["count"] for row in self.neighbors.values()], float)
            counts = _take(counts, self._emoji, 0, missing=counts.sum() * 0)  # NaN stays NaN
        vectors = _take(artifact.array("emoji_vectors"), self._emoji, 1)
        self.full = EmojiModel(counts, runs.mean(axis=0), vectors)
        self._models: dict[View, EmojiModel] = {None: self.full}

    def model(self, view: View) -> EmojiModel:
        if view is not None and view not in self._models:
            self._models[view] = self._sample(*view)
        return self._models[view]

    def has(self, view: View, min_count: int = 0) -> Mask:
        """The emoji with a vector, and with so many uses where those are known."""
        model = self.model(view)
        return np.asarray(np.isfinite(model.vectors[0, :, 0]) & ~(model.counts < min_count))

    def near_words(self, emoji: str) -> list[str]:
        words = self.neighbors[emoji]["near_words"] if emoji in self.neighbors else []
        return [word for word in words if not is_contact_detail(word)]  # format 1 may hold some

    def _sample(self, tokens: int, half: int) -> EmojiModel:
        if tokens not in self.usable_sizes:
            full = self.full
            arrays = full.counts, full.scores, full.vectors[:1]
            return EmojiModel(*(np.full_like(array, np.nan) for array in arrays))

        def array(name: str) -> NDArray[Any]:
            return self.artifact.array(f"{subsample_name(tokens, half)}-{name}")

        counts = _take(array("counts"), self._emoji, 0, missing=0)
        scores = self._on_axes(array("scores"))
        vectors = _take(array("emoji_vectors"), self._emoji, 0)
        too_rare = counts < self._min_sample_count
        scores[:, too_rare] = vectors[too_rare] = np.nan
        return EmojiModel(counts, scores, vectors[None], array("anchor_vectors"))

    def _on_axes(self, scores: NDArray[Any]) -> NDArray[np.float64]:
        return _take(_take(scores, self._axes, -2), self._emoji, -1)


@dataclass(frozen=True)
class AlignedSide:
    """A corpus, or a group whose values are the means of its corpora's."""

    name: str
    members: tuple[AlignedCorpus, ...]
    pooled: bool

    def has(self, view: View, min_count: int = 0) -> Mask:
        return np.asarray(np.all([each.has(view, min_count) for each in self.members], axis=0))

    def last_day(self) -> str | None:
        """Of its posts, if all its corpora have dates."""
        days = [each.facts["last_day"] if each.facts else None for each in self.members]
        return max(filter(None, days)) if all(days) else None

    def counts(self, view: View) -> NDArray[np.float64]:
        return np.asarray(np.sum([each.model(view).counts for each in self.members], axis=0))

    def posts_with(self) -> NDArray[np.float64]:
        counted = filter(None, (each.post_folds for each in self.members))
        return np.asarray(np.sum([folds.hits.sum(axis=0) for folds in counted], axis=0))

    def folds(self, by_post: bool, pooling: str) -> ClusterCounts | None:
        """Its corpora's together. To pool their shares, each is scaled down to the smallest."""
        own = [each.post_folds if by_post else each.use_folds for each in self.members]
        if not all(own):
            return None
        hits, totals = (np.array(part, float) for part in zip(*filter(None, own), strict=True))
        sizes = np.maximum(totals.sum(axis=1), 1)
        weights = np.ones(len(sizes)) if pooling == "counts" else sizes.min() / sizes
        return ClusterCounts(np.tensordot(weights, hits, 1), weights @ totals)

    def near_words(self, emoji: str) -> list[str]:
        lists = [each.near_words(emoji) for each in self.members]
        return list(dict.fromkeys(word for words in zip(*lists, strict=False) for word in words))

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


def _similarities(
    corpus: AlignedCorpus, view: View, emoji: Mask, measure: str
) -> NDArray[np.float64]:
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
