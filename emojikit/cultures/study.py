"""What a comparison is about: its sides and pairs, its emoji and axes, and its sample size."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.commands.compare import CompareOptions
from emojikit.cultures.agreement import Correlations
from emojikit.cultures.coverage import is_like_liwc
from emojikit.cultures.releases import release_of
from emojikit.cultures.sides import AxisLabel, Corpus, Mask, Side, View
from emojikit.lexicons.categories import EMOTION_CATEGORIES, STUDY_CATEGORIES, canonical_name
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.statistics.resampling import Draws, resample, spearman
from emojikit.text.emoji import emoji_info

Series = Callable[[Side, View, Mask], NDArray[Any]]
Statistic = Callable[[NDArray[Any], NDArray[np.float32]], Draws]


class Pair(NamedTuple):
    a: Side
    b: Side

    @property
    def names(self) -> tuple[str, str]:
        return self.a.name, self.b.name

    @property
    def members(self) -> tuple[Corpus, ...]:
        return self.a.members + self.b.members

    @property
    def same_language(self) -> bool:
        return len({corpus.lang for corpus in self.members}) == 1

    def columns(self) -> dict[str, Any]:
        return {"a": self.a.name, "b": self.b.name, "pooled": self.a.pooled or self.b.pooled}


class Study:
    def __init__(self, projections: Sequence[Artifact], options: CompareOptions) -> None:
        self.options = options
        self.emoji = _all_emoji(projections, options.emoji_version)
        self.axes = _chosen_axes(projections, options)
        self.corpora = [
            Corpus(projection, self.emoji, self.axes, options.min_sample_count)
            for projection in projections
        ]
        singles = [Side(corpus.name, (corpus,), pooled=False) for corpus in self.corpora]
        self.groups = _groups(self.corpora, options)
        self.group_members = {g.name: [each.name for each in g.members] for g in self.groups}
        self.sides = singles + self.groups
        self.pairs = [
            Pair(*two) for sides in (singles, self.groups) for two in combinations(sides, 2)
        ]

        # A corpus without a ladder leaves the others theirs.
        self._laddered = [corpus for corpus in self.corpora if corpus.rungs and options.equal_sizes]
        rungs = Counter(rung for corpus in self._laddered for rung in corpus.rungs)
        self.rungs = sorted(r for r, n in rungs.items() if n == len(self._laddered) > 1)
        self.rung = max(self.rungs, default=None)

        everyone = Side("", tuple(self.corpora), pooled=True)
        self.shared = everyone.has(None, options.min_count)
        self.enough_in_all = ~(everyone.counts(None) < options.min_total)
        self.frequent = self.shared & self.enough_in_all
        self.commonest = self.shared & (self.shared.cumsum() <= (options.commonest or np.inf))
        self.categories = np.array([axis.kind == "category" for axis in self.axes])

    def views(self, rung: int | None = None) -> list[View]:
        """The two samples at a rung, by default the highest that is shared. There may be none."""
        tokens = rung or self.rung
        return [(tokens, 0), (tokens, 1)] if tokens else []

    def sampled(self, rung: int | None = None) -> Mask:
        """The emoji that every sample at a rung has enough of."""
        sample_has = [each.has(view) for each in self._laddered for view in self.views(rung)]
        return np.asarray(np.all(sample_has or [np.zeros(len(self.emoji), bool)], axis=0))

    def scored_categories(self, views: Sequence[View]) -> Mask:
        """The categories that every corpus has in these views."""
        corpora = self.corpora if views == [None] else self._laddered
        has = [np.isfinite(c.model(view).scores).any(axis=1) for c in corpora for view in views]
        return np.asarray(np.all([self.categories, *has], axis=0))

    def has_samples(self, side: Side) -> bool:
        return bool(self.rung) and all(corpus in self._laddered for corpus in side.members)

    def correlate(
        self,
        series: Series,
        items: Mask,
        sampled_items: Mask,
        *,
        statistic: Statistic = spearman,
        rung: int | None = None,
        fewest: int | None = None,
    ) -> Correlations:
        """A statistic over the chosen items, between all sides' full runs and between samples."""
        options, views = self.options, self.views(rung)

        def draws(chosen: Mask, views: Sequence[View], size: int) -> Draws:
            if not views or chosen.sum() < (fewest or options.min_emoji):
                return np.broadcast_to(np.nan, (options.resamples + 1, size, size))
            values = [series(side, view, chosen) for side in self.sides for view in views]
            weights = resample(int(chosen.sum()), options.resamples, options.seed)
            return statistic(np.array(values), weights)

        return Correlations(
            [side.name for side in self.sides],
            draws(items, [None], len(self.sides)),
            draws(sampled_items, views, 2 * len(self.sides)),
            int(items.sum()),
            int(sampled_items.sum()),
            rung or self.rung,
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
        rows = projection.table("use" if projection.has("use.jsonl") else "emoji")
        counts.update({row["emoji"]: row["count"] or 0 for row in rows})
    kept = [e for e in counts if newest is None or release_of(e) <= newest]
    if not kept:
        raise EmojikitError(f"these corpora have no emoji as old as --emoji-version {newest}")
    return sorted(kept, key=lambda emoji: (-counts[emoji], emoji))


def _chosen_axes(projections: Sequence[Artifact], options: CompareOptions) -> list[AxisLabel]:
    """The axes that two dictionaries or more have, whether or not a corpus covers them."""
    found: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in (row for projection in projections for row in projection.table("coverage")):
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
    wanted = _wanted_categories([axis.canonical for axis in categories], options)
    words = [axis for axis in axes if axis.kind == "word"]
    return [axis for axis in categories if axis.canonical in wanted] + words


def _wanted_categories(known: list[str], options: CompareOptions) -> Sequence[str]:
    if list(options.categories) == ["all"]:
        return known
    if options.categories:
        wanted = [canonical_name(name) for name in options.categories]
        if name := next((name for name in wanted if name not in known), None):
            raise EmojikitError(f"there is no category {name} to compare", suggestion(name, known))
        return wanted
    if not is_like_liwc(known):
        return known
    return STUDY_CATEGORIES + (() if options.preset else EMOTION_CATEGORIES)


def _groups(corpora: Sequence[Corpus], options: CompareOptions) -> list[Side]:
    named = {corpus.name: corpus for corpus in corpora}
    free = dict(named)
    groups = []
    for group, members in options.group.items():
        if group in named:
            raise UsageError(f"--group {group} has the name of a corpus", "Give it another.")
        chosen = []
        for name in (member if member in named else Path(member).stem for member in members):
            if name not in named:
                raise UsageError(f"--group {group}: no corpus {name}", suggestion(name, [*named]))
            if name not in free:
                raise UsageError(f"--group names {name} twice", "A corpus is in one group at most.")
            chosen.append(free.pop(name))
        groups.append(Side(group, tuple(chosen), pooled=True))
    return groups
