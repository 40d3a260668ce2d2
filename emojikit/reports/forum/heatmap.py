"""The busiest passages by label, as a figure that can be published."""

from emojikit.forum.dashboard import Dashboard
from emojikit.forum.views import View
from emojikit.reports.charts.matrix import Matrix
from emojikit.reports.forum.names import Names
from emojikit.reports.forum.tables import passage_rows
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import percent, quoted


def heatmap_sections(view: View, dashboard: Dashboard, names: Names) -> list[Section]:
    """None, where a table would have too few rows or columns to be worth drawing."""
    labels, unit = view.leading_labels, names.unit
    if len(view.busiest) < 2 or len(labels) < 3:
        return []
    shown = {p: view.busiest[p] for p in dashboard.place_of if p in view.busiest}  # in order
    shares = [[tally.labels[label] / tally.posts for label in labels] for tally in shown.values()]
    chart = Matrix(
        [f"{names.place(passage)} ({tally.posts:,})" for passage, tally in shown.items()],
        labels,
        shares,
        darkest=max(map(max, shares)) or 1,
        column_title=f"% of the {unit}'s posts",
    )
    others = len(view.by_passage) > len(shown) + 1
    note = f"These are the {len(shown)} busiest of {len(view.by_passage):,}." * others
    rows = passage_rows(view, shown)
    section = Section(
        f"{view.id}-table",
        f"Every label, {unit} by {unit}",
        [Figure(_finding(view, names), f"{view.id}_heatmap", chart, rows, note=note)],
        "The number of posts is in brackets. A post can have several labels or none, so a row "
        "need not add up to 100.",
    )
    return [section]


def _finding(view: View, names: Names) -> str:
    if view.excess is None:
        return (
            f"No label is clearly commoner in one of these {names.unit}s than in the whole forum."
        )
    passage, label = view.excess
    here, overall = (t.labels[label] / t.posts for t in (view.by_passage[passage], view.whole))
    return (
        f"{quoted(label)} stands out most in {names.place(passage)}: {percent(here)} of its "
        f"posts, against {percent(overall)} in the whole forum."
    )
