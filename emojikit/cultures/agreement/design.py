"""What a comparison is about: its sides and pairs, its emoji and axes, and its sample size."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.releases import release_of
from emojikit.cultures.agreement.aligned_corpora import (
    AlignedCorpus,
    AlignedSide,
    AxisLabel,
    Mask,
    View,
)
from emojikit.cultures.agreement.estimates import Correlations
from emojikit.cultures.agreement.settings import AgreementSettings
from emojikit.cultures.projection import files
from emojikit.cultures.projection.coverage import is_like_liwc
from emojikit.cultures.sides import corpora_by_culture
from emojikit.cultures.tables import PairColumns
from emojikit.lexicons.categories import EMOTION_CATEGORIES, STUDY_CATEGORIES, canonical_name
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, suggestion
from emojikit.statistics.resampling import Draws, resample, spearman
from emojikit.text.emoji import emoji_info

FEWEST_CATEGORIES = 3

Series = Callable[[AlignedSide, View, Mask], NDArray[Any]]
Statistic = Callable[[NDArray[Any], NDArray[np.float32]], Draws]


class Pair(NamedTuple):
    a: AlignedSide
    b: AlignedSide

    @property
    def names(self) -> tuple[str, str]:
        return self.a.name, self.b.name

    @property
    def members(self) -> tuple[AlignedCorpus, ...]:
        return self.a.members + self.b.members

    @property
    def same_language(self) -> bool:
        return len({corpus.lang for corpus in self.members}) == 1

    def columns(self) -> PairColumns:
        return {"a": self.a.name, "b": self.b.name, "pooled": self.a.pooled or self.b.pooled}


class Design:
    def __init__(self, projections: Sequence[Artifact], settings: AgreementSettings) -> None:
        self.settings = settings
        self.emoji = _all_emoji(projections, settings.emoji_version)
        self.axes = _chosen_axes(projections, settings)
        self.corpora = [
            AlignedCorpus(projection, self.emoji, self.axes, settings.min_sample_count)
            for projection in projections
        ]
        singles = [AlignedSide(corpus.name, (corpus,), pooled=False) for corpus in self.corpora]
        named = {corpus.name: corpus for corpus in self.corpora}
        self.group_members = corpora_by_culture(settings.group, [*named])
        self.groups = [
            AlignedSide(group, tuple(named[name] for name in members), pooled=True)
            for group, members in self.group_members.items()
        ]
        self.sides = singles + self.groups
        self.pairs = [
            Pair(*two) for sides in (singles, self.groups) for two in combinations(sides, 2)
        ]

        # A corpus without subsamples leaves the others theirs. Those of format 1 were drawn from
        # all posts, and cannot be set against today's.
        able = [corpus for corpus in self.corpora if corpus.sample_sizes and settings.equal_sizes]
        current = [c for c in able if c.facts and "posts_with_emoji" in c.facts]
        self.subsampled = current or able
        for corpus in self.corpora:
            if corpus not in self.subsampled:
                corpus.usable_sizes = []
        sizes = Counter(size for corpus in self.subsampled for size in corpus.sample_sizes)
        self.sample_sizes = sorted(s for s, n in sizes.items() if n == len(self.subsampled) > 1)
        self.sample_size = max(self.sample_sizes, default=None)
        self.sampled_from: Literal["posts with emoji", "all posts"] | None = None
        if self.sample_size:
            self.sampled_from = "posts with emoji" if current else "all posts"
        random = np.random.default_rng([settings.seed, 1])
        self._halves = random.integers(2, size=(settings.resamples, len(self.sides)))

        everyone = AlignedSide("", tuple(self.corpora), pooled=True)
        self.shared = everyone.has(None, settings.min_count)
        self.enough_in_all = ~(everyone.counts(None) < settings.min_total)
        self.frequent = self.shared & self.enough_in_all
        self.commonest = self.shared & (self.shared.cumsum() <= (settings.commonest or np.inf))
        self.categories = np.array([axis.kind == "category" for axis in self.axes])

    def views(self, size: int | None = None) -> list[View]:
        """The two subsamples of a size, by default the largest shared one. There may be none."""
        tokens = size or self.sample_size
        return [(tokens, 0), (tokens, 1)] if tokens else []

    def sampled(self, size: int | None = None) -> Mask:
        """The emoji that every subsample of a size has enough of."""
        sample_has = [each.has(view) for each in self.subsampled for view in self.views(size)]
        return np.asarray(np.all(sample_has or [np.zeros(len(self.emoji), bool)], axis=0))

    def scored_categories(self, views: Sequence[View]) -> Mask:
        """The categories that every corpus has in these views."""
        corpora = self.corpora if views == [None] else self.subsampled
        has = [np.isfinite(c.model(view).scores).any(axis=1) for c in corpora for view in views]
        return np.asarray(np.all([self.categories, *has], axis=0))

    def has_samples(self, side: AlignedSide) -> bool:
        return bool(self.sample_size) and all(corpus in self.subsampled for corpus in side.members)

    def correlate(
        self,
        series: Series,
        items: Mask,
        sampled_items: Mask,
        *,
        statistic: Statistic = spearman,
        size: int | None = None,
        fewest: int | None = None,
    ) -> Correlations:
        """A statistic over the chosen items, between all sides' full runs and between samples."""
        settings, views = self.settings, self.views(size)

        def draws(chosen: Mask, views: Sequence[View], width: int) -> Draws:
            if not views or chosen.sum() < (fewest or settings.min_emoji):
                return np.broadcast_to(np.nan, (settings.resamples + 1, width, width))
            values = [series(side, view, chosen) for side in self.sides for view in views]
            weights = resample(int(chosen.sum()), settings.resamples, settings.seed)
            return statistic(np.array(values), weights)

        return Correlations(
            [side.name for side in self.sides],
            draws(items, [None], len(self.sides)),
            draws(sampled_items, views, 2 * len(self.sides)),
            self._halves,
            int(items.sum()),
            int(sampled_items.sum()),
            size or self.sample_size,
        )

    def unicode_groups(self, emoji: Mask) -> Iterator[tuple[str, Mask]]:
        """The paper leaves out flags."""
        groups = np.array([emoji_info(each).group for each in self.emoji])
        for name in sorted(set(groups[emoji].tolist()) - {"Flags", "Component"}):
            yield name, emoji & (groups == name)


def _all_emoji(projections: Sequence[Artifact], newest: float | None) -> list[str]:
    """Every emoji that any corpus uses, the commonest first."""
    counts: Counter[str] = Counter()
    for projection in projections:
        rows = (
            projection.read(files.EMOJI_COUNTS)
            if projection.has("use.jsonl")
            else projection.read(files.NEIGHBORS)
        )
        counts.update({row["emoji"]: row["count"] or 0 for row in rows})
    kept = [e for e in counts if newest is None or release_of(e) <= newest]
    if not kept:
        raise EmojikitError(f"these corpora have no emoji as old as --emoji-version {newest}")
    return sorted(kept, key=lambda emoji: (-counts[emoji], emoji))


def _chosen_axes(projections: Sequence[Artifact], settings: AgreementSettings) -> list[AxisLabel]:
    """The axes that two dictionaries or more have, whether or not a corpus covers them."""
    found: dict[tuple[files.AxisKind, str], list[files.CoverageRow]] = {}
    for row in (row for projection in projections for row in projection.read(files.COVERAGE)):
        if row["status"] in ("scored", "missing"):
            found.setdefault((row["kind"], row["canonical"]), []).append(row)
    axes = []
    for (kind, canonical), rows in found.items():
        name = rows[0]["axis"] if len({row["axis"] for row in rows}) == 1 else canonical
        if len(rows) > 1:
            axes.append(AxisLabel(kind, canonical, name, rows[0]["family"]))
    categories = sorted(axis for axis in axes if axis.kind == "category")
    if not categories:
        raise EmojikitError(
            "the projections' dictionaries have no category in common",
            hint="Categories are joined by name: give them the same names in each --lexicon.",
        )
    wanted = _wanted_categories([axis.canonical for axis in categories], settings)
    words = [axis for axis in axes if axis.kind == "word"]
    return [axis for axis in categories if axis.canonical in wanted] + words


def _wanted_categories(known: list[str], settings: AgreementSettings) -> Sequence[str]:
    if list(settings.categories) == ["all"]:
        return known
    if settings.categories:
        wanted = [canonical_name(name) for name in settings.categories]
        if name := next((name for name in wanted if name not in known), None):
            raise EmojikitError(f"there is no category {name} to compare", suggestion(name, known))
        return wanted
    if not is_like_liwc(known):
        return known
    return STUDY_CATEGORIES + (() if settings.as_published else EMOTION_CATEGORIES)
