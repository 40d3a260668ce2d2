"""The emoji whose meaning differs most, kept apart from those that are only used more."""

from emojikit.reports.charts.canvas import text_width
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.comparison.tables import Comparison, Pair, pair_label, spelt_out
from emojikit.reports.page import Figure, Row
from emojikit.runtime.wording import listed

_MOST_DIFFERENT = 12
_COLUMN = 140  # pixels


def telling_first(pairs: list[Pair]) -> list[Pair]:
    """Single emoji tell most within one language. Between languages nearly all of them differ."""
    return sorted(pairs, key=lambda p: not (p.summary["same_language"] and p.summary["differing"]))


def how_many_differ(pair: Row) -> str:
    part = "All" if pair["differing"] == pair["tested"] else f"{pair['differing'] or 'None'} of the"
    verb = "differs" if pair["differing"] == 1 else "differ"
    return f"{part} {pair['tested']} emoji tested {verb} in meaning between {pair_label(pair)}"


def most_different(comparison: Comparison, pair: Pair) -> Figure:
    everything = comparison.rows("emoji", pair)
    note = "\n".join(_apart_from_meaning(everything, pair))
    if reason := pair.summary["untested_because"]:
        finding, stop, remedy = reason["message"].partition(". ")
        return Figure(finding + stop, view=pair.label, note=f"{remedy}\n{note}".strip())
    rows: list[Row] = [
        row | {f"words_{s}": comparison.publishable(row[f"words_{s}"], row[s]) for s in "ab"}
        for row in [row for row in everything if row["status"] == "tested"][:_MOST_DIFFERENT]
    ]

    def company(row: Row, side: str) -> str:
        found = row[f"words_{side}"] or [*map(spelt_out, row[f"leans_{side}"] or ())]
        three, two = ", ".join(found[:3]), ", ".join(found[:2])
        return (three if text_width(three) <= _COLUMN else two) if row["differs"] else ""

    titles = [f"In {name}, closer to" for name in (pair.a, pair.b) if pair.summary["differing"]]
    dots = [
        Dot(
            f"{row['emoji']} {row['name']}",
            (row["divergence"], None, None),
            notes=[company(row, side) for side in "ab" if titles],
            hollow=not row["differs"],
        )
        for row in rows
    ]
    chart = Dots(dots, "Divergence", "Differs" * bool(titles), "Could be noise", titles, reach=0.5)
    leaders = listed(pair.summary["most_different"][:3])
    finding = how_many_differ(pair.summary)
    if leaders:
        finding += (", most of all " if pair.summary["differing"] > 3 else ": ") + leaders
    if pair.summary["differing"] > pair.summary["tested"] / 2 and not pair.summary["same_language"]:
        note = f"Between languages most emoji differ, so go by the order, not the count.\n{note}"
    return Figure(finding + ".", pair.file_name("most_different"), chart, rows, pair.label, note)


def _apart_from_meaning(rows: list[Row], pair: Pair) -> list[str]:
    """Emoji that a side uses more, or lacks, or is too early for. None of it is meaning."""
    sentences = []
    for name, side, other in (pair.a, "a", "b"), (pair.b, "b", "a"):
        more = [row for row in rows if row["used_more_by"] == name]
        more.sort(key=lambda row: row[f"use_share_{other}"] - row[f"use_share_{side}"])
        for words, found in (
            (f"Used more in {name}", more),
            (f"New since {name}", [row for row in rows if row["status"] == f"new since {side}"]),
            (
                f"Absent from {name}",
                [row for row in rows if row["status"] == f"absent from {side}"],
            ),
        ):
            if found:
                rest = f" and {len(found) - 6} more" * (len(found) > 6)
                sentences.append(f"{words}: {' '.join(row['emoji'] for row in found[:6])}{rest}.")
    return sentences
