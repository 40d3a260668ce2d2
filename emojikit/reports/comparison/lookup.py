"""What the search box knows of each emoji. The page's script shows these words as they are."""

from typing import TypedDict

from emojikit.cultures.agreement.tables import PROFILES
from emojikit.cultures.tables import EMOJI, USE
from emojikit.reports.comparison.agreements import spelt_out
from emojikit.reports.comparison.contents import ComparisonContents, fine_percent, pair_label
from emojikit.reports.comparison.differences import differences, with_interval
from emojikit.runtime.wording import counted, decimal

_NEIGHBOURS = 8


class Line(TypedDict):
    """About a corpus or a pair."""

    title: str
    remarks: list[str]
    cells: list[tuple[str, str]]


class LookupEntry(TypedDict):
    emoji: str
    name: str
    tested: int
    differs: list[str]
    newSince: list[str]
    corpora: dict[str, Line]
    pairs: list[Line]


class LookupData(TypedDict):
    corpora: list[str]
    first: str | None
    emoji: list[LookupEntry]


def lookup_data(comparison: ComparisonContents) -> LookupData:
    """The emoji come commonest first."""
    rows = sorted(comparison.table(EMOJI), key=lambda r: -(r["count_a"] or 0) - (r["count_b"] or 0))
    found: dict[str, LookupEntry] = {}
    for row in rows:
        blank = LookupEntry(
            emoji=row["emoji"],
            name=row["name"],
            tested=0,
            differs=[],
            newSince=[],
            corpora={},
            pairs=[],
        )
        entry = found.setdefault(row["emoji"], blank)
        entry["tested"] += row["q"] is not None
        entry["differs"] += [pair_label(row)] * bool(row["differs"])
        if row["status"] in ("new since a", "new since b") and not row["pooled"]:
            side = row["a"] if row["status"] == "new since a" else row["b"]
            entry["newSince"] += [side] * (side not in entry["newSince"])
    _add_corpora(comparison, found)
    if comparison.method:
        _add_pairs(comparison, found)
    first = next(iter(comparison.pairs[0].summary["most_different"] or found), None)
    return LookupData(corpora=comparison.corpora, first=first, emoji=list(found.values()))


def _add_corpora(comparison: ComparisonContents, found: dict[str, LookupEntry]) -> None:
    for use in comparison.table(USE):
        if entry := found.get(use["emoji"]):
            low, high = map(fine_percent, (use["post_share_low"], use["post_share_high"]))
            share = fine_percent(use["post_share"]) + f" ({low} to {high})" * (low != "–")
            cells = [("Share of posts", share), ("Posts", f"{use['posts']:,}")]
            entry["corpora"][use["corpus"]] = Line(title=use["corpus"], remarks=[], cells=cells)
    for row in comparison.table(PROFILES):
        if not (entry := found.get(row["emoji"])):
            continue
        words = comparison.neighbors_to_show(row["near_words"], row["corpus"])
        cells = [
            ("Categories", ", ".join(map(spelt_out, row["categories"]))),
            ("Nearest words", ", ".join(words[:_NEIGHBOURS])),
            ("Nearest emoji", " ".join(row["near_emoji"][:_NEIGHBOURS])),
        ]
        remarks = [f"{fine_percent(row['use_share'])} of emoji", counted(row["count"] or 0, "use")]
        entry["corpora"][row["corpus"]] = Line(
            title=row["corpus"],
            remarks=remarks if row["count"] else [],
            cells=[] if comparison.is_small(row["corpus"]) else cells,
        )


def _add_pairs(comparison: ComparisonContents, found: dict[str, LookupEntry]) -> None:
    for pair in comparison.pairs:
        for row, size, words_a, words_b in differences(comparison, pair):
            cells = [("Effect size", with_interval(size))]
            if row["differs"]:
                cells += [
                    (f"Words in {pair.a}", ", ".join(words_a)),
                    (f"Words in {pair.b}", ", ".join(words_b)),
                ]
            else:
                cells += [("Would be found from", decimal(row["detectable"]))]
            remark = "differs" if row["differs"] else "not found to differ"
            found[row["emoji"]]["pairs"].append(
                Line(title=pair.label, remarks=[remark], cells=cells)
            )
