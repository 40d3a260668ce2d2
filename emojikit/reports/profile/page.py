"""A profile's figures, and its page."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from emojikit.cultures.profiles import Difference, GroupProfile, GroupSense, Profile
from emojikit.cultures.senses import LEAST_STABILITY
from emojikit.reports.charts.canvas import Chart
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.panels import Bars, Curve, Lines, calendar_places
from emojikit.reports.page import Figure, Page, Section
from emojikit.reports.profile import sentences
from emojikit.runtime.wording import listed, percent

View = Profile | GroupProfile  # all posts, or one group's
_HOW_TO_READ_GROUPS = (
    "Under a sense, a bar is the share of the group's posts with the emoji that are of that sense. "
    "This describes the groups. To test whether they differ, use emojikit compare."
)


def profile_page(
    profiles: Sequence[Profile], difference: Difference | None, *, quotes: bool
) -> Page:
    first, other = profiles[0], next(iter(profiles[1:]), None)
    standfirst = [sentences.on_use(one["emoji"], one) for one in profiles]
    if other and difference:
        standfirst += sentences.on_difference(first["emoji"], other["emoji"], difference)
    sections = []
    for n, one in enumerate(profiles):
        own = [
            Section(f"{name}-{n}", f"{one['emoji']} {kind.title}", drawn, kind.how_to_read, "Posts")
            for name, kind in _KINDS.items()
            if (drawn := figures(one, name))
        ]
        if side_by_side := group_figure(one):
            title = f"{one['emoji']} Groups"
            own.insert(1, Section(f"groups-{n}", title, [side_by_side], _HOW_TO_READ_GROUPS))
        sections += own
    return Page(
        "profile",
        listed(f"{one['emoji']} {one['name']}" for one in profiles),
        sentences.headline(first, other, difference),
        " ".join(standfirst),
        sections,
        {
            "senses_in": {f"senses-{n}": one for n, one in enumerate(profiles)},
            "quotes": quotes,
            "steadiness": sentences.steadiness,
        },
    )


def figures(profile: Profile, kind: str) -> list[Figure]:
    """For all posts and then for each group, wherever there are posts enough."""
    views: dict[str, View] = {"All posts": profile}
    views |= {group["group"]: group for group in sentences.groups_shown(profile)}
    stem = f"{profile['name'].replace(' ', '-')}-{kind}"
    drawn = (
        _KINDS[kind].draw(view, f"{stem}-{number}", name)
        for number, (name, view) in enumerate(views.items())
    )
    # Print and a saved figure have no menu to say whose posts these are.
    return [
        figure if view is profile else replace(figure, finding=f"{name}: {figure.finding}")
        for (name, view), figure in zip(views.items(), drawn, strict=True)
        if figure
    ]


def group_figure(profile: Profile) -> Figure | None:
    """The groups side by side: how each one's posts divide among the senses, or else its use."""
    if len(groups := sentences.groups_shown(profile)) < 2:
        return None
    rows = [
        {key: value for key, value in group.items() if key == "group" or key.startswith("post")}
        | {f"sense_{one['sense']}": one["share"] for one in group["senses"]}
        for group in groups
    ]
    panels = {
        "Share of the group's posts": [
            (one["group"], one["post_share"], sentences.share_of_posts(one["post_share"]))
            for one in groups
        ]
    }
    if len(profile["senses"]) > 1:
        panels = {f"Sense {_label(sense)}": [] for sense in profile["senses"]}
        for group in groups:
            for bars, sense in zip(panels.values(), group["senses"], strict=False):
                bars.append((group["group"], sense["share"], percent(sense["share"])))
    uses = (f"{sentences.share_of_posts(one['post_share'])} in {one['group']}" for one in groups)
    finding = f"The share of posts that have it is {listed(uses)}."
    name, first = f"{profile['name'].replace(' ', '-')}-groups", next(iter(panels.values()))
    if not first:
        return None
    if len(panels) == 1:
        return Figure(finding, name, Bars(panels), rows)
    shares = listed(f"{share} in {group}" for group, _, share in first)
    return Figure(f"Of its posts, sense 1 has {shares}.", name, Bars(panels), rows, note=finding)


def profile_charts(profile: Profile) -> dict[str, Chart]:
    """Of all its posts, and of the groups side by side."""
    drawn = {kind: next(iter(figures(profile, kind)), None) for kind in _KINDS}
    drawn["groups"] = group_figure(profile)
    return {kind: figure.chart for kind, figure in drawn.items() if figure and figure.chart}


def _senses(view: View, name: str, picked_by: str) -> Figure | None:
    if not view["senses"]:
        return None
    rows = [
        {"sense": one["sense"], "share": one["share"], "words": " ".join(one["words"])}
        for one in view["senses"]
    ]
    bars = [(_label(one), one["share"], percent(one["share"])) for one in view["senses"]]
    largest = max(view["senses"], key=lambda sense: sense["share"])
    finding = f"Sense {largest['sense']} is the largest, with {percent(largest['share'])} of posts."
    if len(bars) == 1:
        finding = "Its posts fall into no clear senses, so they are described as one."
    return Figure(finding, name, Bars({"Share of its posts": bars}), rows, picked_by)


def _label(sense: GroupSense) -> str:
    return f"{sense['sense']}. {', '.join(sense['words'][:2])}"


def _emotions(view: View, name: str, picked_by: str) -> Figure | None:
    dots = [
        Dot(
            sentences.emotion(one),
            (one["log_odds"], one["low"], one["high"]),
            hollow=not sentences.is_clear(one),
        )
        for one in view["leanings"]
    ]
    if not dots:
        return None
    chart = Dots(dots, "Log odds ratio, against other posts", "Clear", "May be chance", reach=0)
    rows = [dict(one) for one in view["leanings"]]
    return Figure(sentences.on_leanings(view), name, chart, rows, picked_by)


def _habits(view: View, name: str, picked_by: str) -> Figure | None:
    shares = {
        "Where it stands": sentences.places(view),
        "Other emoji in the post": [(one["emoji"], one["share"]) for one in view["company"][:6]],
    }
    panels = {
        title: [(label, share, percent(share)) for label, share in bars]
        for title, bars in shares.items()
        if bars
    }
    rows = [{"measure": t, "value": v, "share": s} for t, bars in shares.items() for v, s in bars]
    finding = f"{sentences.on_habits(view)} {sentences.on_company(view)}"
    return Figure(finding, name, Bars(panels), rows, picked_by) if panels else None


def _time(view: View, name: str, picked_by: str) -> Figure | None:
    if len(periods := view["over_time"]) < 2:
        return None
    shares = [(p["post_share"], p["post_share_low"], p["post_share_high"]) for p in periods]
    places = calendar_places(period["period"] for period in periods)
    chart = Lines(
        {"Share of posts that have it": [Curve([places[p["period"]] for p in periods], shares)]},
        {place: period for period, place in places.items()},
        "",
        number=sentences.share_of_posts,
        reach=0,
    )
    finding = sentences.on_time(view) or "There are too few posts to test for a trend."
    return Figure(finding, name, chart, [dict(period) for period in periods], picked_by)


class _Kind(NamedTuple):
    title: str
    draw: Callable[[View, str, str], Figure | None]
    how_to_read: str


_KINDS = {
    "senses": _Kind(
        "Senses",
        _senses,
        "A sense is a cluster of similar posts, named by its key words. Stability runs from 0 to "
        "1, and says how much of the cluster is found again when authors are resampled. Below "
        f"{LEAST_STABILITY}, do not rely on it.",
    ),
    "emotions": _Kind(
        "Emotions",
        _emotions,
        "Each dot compares posts that have the emoji with other posts, on whether they hold a word "
        "of that emotion. Right of 0, the emoji's posts do so more often. Lines are 95% intervals.",
    ),
    "habits": _Kind("Position and company", _habits, "Each bar is a share of the emoji's posts."),
    "time": _Kind("Over time", _time, "The band round the line is its 95% interval."),
}
