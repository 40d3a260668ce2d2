"""Which emoji are used: Figures 1 and 2 of Guntuku et al. (2019)."""

from collections import defaultdict

from emojikit.reports.charts.panels import Bars
from emojikit.reports.comparison.tables import (
    Comparison,
    Pair,
    agreements,
    dot,
    measured,
    most_and_least,
)
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import listed, percent
from emojikit.text.emoji import emoji_info

_MOST_USED = 15
_COLOURS = frozenset("red orange yellow green blue purple pink brown black grey white".split())


def use_sections(comparison: Comparison) -> list[Section]:
    return [
        Section(
            "use",
            "Figure 1 · The most used emoji",
            [_most_used(comparison)],
            "Each bar is an emoji's share of all uses of the emoji that the corpora have in "
            "common. An emoji can be used more without meaning anything else.",
        ),
        Section(
            "kinds",
            "Figure 2 · Use by kind of emoji",
            comparison.for_each_pair(_use_by_kind),
            "The kinds are Unicode's. A dot far to the right says that both sides have the same "
            "favourites within that kind. The columns give the kind's share of each side's emoji.",
        ),
    ]


def _most_used(comparison: Comparison) -> Figure:
    rows = [row for row in comparison.table("fig1_use") if row["rank"] <= _MOST_USED]
    alone = {name for name, members in comparison.groups.items() if len(members) == 1}
    rows = [row for row in rows if not (row["pooled"] and row["corpus"] in alone)]
    if not rows:
        return Figure(
            f"Too little data: no emoji is used {comparison.options['min_count']} times in every "
            "corpus, or the corpora have no counts."
        )
    panels, leads_in = defaultdict(list), defaultdict(list)
    for row in rows:
        bar = _with_colour(row["emoji"]), row["percent"], f"{row['percent']:.1f}%"
        panels[row["corpus"] + " (pooled)" * row["pooled"]].append(bar)
        if row["rank"] == 1 and not row["pooled"]:
            leads_in[row["emoji"]].append(row["corpus"])
    leaders = [f"{emoji} leads in {listed(names)}" for emoji, names in leads_in.items()]
    if len(leads_in) == 1:
        leaders = [f"{next(iter(leads_in))} is the most used emoji in every corpus"]
    finding = "; ".join(leaders[:5]) + "."
    return Figure(finding, "fig1_use", Bars(panels, label_size=14), rows)


def _with_colour(emoji: str) -> str:
    """In greyscale, one heart or square looks like another."""
    words = emoji_info(emoji).name.split()
    is_shape = words[-1] in ("heart", "square", "circle")
    return " ".join([emoji, *(word for word in words if is_shape and word in _COLOURS)])


def _use_by_kind(comparison: Comparison, pair: Pair) -> Figure:
    rows = comparison.rows("fig2_unicode_groups", pair)
    if not (ranked := measured(rows)):
        return comparison.too_little(pair, " of one kind")
    shown = ranked + [row for row in rows if row["agreement"] is None]
    dots = [
        dot(row, row["group"], [percent(row[f"percent_{side}"] / 100) for side in "ab"])
        for row in shown
    ]
    chart = agreements(
        dots, "Spearman correlation of use", [f"Use in {pair.a}", f"Use in {pair.b}"]
    )
    finding = f"In their favourites, {pair.label} {most_and_least(rows, 'group')}."
    note = "A kind without a dot has too few emoji for a correlation." * (shown != ranked)
    return Figure(finding, pair.file_name("fig2_kinds"), chart, shown, pair.label, note)
