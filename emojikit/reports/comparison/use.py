"""How often emoji are used, which is apart from what they mean."""

import math
from collections import defaultdict

from emojikit.cultures.agreement.tables import USE_BY_KIND, USE_RANKS
from emojikit.cultures.tables import EMOJI, TRENDS, USE, EmojiRow
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.panels import Bars
from emojikit.reports.comparison.agreements import ranked_figure
from emojikit.reports.comparison.contents import (
    PROJECTED_CORPORA,
    ComparisonContents,
    ReportedPair,
    fine_percent,
    q_text,
    some_of,
    with_columns,
)
from emojikit.reports.page import Figure, Grid, Section
from emojikit.runtime.wording import listed, percent
from emojikit.text.emoji import emoji_info, is_emoji

_MOST_USED, _MOST_PANELS, _DRAWN_A_SIDE = 15, 12, 6
_COLOURS = frozenset("red orange yellow green blue purple pink brown black grey white".split())


def use_sections(comparison: ComparisonContents) -> list[Section]:
    sections = [
        Section(
            "used-more",
            "Emoji that one side uses more",
            comparison.for_each_pair(_used_more),
            "An emoji can be used more without meaning anything else. Each author counts as one "
            "piece of evidence, so a few busy accounts do not make a finding. The odds ratio can "
            "therefore disagree with the plain shares beside it, in which every post counts.",
        )
    ]
    if comparison.table(USE):
        how_to_read = "Each bar is the share of a group's posts that have the emoji."
        sections.append(
            Section("use", "The most used emoji", [_in_most_posts(comparison)], how_to_read)
        )
    return sections


def shares_sections(comparison: ComparisonContents) -> list[Section]:
    """Figures 1 and 2 of Guntuku et al. (2019)."""
    if not all(row["emoji_uses"] for row in comparison.table(PROJECTED_CORPORA)):
        finding = "A word2vec file does not say how often its emoji are used."
        note = "To compare that, give liwc-project their counts with --counts FILE."
        return [Section("shares", "Figures 1 and 2 · Use", [Figure(finding, note=note)])]
    return [
        Section(
            "shares" if comparison.table(USE) else "use",
            "Figure 1 · Shares of all emoji",
            [_most_used(comparison)],
            "Each bar is an emoji's share of all uses of emoji in the corpus. Only the emoji that "
            "the corpora have in common are listed.",
        ),
        Section(
            "kinds",
            "Figure 2 · Use by kind of emoji",
            comparison.for_each_pair(_use_by_kind),
            "The kinds are Unicode's. A dot far to the right says that both sides have the same "
            "favourites within that kind. The columns give the kind's share in each side's uses of "
            "the emoji that the corpora have in common.",
        ),
    ]


def _used_more(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    tested = [row for row in comparison.rows(EMOJI, pair) if row["use_q"] is not None]
    if not tested:
        return Figure(f"The use of emoji by {pair.label} could not be tested.", view=pair.label)
    by_post = tested[0].get("use_log_odds") is not None  # format 1 counted only uses

    def shares(row: EmojiRow) -> tuple[float, float]:
        if by_post:
            return row["post_share_a"] or 0, row["post_share_b"] or 0
        return row["use_share_a"] or 0, row["use_share_b"] or 0

    tested.sort(key=lambda row: -abs(shares(row)[0] - shares(row)[1]))
    more = {
        side: [row for row in tested if row["used_more_by"] == side] for side in (pair.a, pair.b)
    }
    name, csv = pair.file_name("used_more"), with_columns(tested, "count", "post", "use")
    if not any(more.values()):
        finding = f"Neither {pair.a} nor {pair.b} was found to use any of {len(tested)} emoji more."
        return Figure(finding, name, rows=csv, view=pair.label)
    finding = " ".join(
        f"Used more in {side}: {some_of([row['emoji'] for row in rows], 4)}."
        for side, rows in more.items()
        if rows
    )
    titles = [f"{'Posts' if by_post else 'Uses'} in {side}" for side in more]
    cells = [
        [
            f"{row['emoji']} {row['name']}",
            side,
            *map(fine_percent, shares(row)),
            q_text(row["use_q"]),
        ]
        for side, rows in more.items()
        for row in rows
    ]
    title = f"Table of the {len(cells)} that one side uses more" if len(cells) > 1 else "As a table"
    grid = Grid(["Emoji", "Used more in", *titles, "q"], cells, title, numeric=(2, 3, 4))
    if not by_post:
        return Figure(finding, name, None, csv, pair.label, grid=grid)
    dots = [
        Dot(
            f"{row['emoji']} {row['name']}",
            (
                _doublings(row["use_log_odds"]),
                _doublings(row["use_low"]),
                _doublings(row["use_high"]),
            ),
            notes=[*map(fine_percent, shares(row))],
            heading=f"More in {side}",
        )
        for side, rows in more.items()
        for row in rows[:_DRAWN_A_SIDE]
    ]
    axis = f"Odds that a post has it, {pair.a} over {pair.b}"
    chart = Dots(dots, axis, "Odds ratio", note_titles=titles, number=_times)
    return Figure(finding, name, chart, csv, pair.label, _shares_with_emoji(comparison, pair), grid)


def _shares_with_emoji(comparison: ComparisonContents, pair: ReportedPair) -> str:
    """A side that has more posts with any emoji uses nearly each of them more."""
    shares = []
    for side in pair.a, pair.b:
        rows = [r for r in comparison.summary["corpora"] if r["corpus"] in comparison.members(side)]
        share = sum(r["posts_with_emoji"] for r in rows) / max(1, sum(r["posts"] for r in rows))
        shares.append(f"{percent(share)} in {side}")
    return f"The share of posts that have any emoji is {listed(shares)}."


def _doublings(log_odds: float | None) -> float | None:
    return None if log_odds is None else log_odds / math.log(2)


def _times(doublings: float | None) -> str:
    factor = 2 ** abs(doublings or 0)
    digits = f"{factor:.0f}" if factor >= 10 else f"{factor:.2g}"
    return digits if (doublings or 0) >= 0 else f"1/{digits}"


def _in_most_posts(comparison: ComparisonContents) -> Figure:
    rows = [row for row in comparison.table(USE) if row["rank"] <= _MOST_USED]
    panels = defaultdict(list)
    for row in rows:
        panels[row["corpus"]].append((row["emoji"], row["post_share"]))
    moving = defaultdict(list)
    for trend in comparison.table(TRENDS):
        if trend["trend"]:
            moving[f"{trend['trend'].capitalize()} in {trend['corpus']}"].append(trend["emoji"])
    note = "\n".join(
        f"{words}: {some_of(emoji)}." for words, emoji in [*moving.items()][:_MOST_PANELS]
    )
    return Figure(_leaders(comparison, panels), "most_used", _bars(panels), rows, note=note)


def _most_used(comparison: ComparisonContents) -> Figure:
    alone = {name for name, members in comparison.groups.items() if len(members) == 1}
    rows = [row for row in comparison.table(USE_RANKS) if row["corpus"] not in alone]
    if not (rows := [row for row in rows if row["rank"] <= _MOST_USED]):
        fewest = comparison.options["min_count"]
        return Figure(f"Too little data: no emoji is used {fewest} times in every corpus.")
    uses = {row["corpus"]: row["emoji_uses"] or 0 for row in comparison.table(PROJECTED_CORPORA)}
    panels = defaultdict(list)
    for row in rows:
        of_all = sum(uses[corpus] for corpus in comparison.members(row["corpus"]))
        row.setdefault("percent_of_all", 100 * (row["count"] or 0) / of_all)
        bar = row["emoji"], row["percent_of_all"] / 100
        panels[row["corpus"] + " (pooled)" * row["pooled"]].append(bar)
    single = {name: bars for name, bars in panels.items() if name in uses}
    return Figure(_leaders(comparison, single), "fig1_use", _bars(panels), rows)


def _leaders(comparison: ComparisonContents, panels: dict[str, list[tuple[str, float]]]) -> str:
    leads_in = defaultdict(list)
    for name, [(emoji, _), *_] in panels.items():
        leads_in[emoji].append(name)
    if len(leads_in) == 1 and len(panels) == len(comparison.corpora):
        return f"{next(iter(leads_in))} comes first in every group."
    leaders = [
        f"{emoji} leads in {listed(names[:_MOST_PANELS])}" for emoji, names in leads_in.items()
    ]
    return "; ".join(leaders[:5]) + "."


def _bars(panels: dict[str, list[tuple[str, float]]]) -> Bars:
    drawn = {
        name: [(_with_colour(emoji), share, fine_percent(share)) for emoji, share in bars]
        for name, bars in [*panels.items()][:_MOST_PANELS]
    }
    return Bars(drawn, label_size=14)


def _with_colour(emoji: str) -> str:
    """In greyscale, one heart or square looks like another."""
    words = emoji_info(emoji).name.split() if is_emoji(emoji) else [emoji]
    is_shape = words[-1] in ("heart", "square", "circle")
    return " ".join([emoji, *(word for word in words if is_shape and word in _COLOURS)])


def _use_by_kind(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    return ranked_figure(
        comparison,
        pair,
        "use",
        comparison.rows(USE_BY_KIND, pair),
        name=lambda row: row["group"],
        file="fig2_kinds",
        subject="In their favourites",
        axis="Spearman correlation of use",
        titles=[f"Use in {pair.a}", f"Use in {pair.b}"],
        notes=lambda row: [percent((of or 0) / 100) for of in (row["percent_a"], row["percent_b"])],
    )
