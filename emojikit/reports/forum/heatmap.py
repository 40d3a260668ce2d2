"""The busiest passages by label, as a figure that can be published."""

from collections.abc import Sequence

from emojikit.reports.charts.matrix import Matrix
from emojikit.reports.forum.course import Course
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.notes import NOWHERE
from emojikit.reports.forum.places import Place
from emojikit.reports.forum.tallies import FEWEST_POSTS
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.wording import percent, quoted
from emojikit.statistics.proportions import chance_of, is_beyond_chance

_MOST_ROWS = 25


def heatmap_sections(course: Course, evidence: Evidence) -> list[Section]:
    """None, where a table would have too few rows or columns to be worth drawing."""
    tallies, labels, unit = evidence.by_passage, evidence.leading_labels, course.unit
    places = [p for p in course.places if p.passage in tallies and p.passage != NOWHERE]
    if len(places) < 2 or len(labels) < 3:
        return []
    busiest = {*sorted(places, key=lambda place: -tallies[place.passage].posts)[:_MOST_ROWS]}
    shown = {place: tallies[place.passage] for place in places if place in busiest}
    shares = [[tally.labels[label] / tally.posts for label in labels] for tally in shown.values()]
    chart = Matrix(
        [f"{course.title(place)} ({tally.posts:,})" for place, tally in shown.items()],
        labels,
        shares,
        darkest=max(map(max, shares)) or 1,
        column_title=f"% of the {unit}'s posts",
    )
    note = f"These are the {len(shown)} busiest of {len(places):,}." * (len(shown) < len(places))
    finding, rows = _finding(course, evidence, [*shown]), heatmap_rows(evidence, [*shown])
    section = Section(
        f"{evidence.id}-table",
        f"Every label, {unit} by {unit}",
        [Figure(finding, f"{evidence.id}_heatmap", chart, rows, note=note)],
        "The number of posts is in brackets. A post can have several labels or none, so a row "
        "need not add up to 100.",
    )
    return [section]


def heatmap_rows(evidence: Evidence, places: Sequence[Place]) -> list[Row]:
    return [
        {"document": place.passage[0], "paragraph": place.passage[1], "tag": label}
        | tally.row_for(label)
        for place in places
        if (tally := evidence.by_passage.get(place.passage))
        for label in evidence.labels
        if tally.labels[label]
    ]


def _finding(course: Course, evidence: Evidence, places: Sequence[Place]) -> str:
    labels, posts = evidence.leading_labels, len(evidence.labelled)
    chances = {
        (place, label): chance_of(tally.labels[label], tally.posts, evidence.labels[label], posts)
        for place in places
        for label in labels
        if (tally := evidence.by_passage[place.passage]).labels[label] >= FEWEST_POSTS
    }
    if not is_beyond_chance(min(chances.values(), default=1), len(places) * len(labels)):
        return (
            f"No label is clearly commoner in one of these {course.unit}s than in the whole forum."
        )
    place, label = min(chances, key=chances.__getitem__)
    share = evidence.by_passage[place.passage].row_for(label)["share"]
    return (
        f"{quoted(label)} stands out most in {course.title(place)}: {percent(share)} of its "
        f"posts, against {percent(evidence.labels[label] / posts)} in the whole forum."
    )
