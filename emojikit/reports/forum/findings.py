"""The dashboard's figures, each from one kind of evidence."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cache

from emojikit.corpus.forum_tables import paragraph_correlations, tag_pairs
from emojikit.corpus.steps import StatsOptions
from emojikit.reports.charts.dots import NOTHING, Dot, Dots, Estimate
from emojikit.reports.charts.matrix import Matrix
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.forum.course import Course, Evidence, Place
from emojikit.reports.forum.notes import NOWHERE
from emojikit.reports.forum.tallies import Tally, tally_by
from emojikit.reports.page import Figure, Row, Section
from emojikit.reports.shares import chance_of, is_beyond_chance, share_with_interval
from emojikit.reports.wording import counted, day, decimal, interval, percent, quoted

_MOST_TAGS, _MOST_PAIRS, _MOST_ROWS = 12, 8, 25
_FEWEST_POSTS = StatsOptions.min_paragraph_posts


def chart_sections(course: Course, evidence: Evidence, colours: Mapping[str, str]) -> list[Section]:
    unit = course.unit

    def section(name: str, title: str, figure: Figure | None, how_to_read: str) -> list[Section]:
        # With a label or two, it is no news that there are no pairs of them to show.
        if not figure or not (figure.chart or name == "weeks" or len(evidence.labels) > 2):
            return []
        return [
            Section(f"{evidence.id}-{name}", title, [figure], how_to_read if figure.chart else "")
        ]

    return [
        *section(
            "weeks",
            "Week by week",
            _trends(evidence, colours),
            "Each line is a label's share of that week's posts, and the band is its 95% interval. "
            "All panels have the same scale.",
        ),
        *section(
            "table",
            f"Every label, {unit} by {unit}",
            _heatmap(course, evidence),
            "The number of posts is in brackets. A post can have several labels or none, so a row "
            "need not add up to 100.",
        ),
        *section(
            "by-post",
            "Labels that share a post",
            _together_in_posts(evidence),
            "Lift is how many times more often two labels share a post than if they were "
            "independent. It is often under 1, because most posts have a single label.",
        ),
        *section(
            "by-passage",
            f"Labels that share a {unit}",
            _together_in_passages(evidence, unit),
            f"A busy {unit} has more of every label, so each count is first set against what the "
            f"{unit}'s size would lead one to expect.",
        ),
    ]


def _leading_labels(evidence: Evidence) -> list[str]:
    """Those that are watched, then the commonest."""
    return [*dict.fromkeys([*evidence.affect.among(evidence.labels), *evidence.labels])][
        :_MOST_TAGS
    ]


def _trends(evidence: Evidence, colours: Mapping[str, str]) -> Figure:
    dated = [pair for pair in evidence.labelled if pair[0].created_at]
    tallies = tally_by(lambda note: _monday(str(note.created_at)[:10]), dated, evidence.affect)
    rows = [
        {"week_of": week.isoformat(), "tag": label, **_counts(tally, label)}
        for week, tally in sorted(tallies.items())
        for label in evidence.labels
    ]
    if not rows:
        return Figure("There is no trend to show: it takes posts with dates and labels.")
    are_tags = evidence.id == "said" and len(evidence.labels) > 1
    labelled = sum(tally.labelled for tally in tallies.values()) / len(dated) if are_tags else 0
    # A week without a single tag, where many were due, says that nobody was asked to tag.
    busy = {
        week: tally
        for week, tally in sorted(tallies.items())
        if tally.posts >= _FEWEST_POSTS and (tally.labelled or tally.posts * labelled < 10)
    }
    name = f"{evidence.id}_weeks"
    if len(busy) < 2:
        finding = f"There is no trend yet: it takes two weeks with {_FEWEST_POSTS} posts each."
        return Figure(finding, name, rows=rows)
    first, last = min(busy), max(busy)
    # An empty week after each gap is enough to break the line.
    weeks = sorted({*busy, *(week + timedelta(7) for week in busy if week != last)})

    def curve(label: str) -> Curve:
        estimates: list[Estimate] = [
            share_with_interval(busy[w].labels[label], busy[w].posts) if w in busy else NOTHING
            for w in weeks
        ]
        return Curve([week.toordinal() for week in weeks], estimates)

    labels = _leading_labels(evidence)
    is_long = (last - first).days > 330
    ticks = {
        float(number): f"{when:%b %Y}" if is_long else f"{when.day} {when:%b}"
        for number in range(first.toordinal(), last.toordinal() + 1, 7)
        for when in [date.fromordinal(number)]
    }
    panels = {label: [curve(label)] for label in labels}
    chart = Lines(panels, ticks, "", axis="Week beginning", number=percent, colours=colours)
    finding = _peak(labels[0], busy)
    undated = len(evidence.labelled) - len(dated)
    notes = [
        f"Weeks with fewer than {_FEWEST_POSTS} posts, or in which nobody used labels, are left "
        "out." * (len(busy) < len(tallies)),
        f"{counted(undated, 'post')} had no date." * bool(undated),
    ]
    return Figure(finding, name, chart, rows, note=" ".join(notes).strip())


def _peak(label: str, weeks: Mapping[date, Tally]) -> str:
    counts = {week: (tally.labels[label], tally.posts) for week, tally in weeks.items()}
    parts, wholes = map(sum, zip(*counts.values(), strict=True))
    chances = {week: chance_of(*counts[week], parts, wholes) for week in counts}
    peak, last, usual = min(chances, key=chances.__getitem__), max(counts), parts / wholes
    shares = {week: percent(part / whole) for week, (part, whole) in counts.items()}
    latest = f"In the week of {day(last)} it was at {shares[last]}."
    if not is_beyond_chance(chances[peak], len(counts)):
        overall = f"{quoted(label)} is on {percent(usual)} of posts"
        return f"{overall}, and no week clearly stands out. {latest}"
    return (
        f"{quoted(label)} stood out in the week of {day(peak)}, at {shares[peak]} of posts against "
        f"{percent(usual)} in all. {latest * (peak != last)}"
    )


@cache
def _monday(iso_day: str) -> date:
    return (given := date.fromisoformat(iso_day)) - timedelta(given.weekday())


def _together_in_posts(evidence: Evidence) -> Figure:
    if not (rows := tag_pairs(labels for _, labels in evidence.labelled)):
        return Figure("No post has two labels, so none go together within a post.")
    dots = [
        Dot(_both(row), (row["n_both"], None, None), notes=[f"{row['lift']:.2g}×"])
        for row in rows[:_MOST_PAIRS]
    ]
    chart = Dots(
        dots, "Posts with both", note_titles=["Lift"], number=lambda n: f"{n:,.0f}", reach=8
    )
    finding = f"{_both(rows[0])} share the most posts: {rows[0]['n_both']:,}."
    if rows[0]["n_both"] == 1:
        finding = "No two labels share more than one post."
    return Figure(finding, f"{evidence.id}_pairs_by_post", chart, rows)


def _together_in_passages(evidence: Evidence, unit: str) -> Figure:
    tallies = {place: tally for place, tally in evidence.by_passage.items() if place != NOWHERE}
    rows = paragraph_correlations(
        {passage: tally.labels for passage, tally in tallies.items()},
        {passage: tally.labelled for passage, tally in tallies.items()},
    )
    rows = [row | _fisher_interval(row) for row in rows if row["r"] is not None]
    if len(evidence.labels) < 3 or not rows:  # with two labels, one is just the other's absence
        return Figure(
            f"Too little to correlate: it takes three labels, and three {unit}s with "
            f"{_FEWEST_POSTS} labelled posts each."
        )
    dots = [Dot(_both(row), (row["r"], row["low"], row["high"])) for row in rows[:_MOST_PAIRS]]
    chart = Dots(dots, f"Correlation across {unit}s", "Correlation")
    best = rows[0]
    finding = (
        f"{_both(best)} gather in the same {unit}s most, with a correlation of "
        f"{decimal(best['r'])}{interval(best['low'], best['high'])}."
    )
    strength = math.atanh(min(max(best["r"], 0), 0.999)) * math.sqrt(best["n_paragraphs"] - 3)
    if not is_beyond_chance(math.erfc(strength / math.sqrt(2)), len(rows)):
        finding = f"No two labels gather in the same {unit}s more than chance could explain."
    note = (
        f"These are the highest {len(dots)} of {counted(len(rows), 'pair')}, over "
        f"{counted(best['n_paragraphs'], unit)}. Among many pairs, some are high by chance."
    )
    return Figure(finding, f"{evidence.id}_pairs_by_passage", chart, rows, note=note)


def _fisher_interval(row: Row) -> Row:
    if row["n_paragraphs"] <= 3 or abs(row["r"]) >= 1:
        return {"low": None, "high": None}
    middle, reach = math.atanh(row["r"]), 1.96 / math.sqrt(row["n_paragraphs"] - 3)
    return {"low": math.tanh(middle - reach), "high": math.tanh(middle + reach)}


def _both(row: Row) -> str:
    return f"{quoted(row['tag_a'])} and {quoted(row['tag_b'])}"


def heatmap_rows(evidence: Evidence, places: Sequence[Place]) -> list[Row]:
    return [
        {"document": place.passage[0], "paragraph": place.passage[1], "tag": label}
        | _counts(tally, label)
        for place in places
        if (tally := evidence.by_passage.get(place.passage))
        for label in evidence.labels
        if tally.labels[label]
    ]


def _counts(tally: Tally, label: str) -> Row:
    posts = tally.labels[label]
    return {"posts": posts, "of_posts": tally.posts, "share": posts / tally.posts}


def _heatmap(course: Course, evidence: Evidence) -> Figure | None:
    """The busiest passages by tag, as a figure that can be published."""
    tallies, labels = evidence.by_passage, _leading_labels(evidence)
    unit = course.unit
    places = [p for p in course.places if p.passage in tallies and p.passage != NOWHERE]
    busiest = {*sorted(places, key=lambda place: -tallies[place.passage].posts)[:_MOST_ROWS]}
    shown = [place for place in places if place in busiest]
    if len(shown) < 2 or len(labels) < 3:
        return None
    own = [tallies[place.passage] for place in shown]
    shares = [[tally.labels[label] / tally.posts for label in labels] for tally in own]

    usual = {label: evidence.labels[label] / len(evidence.labelled) for label in labels}
    chances = {
        (place, label): chance_of(
            tally.labels[label], tally.posts, evidence.labels[label], len(evidence.labelled)
        )
        for place, tally in zip(shown, own, strict=True)
        for label in labels
        if tally.labels[label] >= _FEWEST_POSTS
    }
    finding = f"No label is clearly commoner in one of these {unit}s than in the whole forum."
    if chances and is_beyond_chance(min(chances.values()), len(shown) * len(labels)):
        place, label = min(chances, key=chances.__getitem__)
        finding = (
            f"{quoted(label)} stands out most in {course.title(place)}: "
            f"{percent(shares[shown.index(place)][labels.index(label)])} of its posts, against "
            f"{percent(usual[label])} in the whole forum."
        )
    chart = Matrix(
        [
            f"{course.title(place)} ({tally.posts:,})"
            for place, tally in zip(shown, own, strict=True)
        ],
        labels,
        shares,
        darkest=max(map(max, shares)) or 1,
        column_title=f"% of the {unit}'s posts",
    )
    note = f"These are the {len(shown)} busiest of {len(places):,}." * (len(shown) < len(places))
    return Figure(
        finding, f"{evidence.id}_heatmap", chart, heatmap_rows(evidence, shown), note=note
    )
