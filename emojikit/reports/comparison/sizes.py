"""How much data there is: what filtering left, and what more of it would change."""

import math
from itertools import pairwise
from statistics import fmean

from emojikit.reports.charts.canvas import Chart
from emojikit.reports.charts.panels import Bars, Curve, Lines
from emojikit.reports.comparison.tables import MEASURES, Comparison, agreements, dot
from emojikit.reports.page import Figure
from emojikit.reports.wording import counted, decimal, percent

_MOST_COUNTRIES = 12
_STAGES = {
    "read": "Read",
    "after_reading": "Unusable posts",
    "after_date": "Date",
    "after_language": "Language",
    "after_geo": "Location",
    "after_reposts": "Reposts",
    "after_duplicates": "Duplicates",
    "after_author_cap": "Cap per author",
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
        posts = {
            row["corpus"]: row["posts"] for row in comparison.summary["corpora"] if row["posts"]
        }
        note = "Give compare the files of filter --funnel to see here what each stage dropped."
        finding = "The corpora are word vectors that were made elsewhere."
        if posts:
            largest, smallest = max(posts, key=posts.__getitem__), min(posts, key=posts.__getitem__)
            finding = f"The largest corpus is {largest}, with {counted(posts[largest], 'post')}"
            finding += (
                f"; the smallest is {smallest}, with {posts[smallest]:,}."
                if largest != smallest
                else "."
            )
        return Figure(finding, "corpora", None, comparison.summary["corpora"], note=note)
    stages = ["read", *(column for column in rows[0] if column.startswith("after_"))]
    left = {stage: sum(row[stage] for row in rows) for stage in stages}
    lost = {stage: left[before] - left[stage] for before, stage in pairwise(stages)}
    active = ["read", *(stage for stage in lost if lost[stage])]
    panels = {
        row["country"].replace("unknown", "No country"): [
            (_STAGES.get(stage, stage), row[stage], f"{row[stage]:,}") for stage in active
        ]
        for row in [row for row in rows if row["kept"]][:_MOST_COUNTRIES] or rows[:1]
    }
    kept, worst = left[stages[-1]], max(lost, key=lost.__getitem__)
    share = percent(kept / (left["read"] or 1))
    finding = f"Filtering kept {kept:,} of {counted(left['read'], 'post')} ({share})."
    if lost[worst]:
        finding += f" The stage “{_STAGES.get(worst, worst)}” dropped the most: {lost[worst]:,}."
    note = "Each bar is the posts left after that stage of filtering."
    if len(rows) > len(panels):
        note += " The CSV also has the posts from other places, or from none."
    return Figure(finding, "funnel", Bars(panels), rows, note=note)
