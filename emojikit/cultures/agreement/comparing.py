"""From projections to the paper's tables."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from emojikit.cultures.agreement import descriptions, figure_tables, tables
from emojikit.cultures.agreement.aligned_corpora import AxisLabel
from emojikit.cultures.agreement.comparability import check_comparable
from emojikit.cultures.agreement.design import FEWEST_CATEGORIES, Design, Pair
from emojikit.cultures.agreement.emoji_rows import EmojiAgreements
from emojikit.cultures.agreement.estimates import spread
from emojikit.cultures.agreement.figure_tables import ByPair, group_gaps, group_means
from emojikit.cultures.agreement.settings import AgreementSettings
from emojikit.cultures.tables import lacking_emoji
from emojikit.runtime.artifacts import Artifact, Draft
from emojikit.statistics.significance import rounded

Measures = Mapping[tables.Measure, ByPair]


def compare_projections(
    projections: Sequence[Artifact], settings: AgreementSettings, draft: Draft
) -> tables.Agreements:
    """Write the paper's own tables into the draft, and return the rest."""
    check_comparable(projections, own_axes=settings.as_published)
    with threadpool_limits(1):  # or the sums would depend on the number of cores
        design = Design(projections, settings)
        if settings.as_published and not all(
            c.manifest["options"]["preset"] for c in design.corpora
        ):
            logging.getLogger(__name__).warning(
                "the projections were made without --preset paper, so their scores are not the "
                "paper's"
            )
        by_emoji = EmojiAgreements(design)
        emoji = {pair: by_emoji.rows(pair) for pair in design.pairs}
        draft.write(tables.PROFILES_BY_KIND, by_emoji.by_unicode_group())
        measures, categories = _write_figures(design, draft)
        descriptions.write(design, draft)
    summary = tables.AgreementSummary(
        groups=design.group_members,
        sample_tokens=design.sample_size,
        sampled_from=design.sampled_from,
        without_samples=descriptions.without_samples(design),
        n_emoji={
            "shared": int(design.shared.sum()),
            "frequent": int(design.frequent.sum()),
            "sampled": int((design.frequent & design.sampled()).sum()),
        },
        n_categories=int(design.categories.sum()),
        pairs=[_pair_summary(design, p, measures, categories, emoji[p]) for p in design.pairs],
        caveats=list(descriptions.caveats(design)),
    )
    rows = [row for own in emoji.values() for row in own]
    return tables.Agreements(list(descriptions.corpora(design)), rows, summary)


def spread_over_categories(values: NDArray[np.float64]) -> tables.CategorySpread:
    """Of the categories' agreements, in alphabetical order, which should not predict them."""
    from scipy.stats import spearmanr  # slow to load

    trend: tables.RankCorrelation | None = None
    if len(np.unique(values)) >= FEWEST_CATEGORIES:
        found = spearmanr(np.arange(len(values)), values)
        trend = {"spearman": rounded(found.statistic), "p": rounded(found.pvalue)}
    return {**spread(values), "by_alphabetical_order": trend}


def _write_figures(design: Design, draft: Draft) -> tuple[Measures, list[tables.CategoryRow]]:
    frequent, commonest, sampled = design.frequent, design.commonest, design.sampled()
    similarity = figure_tables.similarity_agreement(design, frequent, frequent & sampled)
    every_axis = np.ones(len(design.axes), bool)
    axes = figure_tables.axis_agreements(design, every_axis, commonest, commonest & sampled)
    categories = {axis: found for axis, found in axes.items() if axis.kind == "category"}
    if (frequent != commonest).any():
        categories = figure_tables.axis_agreements(
            design, design.categories, frequent, frequent & sampled
        )
    measures: dict[tables.Measure, ByPair] = {
        "use": figure_tables.by_pair(design, figure_tables.use_agreement(design, design.shared)),
        "similarity": figure_tables.by_pair(design, similarity),
        "categories": figure_tables.mean_over(list(categories.values())),
    }
    if words := [found for axis, found in axes.items() if axis.kind == "word"]:
        measures["emotions"] = figure_tables.mean_over(words)

    category_rows = list(figure_tables.category_rows(design, categories))
    draft.write(tables.USE_RANKS, figure_tables.use_ranks(design))
    draft.write(tables.USE_BY_KIND, figure_tables.use_by_unicode_group(design))
    draft.write(tables.SIMILARITY, figure_tables.similarity_rows(design, similarity))
    draft.write(tables.CATEGORIES, category_rows)
    draft.write(tables.TOP_EMOJI, figure_tables.top_emoji(design))
    draft.write(tables.LEARNING_CURVE, figure_tables.learning_curve(design))
    _write_measures(design, measures, draft)
    _write_axes(design, axes, draft)
    return measures, category_rows


def _write_measures(design: Design, measures: Measures, draft: Draft) -> None:
    groups = design.group_members
    pairs = (
        tables.MeasureRow(measure=measure, **pair.columns(), **found[pair.names].as_measure())
        for pair in design.pairs
        for measure, found in measures.items()
    )
    means = (
        tables.MeasureMeanRow(measure=measure, **scope, **mean.as_measure())
        for measure, found in measures.items()
        for scope, mean in group_means(found, groups)
    )
    gaps = (row for name, found in measures.items() for row in group_gaps(name, found, groups))
    draft.write(tables.PAIRS, pairs)
    draft.write(tables.PAIR_MEANS, means)
    draft.write(tables.GROUP_GAPS, gaps)


def _write_axes(design: Design, axes: Mapping[AxisLabel, ByPair], draft: Draft) -> None:
    pairs = (
        tables.AxisPairRow(**axis.columns(), **pair.columns(), **found[pair.names].as_spearman())
        for pair in design.pairs
        for axis, found in axes.items()
    )
    means = (
        tables.AxisMeanRow(**axis.columns(), **scope, **mean.as_spearman())
        for axis, found in axes.items()
        for scope, mean in group_means(found, design.group_members)
    )
    draft.write(tables.AXIS_PAIRS, pairs)
    draft.write(tables.AXIS_MEANS, means)


def _pair_summary(
    design: Design,
    pair: Pair,
    measures: Measures,
    categories: Sequence[tables.CategoryRow],
    emoji: Sequence[tables.ProjectedEmojiRow],
) -> tables.PairAgreements:
    own = [row for row in categories if (row["a"], row["b"]) == pair.names]
    values = np.array([row["spearman"] for row in own if row["spearman"] is not None])
    summary = tables.PairAgreements(
        **pair.columns(),
        same_language=pair.same_language,
        use=measures["use"][pair.names].as_measure(),
        similarity=measures["similarity"][pair.names].as_measure(),
        categories=measures["categories"][pair.names].as_measure(),
        category_spread=spread_over_categories(values),
        differing_categories=[row["category"] for row in own if row["differs"]],
        **lacking_emoji(emoji),  # type: ignore[typeddict-item]  # mypy wants the optional keys
    )
    if "emotions" in measures:
        summary["emotions"] = measures["emotions"][pair.names].as_measure()
    if design.settings.as_published and design.shared.sum() >= design.settings.min_emoji:
        from scipy.stats import ttest_ind

        # The paper's p beside its correlation of counts. It does not test that correlation.
        found = ttest_ind(*(side.counts(None)[design.shared] for side in pair))
        summary["t_test_of_counts"] = {"t": rounded(found.statistic), "p": rounded(found.pvalue)}
    return summary
