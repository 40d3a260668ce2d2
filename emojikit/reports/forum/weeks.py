"""Each label's share of the posts, week by week."""

from collections.abc import Mapping
from datetime import date, timedelta

from emojikit.corpus.forum_tables import FEWEST_POSTS
from emojikit.forum.views import View
from emojikit.reports.charts.dots import NOTHING
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.forum.names import having
from emojikit.reports.forum.tables import week_rows
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, day, percent, quoted
from emojikit.statistics.proportions import share_with_interval


def weeks_sections(view: View, colours: Mapping[str, str]) -> list[Section]:
    """None, where the posts have no dates or no labels."""
    if not (view.weeks.tallies and view.labels):
        return []
    how_to_read = "The line is a share of that week's posts, and the band is its 95% interval."
    how_to_read += " All panels have the same scale." * (len(view.labels) > 1)
    return [Section(f"{view.id}-weeks", "Week by week", [_figure(view, colours)], how_to_read)]


def _figure(view: View, colours: Mapping[str, str]) -> Figure:
    if len(busy := view.weeks.busy) < 2:
        return Figure(f"There is no trend yet: it takes two weeks with {FEWEST_POSTS} posts each.")
    first, last = min(busy), max(busy)
    # An empty week after each gap is enough to break the line.
    weeks = sorted({*busy, *(week + timedelta(7) for week in busy if week != last)})

    def curve(label: str) -> Curve:
        estimates = [
            share_with_interval(busy[w].labels[label], busy[w].posts) if w in busy else NOTHING
            for w in weeks
        ]
        return Curve([week.toordinal() for week in weeks], estimates)

    is_long = (last - first).days > 330
    ticks = {
        float(number): f"{when:%b %Y}" if is_long else f"{when.day} {when:%b}"
        for number in range(first.toordinal(), last.toordinal() + 1, 7)
        for when in [date.fromordinal(number)]
    }
    panels = {label: [curve(label)] for label in view.leading_labels}
    chart = Lines(panels, ticks, "", axis="Week beginning", number=percent, colours=colours)
    notes = [
        f"Weeks with fewer than {FEWEST_POSTS} posts, or in which nobody used labels, are left "
        "out." * (len(busy) < len(view.weeks.tallies)),
        f"{counted(view.weeks.undated, 'post')} had no date." * bool(view.weeks.undated),
    ]
    note = " ".join(notes).strip()
    return Figure(_finding(view), f"{view.id}_weeks", chart, week_rows(view), note=note)


def _finding(view: View) -> str:
    label, weeks = view.labels[0], view.weeks
    shares = {week: percent(t.labels[label] / t.posts) for week, t in weeks.busy.items()}
    last, usual = max(shares), percent(weeks.usual)
    latest = f"In the week of {day(last)} it was {shares[last]}."
    if weeks.peak is None:
        overall = f"{usual} of these weeks' posts {having(view, [label])}"
        return f"{overall}, and no week clearly stands out. {latest}"
    return (
        f"{quoted(label)} stood out in the week of {day(weeks.peak)}, at {shares[weeks.peak]} of "
        f"posts against {usual} in all. {latest * (weeks.peak != last)}"
    )
