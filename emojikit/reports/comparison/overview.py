"""How far the projections agree, on each measure: for one pair, and for all side by side."""

from collections.abc import Sequence
from itertools import product
from typing import cast

from emojikit.cultures.agreement.tables import (
    GROUP_GAPS,
    PAIR_MEANS,
    PAIRS,
    Measure,
    MeasureMeanRow,
    MeasureRow,
    shortage_of_pairs,
)
from emojikit.reports.comparison import agreements
from emojikit.reports.comparison.agreements import MEASURES, findings, scope_label, uncapitalised
from emojikit.reports.comparison.contents import ComparisonContents, ReportedPair, pair_label
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import decimal, listed, percent

Overall = MeasureRow | MeasureMeanRow


def overview_sections(comparison: ComparisonContents) -> list[Section]:
    sections = [
        Section(
            "overview",
            "How far their word vectors agree",
            comparison.for_each_pair(_one_pair),
            "Agreement is a correlation: 1 is perfect and 0 is none. Even two samples of one "
            "corpus disagree a little, and the noise ceiling shows how much. A dot near its "
            "ceiling means no difference beyond noise; the gap between the two is the difference.",
        )
    ]
    if len(comparison.corpora) > 2:
        sections.append(Section("pairs", "All pairs side by side", [_all_pairs(comparison)]))
    return sections


def agreement_headline(comparison: ComparisonContents) -> str | None:
    """Across groups, or else in the pair that the page opens on."""
    across = [
        row
        for row in comparison.table(PAIR_MEANS)
        # A mean of only some of the pairs does not speak for the groups.
        if row["scope"] == "cross" and not shortage_of_pairs(row)
    ]
    measures: tuple[Measure, ...] = "categories", "similarity"
    candidates: list[Sequence[Overall]] = [across, comparison.rows(PAIRS, comparison.pairs[0])]
    for measure, rows in product(measures, candidates):
        own: list[Overall] = [row for row in rows if row["measure"] == measure]
        for row in findings(comparison, measure, own)[-1:]:
            sides = f"On {uncapitalised(MEASURES[measure])}, {row['a']} and {row['b']} agree"
            if row["share_of_ceiling"] is None or (row["low"] and row["share_low"] is None):
                return f"{sides} at {agreements.against_ceiling(row)}"
            share, low, high = map(
                percent, (row["share_of_ceiling"], row["share_low"], row["share_high"])
            )
            span = f"95% interval {low} to {high}"
            if agreements.may_reach_ceiling(row):
                return f"{sides} about as well as each corpus agrees with itself ({share}; {span})"
            span = f" ({span})" * (row["share_low"] is not None)
            return f"{sides} {share} as well as each corpus agrees with itself{span}"
    return None


def loose_groups(comparison: ComparisonContents) -> str:
    """A difference between groups means little if a group's own corpora differ as much."""
    gaps = [row for row in comparison.table(GROUP_GAPS) if row["measure"] == "categories"]
    loose = dict.fromkeys(row["a"] for row in gaps if row["low"] is not None and row["low"] <= 0)
    warning = f"The corpora within {listed(loose)} do not clearly agree better than across groups."
    return warning * bool(loose)


def _label(row: Overall) -> str:
    return scope_label(cast(MeasureMeanRow, row)) if "scope" in row else pair_label(row)


def _one_pair(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    rows = [row for row in comparison.rows(PAIRS, pair) if row["agreement"] is not None]
    sure = [row for row in rows if findings(comparison, row["measure"], [row])]
    without = comparison.projected.get("without_samples", {}) if comparison.projected else {}
    note = " ".join(without[name] for name in comparison.members(pair.a, pair.b) if name in without)
    note = note.replace("`", "")
    name = pair.file_name("agreement")
    if not sure:
        finding = agreements.too_little(comparison, rows, f" of {pair.label}")
        return Figure(finding, name, None, rows, pair.label, note)
    lead = next((row for row in sure if row["measure"] == "categories"), sure[0])
    topic = uncapitalised(MEASURES[lead["measure"]])
    finding = f"On {topic}, {pair.label} agree at {agreements.against_ceiling(lead)}."
    dots = [agreements.dot(row, MEASURES[row["measure"]], row in sure) for row in rows]
    return Figure(finding, name, agreements.chart(dots, "Correlation"), rows, pair.label, note)


def _all_pairs(comparison: ComparisonContents) -> Figure:
    is_grouped = len(comparison.corpora) > 3 and len(comparison.groups) > 1
    shown = [pair for pair in comparison.pairs if not pair.summary["pooled"]] or comparison.pairs
    rows: Sequence[Overall] = [row for pair in shown for row in comparison.rows(PAIRS, pair)]
    rows = comparison.table(PAIR_MEANS) if is_grouped else rows
    known = [row for row in rows if row["agreement"] is not None]
    on_categories = [row for row in known if row["measure"] == "categories"]
    if not (ranked := findings(comparison, "categories", on_categories)):
        return Figure(agreements.too_little(comparison, known, "s"), "agreement", rows=known)
    dots = [
        agreements.dot(row, _label(row), bool(findings(comparison, measure, [row])), heading=words)
        for measure, words in MEASURES.items()
        for row in known
        if row["measure"] == measure
    ]
    ends = (
        f"{decimal(row['agreement'])} "
        + (uncapitalised(_label(row)) if is_grouped else f"between {_label(row)}")
        for row in (ranked[-1], ranked[0])
    )
    verb = "runs from" if len(ranked) > 1 else "is"
    finding = (
        f"On what emoji are associated with, agreement {verb} {' to '.join(dict.fromkeys(ends))}."
    )
    note = "Each line is a mean over pairs of corpora." * is_grouped
    return Figure(finding, "agreement", agreements.chart(dots, "Correlation"), known, note=note)
