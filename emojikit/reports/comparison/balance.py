"""Whether the sides were alike enough to be compared: their overlap, and the table of balance."""

import math

from emojikit.cultures.tables import BALANCE, OVERLAP, BalanceRow
from emojikit.reports.comparison.contents import ComparisonContents, ReportedPair
from emojikit.reports.page import Figure, Grid, Section
from emojikit.runtime.wording import decimal, listed, percent

_BALANCED = 0.1  # the usual bound on a standardised difference


def balance_sections(comparison: ComparisonContents) -> list[Section]:
    if not any(row["topics"] or row["periods"] for row in comparison.table(OVERLAP)):
        return []
    how_to_read = (
        "Overlap runs from 0, where the sides have nothing in common, to 100%. The table gives the "
        "standardised difference between the sides before and after they were made alike. One "
        f"under {_BALANCED} is usually taken as balanced, though few posts give more by chance."
    )
    figures = comparison.for_each_pair(_balance)
    return [Section("balance", "Is like compared with like?", figures, how_to_read)]


def _balance(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    shares, warnings = [], []
    for row in comparison.rows(OVERLAP, pair):
        both = {"topics": row["topics"], "periods": row["periods"]}
        shares = [
            f"{percent(share)} in their {of}" for of, share in both.items() if share is not None
        ]
        warnings = [row["warning"]] if row["warning"] else []
    finding = f"{pair.label} overlap by {listed(shares)}."
    if not shares:
        finding = f"The overlap of {pair.label} was not measured."
    if not (rows := comparison.rows(BALANCE, pair)):
        return Figure(finding, view=pair.label, note=" ".join(warnings))
    bound = max(_BALANCED, _by_chance(comparison, pair))
    uneven = dict.fromkeys(row["field"] for row in rows if abs(row["after"] or 0) >= bound)
    fields = listed(uneven or dict.fromkeys(row["field"] for row in rows))
    verb = "still differ" if uneven else "do not clearly differ"
    finding += f" After adjustment they {verb} in {fields}."
    columns = ["Held equal", pair.a, pair.b, "Difference before", "Difference after"]
    grid = Grid(columns, list(map(_cells, rows)), numeric=(1, 2, 3, 4))
    return Figure(
        finding, pair.file_name("balance"), None, rows, pair.label, " ".join(warnings), grid
    )


def _by_chance(comparison: ComparisonContents, pair: ReportedPair) -> float:
    """The largest of a hundred standardised differences seldom passes 3.5 standard errors."""
    posts = {row["corpus"]: row["posts_tested"] for row in comparison.summary["corpora"]}
    sizes = (sum(posts[corpus] for corpus in comparison.members(side)) for side in (pair.a, pair.b))
    return 3.5 * math.sqrt(sum(1 / max(size, 1) for size in sizes))


def _cells(row: BalanceRow) -> list[str]:
    mean = decimal if row["value"] is None else percent
    name = row["field"] if row["value"] is None else f"{row['field']}: {row['value']}"
    return [
        name,
        mean(row["mean_a"]),
        mean(row["mean_b"]),
        decimal(row["before"]),
        decimal(row["after"]),
    ]
