"""How much data there is: what filtering left, and what more of it would change."""

import math
from itertools import pairwise
from statistics import fmean

from emojikit.reports.charts.canvas import Chart
from emojikit.reports.charts.panels import Bars, Curve, Lines
from emojikit.reports.comparison.tables import MEASURES, Comparison, agreements, dot
from emojikit.reports.page import Figure, Row
from emojikit.runtime.wording import counted, decimal, percent

_MOST_PANELS = 12
_TINY = 0.005  # of the posts kept
# What is left after each stage, and why the rest went.
_STAGES = {
    "read": ("Read", ""),
    "after_reading": ("Usable", "as private, deleted or unreadable"),
    "after_date": ("In the period", "for their date"),
    "after_language": ("In the language", "for their language"),
    "after_geo": ("In the country", "for their place"),
    "after_reposts": ("Not reposts", "as reposts"),
    "after_duplicates": ("Not duplicates", "as duplicates"),
    "after_author_cap": ("Within the cap", "as too many by one author"),
}


def learning_curve(comparison: Comparison, measure: str) -> Figure:
    curves = {
        p.label: comparison.rows("learning_curve", p, measure=measure) for p in comparison.pairs
    }
    curves = {label: rows for label, rows in curves.items() if rows}
    if not curves:
        finding = "There is no learning curve: it takes samples of equal size from every corpus."
        return Figure(finding, view=MEASURES[measure])
    rows = [row for own in curves.values() for row in own]
    panels = {}
    for label, own in curves.items():
        x, dots = [math.log2(row["sample_tokens"]) for row in own], [dot(row, "") for row in own]
        panels[label] = [
            Curve(x, [d.ceiling for d in dots], is_reference=True),
            Curve(x, [d.estimate for d in dots]),
        ]
    sizes = sorted({row["sample_tokens"] for row in rows})
    ticks = {math.log2(n): f"{n / 1e6:.1f}M" if n >= 1e6 else f"{n / 1e3:.0f}k" for n in sizes}
    chart: Chart = Lines(
        panels, ticks, "Agreement", "Noise ceiling", "Tokens in each sample", reach=1
    )

    def mean(column: str, size: int) -> str:
        at_size = [row for row in rows if row["sample_tokens"] == size]
        return decimal(fmean(r[column] for r in [r for r in at_size if not r["pooled"]] or at_size))

    average = " on average" * (len(curves) > 1)
    finding = (
        f"From {sizes[0]:,} to {sizes[-1]:,} tokens, agreement goes from "
        f"{mean('agreement', sizes[0])} to {mean('agreement', sizes[-1])}{average}, and the "
        f"ceiling from {mean('ceiling', sizes[0])} to {mean('ceiling', sizes[-1])}."
    )
    if len(sizes) == 1:
        finding = (
            f"Only samples of {sizes[0]:,} tokens could be had with enough emoji, so there is "
            f"no curve yet. The ceiling there is {mean('ceiling', sizes[0])}{average}."
        )
        dots = [dot(own[0], label) for label, own in curves.items()]
        chart = agreements(dots, f"Correlation at {sizes[0]:,} tokens")

    return Figure(finding, f"learning_curve_{measure}", chart, rows, MEASURES[measure])


def funnel(comparison: Comparison) -> Figure:
    if not (rows := comparison.table("funnel")):
        return _without_funnel(comparison)
    if len(filters := comparison.table("filters")) > 1:
        return _funnels_side_by_side(filters)
    left = {stage: sum(row[stage] for row in rows) for stage in _STAGES}
    lost = {stage: left[before] - left[stage] for before, stage in pairwise(_STAGES)}
    active = ["read", *(stage for stage in lost if lost[stage])]
    kept, worst = sum(row["kept"] for row in rows), max(lost, key=lost.__getitem__)
    countries = {
        row["country"].replace("unknown", "No country"): row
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


def _funnels_side_by_side(rows: list[Row]) -> Figure:
    """Not summed, since filters may have read the same posts."""
    lossy = (b for a, b in pairwise(_STAGES) if any(row[b] < row[a] for row in rows))
    active = ["read", *lossy]
    panels = {row["filter"]: _bars(row, active) for row in rows[:_MOST_PANELS]}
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


def _bars(left: Row, stages: list[str]) -> list[tuple[str, float, str]]:
    return [(_STAGES[stage][0], left[stage], f"{left[stage]:,}") for stage in stages]


def _without_funnel(comparison: Comparison) -> Figure:
    corpora = comparison.summary["corpora"]
    by_size = sorted((row for row in corpora if row["posts"]), key=lambda row: -row["posts"])
    if not by_size:
        return Figure("The corpora are word vectors that were made elsewhere.", "corpora")
    largest, smallest = by_size[0], by_size[-1]
    finding = f"The largest corpus is {largest['corpus']}, with {counted(largest['posts'], 'post')}"
    if smallest is not largest:
        finding += f"; the smallest is {smallest['corpus']}, with {smallest['posts']:,}"
    if len(by_size) > 1 and smallest["posts"] == largest["posts"]:
        finding = f"Each corpus has {counted(largest['posts'], 'post')}"
    note = "Give compare the files of filter --funnel to see here what each stage dropped."
    return Figure(finding + ".", "corpora", rows=corpora, note=note)
