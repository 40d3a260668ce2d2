"""The tables behind the paper's Figures 1 to 4 and 6, and the learning curve."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import Any

import numpy as np

from emojikit.cultures.agreement import tables
from emojikit.cultures.agreement.aligned_corpora import AlignedSide, AxisLabel, Mask, View
from emojikit.cultures.agreement.design import Design, Pair
from emojikit.cultures.agreement.estimates import Agreement, Correlations, estimate, whole
from emojikit.runtime.progress import track
from emojikit.statistics.resampling import pearson_of_pairs
from emojikit.statistics.significance import q_values, rounded

ByPair = Mapping[tuple[str, str], Agreement]
_TOP_OF_AN_AXIS = 5
# A size with a smaller share of the largest one's emoji would leave the whole curve too few.
_LEAST_ON_THE_CURVE = 0.25


def use_ranks(design: Design) -> Iterator[tables.UseRankRow]:
    """Figure 1: the shared emoji of each side, from the most used."""
    everything, pooling = np.ones_like(design.shared), design.settings.pooling
    for side in design.sides:
        shares, of_all = (
            side.shares(None, among, pooling) for among in (design.shared, everything)
        )
        ranked = [i for i in np.argsort(-shares, kind="stable") if shares[i] > 0]
        counts = side.counts(None)
        for rank, index in enumerate(ranked, 1):
            yield tables.UseRankRow(
                corpus=side.name,
                pooled=side.pooled,
                rank=rank,
                emoji=design.emoji[index],
                count=whole(counts[index]),
                percent=rounded(100 * shares[index]) or 0,
                percent_of_all=rounded(100 * of_all[index]) or 0,
            )


def use_agreement(design: Design, emoji: Mask) -> Correlations:
    def shares(side: AlignedSide, view: View, chosen: Mask) -> Any:
        return side.shares(view, design.shared, design.settings.pooling)[chosen]

    return design.correlate(shares, emoji, emoji)


def use_by_unicode_group(design: Design) -> Iterator[tables.UseByKindRow]:
    """Figure 2."""
    for group, emoji in design.unicode_groups(design.shared):
        found = use_agreement(design, emoji)
        for pair in design.pairs:
            a, b = (side.shares(None, design.shared, design.settings.pooling) for side in pair)
            yield tables.UseByKindRow(
                group=group,
                **pair.columns(),
                percent_a=rounded(100 * a[emoji].sum()),
                percent_b=rounded(100 * b[emoji].sum()),
                **found.between(*pair.names).as_spearman(),
            )


def similarity_agreement(
    design: Design, emoji: Mask, sampled: Mask, size: int | None = None
) -> Correlations:
    """Figure 3: whether the same emoji are alike on both sides."""
    similarities = partial(AlignedSide.similarities, measure=design.settings.similarity)
    return design.correlate(similarities, emoji, sampled, statistic=pearson_of_pairs, size=size)


def similarity_rows(design: Design, found: Correlations) -> Iterator[tables.SimilarityRow]:
    """Every pair, and as in the paper's figure, every corpus against every group."""
    mixed = [Pair(a, b) for a, b in product(design.sides, design.groups) if not a.pooled]
    for pair in design.pairs + mixed:
        agreement = found.between(*pair.names)
        r, low, high = estimate(agreement.full)
        yield tables.SimilarityRow(
            **pair.columns(),
            **agreement.over_emoji(),
            pearson=r,
            pearson_low=low,
            pearson_high=high,
            n_emoji=agreement.items,
        )


def axis_agreements(
    design: Design, axes: Mask, emoji: Mask, sampled: Mask, size: int | None = None
) -> dict[AxisLabel, ByPair]:
    """Figures 4 and 6: whether both sides order the emoji alike along each axis."""

    def along(axis: int) -> ByPair:
        found = design.correlate(
            lambda side, view, chosen: side.scores(view, axis, chosen), emoji, sampled, size=size
        )
        return by_pair(design, found)

    agreements = {}
    with track("Comparing categories", int(axes.sum()), "axes") as advance:
        for axis in np.flatnonzero(axes).tolist():
            agreements[design.axes[axis]] = along(axis)
            advance(1)
    return agreements


def category_rows(
    design: Design, categories: Mapping[AxisLabel, ByPair]
) -> Iterator[tables.CategoryRow]:
    """A category differs in association if its agreement falls short of its ceiling."""
    for pair in design.pairs:
        agreements = [found[pair.names] for found in categories.values()]
        p = np.array([agreement.p_below_ceiling() for agreement in agreements])
        for axis, agreement, own_p, q in zip(categories, agreements, p, q_values(p), strict=True):
            yield tables.CategoryRow(
                category=axis.name,
                family=axis.family,
                **pair.columns(),
                **agreement.as_spearman(),
                p=rounded(own_p),
                q=rounded(q),
                differs=bool(q < design.settings.fdr) if np.isfinite(q) else None,
            )


def by_pair(design: Design, found: Correlations) -> ByPair:
    return {pair.names: found.between(*pair.names) for pair in design.pairs}


def mean_over(axes: Sequence[ByPair]) -> ByPair:
    return {names: Agreement.mean([axis[names] for axis in axes]) for names in axes[0]}


def top_emoji(design: Design) -> Iterator[tables.TopEmojiRow]:
    """Figure 4's emoji: each side's highest on each axis."""
    candidates = np.flatnonzero(design.frequent)
    for (place, axis), side in product(enumerate(design.axes), design.sides):
        scores = side.scores(None, place, candidates)
        best = np.argsort(-scores, kind="stable")[:_TOP_OF_AN_AXIS]
        for rank, index in enumerate(best[np.isfinite(scores[best])], 1):
            yield tables.TopEmojiRow(
                axis=axis.name,
                kind=axis.kind,
                corpus=side.name,
                pooled=side.pooled,
                rank=rank,
                emoji=design.emoji[candidates[index]],
                score=rounded(scores[index]),
            )


def group_means(
    agreements: ByPair, groups: Mapping[str, Sequence[str]]
) -> Iterator[tuple[tables.ScopeColumns, Agreement]]:
    """Plain means over the pairs of corpora within each group, and across each two groups."""
    for a, b in combinations_with_replacement(groups, 2):
        pairs = combinations(groups[a], 2) if a == b else product(groups[a], groups[b])
        if members := [_in_order(agreements, *names) for names in pairs]:
            scope = tables.ScopeColumns(
                scope="within" if a == b else "cross",
                a=a,
                b=b,
                n_pairs=len(members),
                n_pairs_sampled=sum(each.is_sampled for each in members),
            )
            yield scope, Agreement.mean(members)


def group_gaps(
    measure: tables.Measure, agreements: ByPair, groups: Mapping[str, Sequence[str]]
) -> Iterator[tables.GapRow]:
    """How much more a group's corpora agree with each other than with another group's."""
    means = {frozenset((row["a"], row["b"])): mean for row, mean in group_means(agreements, groups)}
    for a, b in permutations(groups, 2):
        if not (own := means.get(frozenset([a]))):
            continue
        both = own, means[frozenset((a, b))]
        sampled = all(each.is_sampled for each in both)
        within, cross = (each.sampled[0] if sampled else each.full for each in both)
        gap, low, high = estimate(within - cross)
        yield tables.GapRow(
            measure=measure,
            a=a,
            b=b,
            within=rounded(within[0]),
            cross=rounded(cross[0]),
            gap=gap,
            low=low,
            high=high,
            sample_tokens=own.sample_tokens if sampled else None,
        )


def learning_curve(design: Design) -> Iterator[tables.LearningCurveRow]:
    """Agreement and ceiling at each shared size, on the same emoji, so that only size changes."""
    at_the_top = (design.frequent & design.sampled()).sum()
    enough = max(design.settings.min_emoji, _LEAST_ON_THE_CURVE * at_the_top)
    sizes = [
        s for s in design.sample_sizes if (design.frequent & design.sampled(s)).sum() >= enough
    ]
    emoji = np.all([design.frequent, *map(design.sampled, sizes)], axis=0)
    categories = design.scored_categories([view for size in sizes for view in design.views(size)])
    nothing = np.zeros_like(emoji)
    for size in sizes:
        similarity = by_pair(design, similarity_agreement(design, nothing, emoji, size))
        measures: dict[tables.Measure, ByPair] = {"similarity": similarity}
        if axes := axis_agreements(design, categories, nothing, emoji, size):
            measures["categories"] = mean_over(list(axes.values()))
        for (measure, agreements), pair in product(measures.items(), design.pairs):
            if (found := agreements[pair.names]).is_sampled:
                yield {"measure": measure, **pair.columns(), **found.over_emoji()}


def _in_order(agreements: ByPair, a: str, b: str) -> Agreement:
    return agreements[a, b] if (a, b) in agreements else agreements[b, a].reversed()
