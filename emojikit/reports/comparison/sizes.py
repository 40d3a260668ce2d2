"""How much data there is: what filtering left, and what more of it would change."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import cast

from emojikit.corpus.funnel import CountryRow, FilterRow, StageCounts
from emojikit.cultures.agreement.tables import LEARNING_CURVE, Measure, is_reliable
from emojikit.reports.charts.canvas import Chart
from emojikit.reports.charts.panels import Bars, Curve, Lines
from emojikit.reports.comparison.agreements import MEASURES, chart, dot
from emojikit.reports.comparison.contents import PROJECTED_CORPORA, ComparisonContents
from emojikit.reports.page import Figure, Grid, Section
from emojikit.runtime.artifacts import TableFile
from emojikit.runtime.wording import counted, decimal, percent

FUNNEL = TableFile[CountryRow]("funnel")
FILTERS = TableFile[FilterRow]("filters")
_MOST_PANELS = 12
_TINY = 0.005  # of the posts kept
# What is left after each stage, and why the rest went.
_STAGES = {
    "read": ("Read", ""),
    "after_reading": ("Usable", "as private, deleted or unreadable"),
    "after_where": ("Chosen by a field", "for not meeting --where"),
    "after_date": ("In the period", "for their date"),
    "after_language": ("In the language", "for their language"),
    "after_geo": ("In the country", "for their place"),
    "after_reposts": ("Not reposts", "as reposts"),
    "after_duplicates": ("Not duplicates", "as duplicates"),
    "after_author_cap": ("Within the cap", "as too many by one author"),
}


def learning_curve_sections(comparison: ComparisonContents) -> list[Section]:
    measures: tuple[Measure, ...] = "categories", "similarity"
    figures = [found for measure in measures if (found := _learning_curve(comparison, measure))]
    how_to_read = (
        "Agreement and its ceiling tend to rise as samples grow and noise falls. Where the gap "
        "between them stays, the difference is real. While the ceiling still climbs, more text "
        "would sharpen every figure."
    )
    section = Section("curve", "Would more data change it?", figures, how_to_read, "Measure")
    return [section] if figures else []


def data_section(comparison: ComparisonContents) -> Section:
    rows = comparison.summary["corpora"]
    columns: dict[str, list[int | None]] = {"Posts": [row["posts"] for row in rows]}
    if comparison.method:
        columns["With emoji"] = [row["posts_with_emoji"] for row in rows]
        columns["Known authors"] = [row["authors"] or None for row in rows]
        columns["In templates"] = [row["posts_in_templates"] for row in rows]
    if comparison.projected:
        columns["Tokens"] = [row["tokens"] for row in comparison.table(PROJECTED_CORPORA)]
        columns["Emoji used"] = [row["emoji_uses"] for row in comparison.table(PROJECTED_CORPORA)]
    cells = [
        [row["corpus"], row["lang"] or "–", *("–" if n is None else f"{n:,}" for n in numbers)]
        for row, *numbers in zip(rows, *columns.values(), strict=True)
    ]
    grid = Grid(["Group", "Language", *columns], cells, numeric=range(2, 2 + len(columns)))
    return Section("data-used", "The data", [replace(_funnel(comparison), grid=grid)])


def _learning_curve(comparison: ComparisonContents, measure: Measure) -> Figure | None:
    curves = {
        pair.label: own
        for pair in comparison.pairs
        if (own := [r for r in comparison.rows(LEARNING_CURVE, pair) if r["measure"] == measure])
    }
    if not (rows := [row for own in curves.values() for row in own]):
        return None
    panels = {}
    for label, own in curves.items():
        x = [math.log2(row["sample_tokens"] or 1) for row in own]
        dots = [dot(row, "", sure=True) for row in own]
        panels[label] = [
            Curve(x, [d.ceiling for d in dots], is_reference=True),
            Curve(x, [d.estimate for d in dots]),
        ]
    sizes = sorted({row["sample_tokens"] or 1 for row in rows})
    ticks = {math.log2(n): f"{n / 1e6:.1f}M" if n >= 1e6 else f"{n / 1e3:.0f}k" for n in sizes}
    drawn: Chart = Lines(
        panels, ticks, "Agreement", "Noise ceiling", "Tokens in each sample", reach=1
    )

    def means(size: int) -> tuple[str, str]:
        at_size = [row for row in rows if row["sample_tokens"] == size]
        plain = [row for row in at_size if not row["pooled"]] or at_size
        agreement = fmean(row["agreement"] or 0 for row in plain)
        return decimal(agreement), decimal(fmean(row["ceiling"] or 0 for row in plain))

    (first, first_ceiling), (last, last_ceiling) = means(sizes[0]), means(sizes[-1])
    average = " on average" * (len(curves) > 1)
    finding = (
        f"From {sizes[0]:,} to {sizes[-1]:,} tokens, agreement goes from "
        f"{first} to {last}{average}, and the "
        f"ceiling from {first_ceiling} to {last_ceiling}."
    )
    if len(sizes) == 1:
        finding = (
            f"Only samples of {sizes[0]:,} tokens could be had with enough emoji, so there is "
            f"no curve yet. The ceiling there is {first_ceiling}{average}."
        )
        dots = [dot(own[0], label, is_reliable(own[0])) for label, own in curves.items()]
        drawn = chart(dots, f"Correlation at {sizes[0]:,} tokens")

    return Figure(finding, f"learning_curve_{measure}", drawn, rows, MEASURES[measure])


def _funnel(comparison: ComparisonContents) -> Figure:
    if not (rows := comparison.table(FUNNEL)):
        return _without_funnel(comparison)
    if len(filters := comparison.table(FILTERS)) > 1:
        return _funnels_side_by_side(filters)
    left = {stage: sum(_left(row)[stage] for row in rows) for stage in _STAGES}
    lost = {stage: left[before] - left[stage] for before, stage in pairwise(_STAGES)}
    active = ["read", *(stage for stage in lost if lost[stage])]
    kept, worst = sum(row["kept"] for row in rows), max(lost, key=lost.__getitem__)
    countries = {
        row["country"].replace("unknown", "No country"): _left(row)
        for row in [row for row in rows if row["kept"] > _TINY * kept][: _MOST_PANELS - 1]
    }
    panels = {
        title: _bars(counts, active)
        for title, counts in {"All posts": left, **(countries if len(rows) > 1 else {})}.items()
    }
    share = percent(kept / (left["read"] or 1))
    finding = f"Filtering kept {kept:,} of {counted(left['read'], 'post')} ({share})."
    if lost[worst]:
        finding += f" The largest loss was {lost[worst]:,}, dropped {_STAGES[worst][1]}."
    note = "Each bar is the posts left after that stage of filtering."
    if len(rows) > max(1, len(countries)):
        note += " The CSV has every country."
    return Figure(finding, "funnel", Bars(panels), rows, note=note)


def _funnels_side_by_side(rows: list[FilterRow]) -> Figure:
    """Not summed, since filters may have read the same posts."""
    lossy = (b for a, b in pairwise(_STAGES) if any(_left(row)[b] < _left(row)[a] for row in rows))
    active = ["read", *lossy]
    panels = {row["filter"]: _bars(_left(row), active) for row in rows[:_MOST_PANELS]}
    least, *_, most = sorted(rows, key=lambda row: row["kept"])
    finding = (
        f"Filtering kept from {least['kept']:,} posts ({least['filter']}) "
        f"to {most['kept']:,} ({most['filter']})."
    )
    if least["kept"] == most["kept"]:
        finding = f"Each filter kept {counted(most['kept'], 'post')}."
    note = "Each bar is the posts left after that stage of filtering."
    note += " The CSV has every filter." * (len(rows) > len(panels))
    return Figure(finding, "funnel", Bars(panels), rows, note=note)


def _left(row: StageCounts) -> Mapping[str, int]:
    return cast(Mapping[str, int], {"after_where": row["after_reading"], **row})


def _bars(left: Mapping[str, int], stages: list[str]) -> list[tuple[str, float, str]]:
    return [(_STAGES[stage][0], left[stage], f"{left[stage]:,}") for stage in stages]


def _without_funnel(comparison: ComparisonContents) -> Figure:
    corpora = comparison.summary["corpora"]
    by_size = sorted((row for row in corpora if row["posts"]), key=lambda row: -row["posts"])
    if not by_size:
        return Figure("The corpora are word vectors that were made elsewhere.", "corpora")
    largest, smallest = by_size[0], by_size[-1]
    finding = f"The largest group is {largest['corpus']}, with {counted(largest['posts'], 'post')}"
    if smallest is not largest:
        finding += f"; the smallest is {smallest['corpus']}, with {smallest['posts']:,}"
    if len(by_size) > 1 and smallest["posts"] == largest["posts"]:
        finding = f"Each group has {counted(largest['posts'], 'post')}"
    note = " ".join(comparison.summary.get("reading", ()))
    return Figure(finding + ".", "corpora", rows=corpora, note=note)
