"""The figures of `stats`."""

from emojikit.corpus.count_tables import CorpusTables
from emojikit.reports.charts.canvas import Chart
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.panels import Bars, Curve, Lines, calendar_places

_ROWS, _PANELS = 12, 6


def count_charts(counts: CorpusTables) -> dict[str, Chart]:
    charts: dict[str, Chart] = {}
    groups = sorted(counts.get("groups", []), key=lambda group: -group["posts"])[:_PANELS]
    panels = {
        group["value"]: [(r["emoji"], r["post_share"], _share(r["post_share"])) for r in rows]
        for group in sorted(groups, key=lambda group: group["value"])
        if (rows := sorted(group["emoji"], key=lambda row: -row["posts"])[:_ROWS])
    }
    if panels:
        charts["by_group"] = Bars(panels)
    dots = [
        Dot(row["emoji"], (row["post_share"], row["post_share_low"], row["post_share_high"]))
        for row in sorted(counts["emoji"], key=lambda row: -row["posts"])[:_ROWS]
    ]
    if dots:
        charts["emoji"] = Dots(
            dots, "Share of posts, with its 95% interval", number=_share, reach=0
        )
    if len(periods := sorted({row["period"] for row in counts["over_time"]})) > 1:
        charts["over_time"] = _over_time(counts, periods)
    for name, bars in {
        "reactions": [(r["emoji"], r["uses"], f"{r['uses']:,}") for r in counts["reactions"]],
        "hashtags": [(r["hashtag"], r["uses"], f"{r['uses']:,}") for r in counts["hashtags"]],
    }.items():
        if bars:
            charts[name] = Bars({name.capitalize(): bars[:_ROWS]})
    return charts


def _over_time(counts: CorpusTables, periods: list[str]) -> Lines:
    places = calendar_places(periods)
    panels = {}
    for emoji in [*dict.fromkeys(row["emoji"] for row in counts["over_time"])][:_PANELS]:
        rows = [row for row in counts["over_time"] if row["emoji"] == emoji]
        shares = [(r["post_share"], r["post_share_low"], r["post_share_high"]) for r in rows]
        panels[emoji] = [Curve([places[row["period"]] for row in rows], shares)]
    ticks = {float(place): period for period, place in places.items()}
    return Lines(panels, ticks, "Share of posts, with its 95% interval", number=_share)


def _share(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
