"""`compare`: from projections to a folder of tables, from which all figures can be drawn."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from emojikit.commands.compare import CompareOptions
from emojikit.corpus.funnel import Funnel, totals_by_filter
from emojikit.cultures import descriptions, figures
from emojikit.cultures.cells import Row
from emojikit.cultures.comparability import check_comparable
from emojikit.cultures.emoji_table import by_unicode_group, compare_emoji
from emojikit.cultures.figures import ByPair
from emojikit.cultures.sides import AxisLabel
from emojikit.cultures.study import Study
from emojikit.cultures.summary import summarise
from emojikit.cultures.verdicts import judge_categories
from emojikit.runtime.artifacts import Artifact, draft_artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import or_temporary


def compare_projections(options: CompareOptions) -> Artifact:
    projections = _open_projections(options)
    with (
        draft_artifact(
            or_temporary(options.output, "comparison"), "comparison", options.recorded()
        ) as draft,
        threadpool_limits(1),
    ):
        funnel = Funnel.combine(options.funnel).table()
        study = Study(projections, options)
        compared = compare_emoji(study)
        tables = {
            "corpora": descriptions.corpora(study),
            "funnel": funnel,
            "filters": totals_by_filter(options.funnel, [p.name for p in projections]),
            "coverage": descriptions.coverage(study),
            "profiles": descriptions.profiles(study),
            "scores": descriptions.scores(study),
            "emoji": (row for _, rows in compared.values() for row in rows),
            "fig5_unicode_groups": (
                row
                for pair, (_, rows) in compared.items()
                for row in by_unicode_group(study, pair, rows)
            ),
            **_figure_tables(study),
        }
        rows = {name: list(table) for name, table in tables.items()}
        for name, table in rows.items():
            draft.save_table(name, table)
        descriptions.save_similarities(study, draft)
        draft.save_json("summary", summarise(study, rows, compared))
        inputs = [describe_file(path) for path in options.funnel]
        filters = [Funnel.load(path).options for path in options.funnel]
        return draft.publish(
            inputs=inputs, made_from=projections, libraries=["scipy"], filters=filters
        )


def _open_projections(options: CompareOptions) -> list[Artifact]:
    if len(options.projections) < 2:
        raise UsageError("compare needs two projections or more")
    projections = [Artifact.open(path, "projection") for path in options.projections]
    [(name, times)] = Counter(projection.name for projection in projections).most_common(1)
    if times > 1:
        raise UsageError(
            f"two projections are called {name}",
            hint="A corpus is named by its folder, less the extension: rename one.",
        )
    check_comparable(projections, own_axes=options.preset == "paper")
    if options.preset and not all(p.manifest["options"]["preset"] for p in projections):
        logging.getLogger(__name__).warning(
            "the projections were made without --preset paper, so their scores are not the paper's"
        )
    return projections


def _figure_tables(study: Study) -> dict[str, Iterable[Row]]:
    frequent, commonest, sampled = study.frequent, study.commonest, study.sampled()
    similarity = figures.similarity_agreement(study, frequent, frequent & sampled)
    axes = figures.axis_agreements(
        study, np.ones(len(study.axes), bool), commonest, commonest & sampled
    )
    categories = {axis: found for axis, found in axes.items() if axis.kind == "category"}
    if (frequent != commonest).any():
        categories = figures.axis_agreements(study, study.categories, frequent, frequent & sampled)
    measures = {
        "use": figures.by_pair(study, figures.use_agreement(study, study.shared)),
        "similarity": figures.by_pair(study, similarity),
        "categories": figures.mean_over(list(categories.values())),
    }
    if words := [found for axis, found in axes.items() if axis.kind == "word"]:
        measures["emotions"] = figures.mean_over(words)

    by_measure = [({"measure": measure}, found) for measure, found in measures.items()]
    by_axis = [(_axis_columns(axis), found) for axis, found in axes.items()]
    return {
        "pairs": _for_pairs(study, by_measure, "full"),
        "pair_means": _for_groups(study, by_measure, "full"),
        "group_gaps": (
            label | row
            for label, agreements in by_measure
            for row in figures.group_gaps(agreements, study.group_members)
        ),
        "fig1_use": figures.use_ranks(study),
        "fig2_unicode_groups": figures.use_by_unicode_group(study),
        "fig3_similarity": figures.similarity_rows(study, similarity),
        "fig4_categories": _category_rows(study, categories),
        "fig4_top_emoji": figures.top_emoji(study),
        "fig6_axes": _for_pairs(study, by_axis, "spearman"),
        "fig6_means": _for_groups(study, by_axis, "spearman"),
        "learning_curve": figures.learning_curve(study),
    }


def _category_rows(study: Study, categories: dict[AxisLabel, ByPair]) -> Iterator[Row]:
    for pair in study.pairs:
        verdicts = judge_categories(study, pair)
        for axis, agreements in categories.items():
            label = {"category": axis.name, "family": axis.family, **pair.columns()}
            yield label | agreements[pair.names].columns() | verdicts[axis]


def _axis_columns(axis: AxisLabel) -> Row:
    return {"axis": axis.name, "kind": axis.kind, "family": axis.family}


def _for_pairs(study: Study, labelled: list[tuple[Row, ByPair]], statistic: str) -> Iterator[Row]:
    for pair in study.pairs:
        for label, agreements in labelled:
            yield label | pair.columns() | agreements[pair.names].columns(statistic)


def _for_groups(study: Study, labelled: list[tuple[Row, ByPair]], statistic: str) -> Iterator[Row]:
    for label, agreements in labelled:
        for scope, mean in figures.group_means(agreements, study.group_members):
            yield label | scope | mean.columns(statistic)
