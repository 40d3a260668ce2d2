"""The tables behind the paper's Figures 1 to 4 and 6, and the learning curve."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import Any

import numpy as np

from emojikit.cultures.agreement import Agreement, Correlations, gap_between
from emojikit.cultures.cells import Row, number, whole
from emojikit.cultures.sides import AxisLabel, Mask, Side, View
from emojikit.cultures.study import Pair, Study
from emojikit.runtime.progress import track
from emojikit.statistics.resampling import pearson_of_pairs

ByPair = Mapping[tuple[str, str], Agreement]
_TOP_OF_AN_AXIS = 5
# A rung with a smaller share of the top rung's emoji would leave the whole curve too few.
_LEAST_ON_THE_CURVE = 0.25


def use_ranks(study: Study) -> Iterator[Row]:
    """Figure 1: the shared emoji of each side, from the most used."""
    for side in study.sides:
        shares, counts = side.shares(None, study.shared, study.options.pooling), side.counts(None)
        ranked = [
            i for i in np.argsort(-shares, kind="stable") if study.shared[i] and shares[i] > 0
        ]
        for rank, index in enumerate(ranked, 1):
            yield {
                "corpus": side.name,
                "pooled": side.pooled,
                "rank": rank,
                "emoji": study.emoji[index],
                "count": whole(counts[index]),
                "percent": number(100 * shares[index]),
            }


def use_agreement(study: Study, emoji: Mask) -> Correlations:
    def shares(side: Side, view: View, chosen: Mask) -> Any:
        return side.shares(view, study.shared, study.options.pooling)[chosen]

    return study.correlate(shares, emoji, emoji)


def use_by_unicode_group(study: Study) -> Iterator[Row]:
    """Figure 2."""
    for group, emoji in study.unicode_groups(study.shared):
        found = use_agreement(study, emoji)
        for pair in study.pairs:
            a, b = (side.shares(None, study.shared, study.options.pooling) for side in pair)
            yield {
                "group": group,
                **pair.columns(),
                "percent_a": number(100 * a[emoji].sum()),
                "percent_b": number(100 * b[emoji].sum()),
                **found.between(*pair.names).columns(),
            }


def similarity_agreement(
    study: Study, emoji: Mask, sampled: Mask, rung: int | None = None
) -> Correlations:
    """Figure 3: whether the same emoji are alike on both sides."""
    similarities = partial(Side.similarities, measure=study.options.similarity)
    return study.correlate(similarities, emoji, sampled, statistic=pearson_of_pairs, rung=rung)


def similarity_rows(study: Study, found: Correlations) -> Iterator[Row]:
    """Every pair, and as in the paper's figure, every corpus against every group."""
    mixed = [Pair(a, b) for a, b in product(study.sides, study.groups) if not a.pooled]
    for pair in study.pairs + mixed:
        yield pair.columns() | found.between(*pair.names).columns("pearson")


def axis_agreements(
    study: Study, axes: Mask, emoji: Mask, sampled: Mask, rung: int | None = None
) -> dict[AxisLabel, ByPair]:
    """Figures 4 and 6: whether both sides order the emoji alike along each axis."""

    def along(axis: int) -> ByPair:
        found = study.correlate(
            lambda side, view, chosen: side.scores(view, axis, chosen), emoji, sampled, rung=rung
        )
        return by_pair(study, found)

    agreements = {}
    with track("Comparing categories", int(axes.sum()), "axes") as advance:
        for axis in np.flatnonzero(axes).tolist():
            agreements[study.axes[axis]] = along(axis)
            advance(1)
    return agreements


def by_pair(study: Study, found: Correlations) -> ByPair:
    return {pair.names: found.between(*pair.names) for pair in study.pairs}


def mean_over(axes: Sequence[ByPair]) -> ByPair:
    return {names: Agreement.mean([axis[names] for axis in axes]) for names in axes[0]}


def top_emoji(study: Study) -> Iterator[Row]:
    """Figure 4's emoji: each side's highest on each axis."""
    candidates = np.flatnonzero(study.frequent)
    for (place, axis), side in product(enumerate(study.axes), study.sides):
        scores = side.scores(None, place, candidates)
        best = np.argsort(-scores, kind="stable")[:_TOP_OF_AN_AXIS]
        for rank, index in enumerate(best[np.isfinite(scores[best])], 1):
            yield {
                "axis": axis.name,
                "kind": axis.kind,
                "corpus": side.name,
                "pooled": side.pooled,
                "rank": rank,
                "emoji": study.emoji[candidates[index]],
                "score": number(scores[index]),
            }


def group_means(
    agreements: ByPair, groups: Mapping[str, Sequence[str]]
) -> Iterator[tuple[Row, Agreement]]:
    """Plain means over the pairs of corpora within each group, and across each two groups."""
    for a, b in combinations_with_replacement(groups, 2):
        pairs = combinations(groups[a], 2) if a == b else product(groups[a], groups[b])
        if members := [_in_order(agreements, *names) for names in pairs]:
            scope = {"scope": "within" if a == b else "cross", "a": a, "b": b}
            sampled = sum(each.is_sampled for each in members)
            yield (
                scope | {"n_pairs": len(members), "n_pairs_sampled": sampled},
                Agreement.mean(members),
            )


def group_gaps(agreements: ByPair, groups: Mapping[str, Sequence[str]]) -> Iterator[Row]:
    """How much more a group's corpora agree with each other than with another group's."""
    means = {frozenset((row["a"], row["b"])): mean for row, mean in group_means(agreements, groups)}
    for a, b in permutations(groups, 2):
        if within := means.get(frozenset([a])):
            yield {"a": a, "b": b, **gap_between(within, means[frozenset((a, b))])}


def learning_curve(study: Study) -> Iterator[Row]:
    """Agreement and ceiling at each shared rung, on the same emoji, so that only size changes."""
    at_the_top = (study.frequent & study.sampled()).sum()
    enough = max(study.options.min_emoji, _LEAST_ON_THE_CURVE * at_the_top)
    rungs = [r for r in study.rungs if (study.frequent & study.sampled(r)).sum() >= enough]
    emoji = np.all([study.frequent, *map(study.sampled, rungs)], axis=0)
    categories = study.scored_categories([view for rung in rungs for view in study.views(rung)])
    nothing = np.zeros_like(emoji)
    for rung in rungs:
        measures = {"similarity": by_pair(study, similarity_agreement(study, nothing, emoji, rung))}
        if axes := axis_agreements(study, categories, nothing, emoji, rung):
            measures["categories"] = mean_over(list(axes.values()))
        for (measure, agreements), pair in product(measures.items(), study.pairs):
            if agreements[pair.names].is_sampled:
                columns = agreements[pair.names].columns("full")
                sampled = {k: v for k, v in columns.items() if "full" not in k and k != "n_emoji"}
                yield {"measure": measure, **pair.columns(), **sampled}


def _in_order(agreements: ByPair, a: str, b: str) -> Agreement:
    return agreements[a, b] if (a, b) in agreements else agreements[b, a].reversed()
