"""The words and marks for rows of agreement, and which of them are more than noise."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from emojikit.cultures.agreement.tables import (
    PAIRS,
    AgreementColumns,
    Measure,
    ScopeColumns,
    is_reliable,
    shortage_of_pairs,
)
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.comparison.contents import PROJECTED_CORPORA, ComparisonContents, ReportedPair
from emojikit.reports.page import Figure
from emojikit.runtime.wording import decimal, interval

Row = TypeVar("Row", bound=AgreementColumns)

MEASURES: dict[Measure, str] = {
    "use": "How often each emoji is used",
    "similarity": "Which emoji are alike",
    "categories": "What emoji are associated with",
    "emotions": "Basic emotions",
}
_SPELT_OUT = {
    "Anx": "Anxiety",
    "Discrep": "Discrepancy",
    "Ingest": "Ingestion",
    "Negemo": "Negative",
    "Posemo": "Positive",
    "Quant": "Quantity",
    "Relig": "Religion",
    "Tentat": "Tentative",
}
_MOST_DOTS = 60


def spelt_out(category: str) -> str:
    """LIWC's abbreviations, which the tables keep, mean nothing to most readers."""
    return _SPELT_OUT.get(category, category)


def scope_label(row: ScopeColumns) -> str:
    scope = (
        f"Within {row['a']}" if row["scope"] == "within" else f"Across {row['a']} and {row['b']}"
    )
    return scope + shortage_of_pairs(row)


def uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]


def measured(rows: Sequence[Row]) -> list[Row]:
    """The rows that have an agreement, from the highest."""
    known = (row for row in rows if row["agreement"] is not None)
    return sorted(known, key=lambda row: -(row["agreement"] or 0))


def findings(comparison: ComparisonContents, measure: Measure, rows: Sequence[Row]) -> list[Row]:
    """As `measured`, without what may be noise. Where no ceiling was wanted, all count."""
    corpora = comparison.table(PROJECTED_CORPORA)
    needs_none = (
        not comparison.options["equal_sizes"]
        or not any(corpus["posts"] for corpus in corpora)  # word2vec files
        or (measure == "use" and not any(row["sample_tokens"] for row in rows))  # plain counts
    )
    no_intervals = not comparison.options["resamples"]  # else a row without one has too few emoji
    sure = [
        r for r in rows if (needs_none or is_reliable(r)) and (no_intervals or r["low"] is not None)
    ]
    return measured(sure)


def dot(
    row: AgreementColumns, label: str, sure: bool, notes: Sequence[str] = (), heading: str = ""
) -> Dot:
    estimate = row["agreement"], row["low"], row["high"]
    ceiling = row["ceiling"], row["ceiling_low"], row["ceiling_high"]
    return Dot(label, estimate, ceiling, notes, not sure, heading)


def chart(dots: Sequence[Dot], axis: str, note_titles: Sequence[str] = ()) -> Dots:
    meaning = "" if all(each.hollow for each in dots) else "Agreement"
    return Dots(dots, axis, meaning, "Too little data to tell from noise", note_titles)


def may_reach_ceiling(row: AgreementColumns) -> bool:
    """The share of a ceiling that may be nearly 0 has no interval, and could be anything."""
    if row["share_high"] is None:
        return row["ceiling_low"] is not None
    return row["share_high"] >= 1


def against_ceiling(row: AgreementColumns) -> str:
    ceiling = "" if row["ceiling"] is None else f", against a ceiling of {decimal(row['ceiling'])}"
    return decimal(row["agreement"]) + interval(row["low"], row["high"]) + ceiling


def most_and_least(rows: Sequence[Row], name: Callable[[Row], str]) -> str:
    """A low value means little without its ceiling."""
    best, *others = rows

    def named(row: Row, ceiling: float | None = None) -> str:
        beside = "" if ceiling is None else f", where the ceiling is {decimal(ceiling)}"
        return f"{name(row)} ({decimal(row['agreement'])}{beside})"

    if not others:
        return f"can be compared only on {named(best, best['ceiling'])}"
    if best["low"] is not None and best["low"] <= (others[-1]["high"] or 0):
        span = f"{decimal(others[-1]['agreement'])} to {decimal(best['agreement'])}"
        return f"agree at {span}, but the order of these values may be chance"
    return f"agree most on {named(best)} and least on {named(others[-1], others[-1]['ceiling'])}"


def too_little(
    comparison: ComparisonContents, rows: Sequence[AgreementColumns], of: str = ""
) -> str:
    if measured(rows):
        return f"There is too little data to tell the agreement{of} from noise."
    fewest, uses = comparison.options["min_emoji"], comparison.options["min_count"]
    return (
        f"Too little data: a correlation takes {fewest} emoji that every corpus uses {uses} times."
    )


def both_ends(rows: list[Row]) -> tuple[list[Row], str]:
    """A dictionary may have hundreds of categories."""
    if len(rows) <= _MOST_DOTS:
        return rows, ""
    half = _MOST_DOTS // 2
    note = f"These are the {half} highest and the {half} lowest of {len(rows)}. The CSV has all."
    return rows[:half] + rows[-half:], note


def ranked_figure(
    comparison: ComparisonContents,
    pair: ReportedPair,
    measure: Measure,
    rows: Sequence[Row],
    *,
    name: Callable[[Row], str],
    file: str,
    subject: str,
    axis: str,
    titles: Sequence[str] = (),
    notes: Callable[[Row], Sequence[str]] = lambda row: (),
) -> Figure:
    """A measure's parts, from the highest. Their order is a finding only if the sides differ."""
    ranked, sure = measured(rows), findings(comparison, measure, rows)
    if not sure:
        finding = too_little(comparison, rows, f" of {pair.label}")
        return Figure(finding, pair.file_name(file), rows=ranked, view=pair.label)
    overall = (row for row in comparison.rows(PAIRS, pair) if row["measure"] == measure)
    if any(map(may_reach_ceiling, overall)):
        finding = f"{subject}, {pair.label} were not found to differ by more than noise."
    else:
        finding = f"{subject}, {pair.label} {most_and_least(sure, name)}."
    shown, note = both_ends(ranked)
    dots = [
        dot(row, name(row), row in sure, notes(row) if row in sure else [""] * len(titles))
        for row in shown
    ]
    drawn = chart(dots, axis, titles)
    return Figure(finding, pair.file_name(file), drawn, ranked, pair.label, note)
