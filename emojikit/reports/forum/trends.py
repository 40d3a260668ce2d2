"""Each label's share of the posts, week by week."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache

from emojikit.reports.charts.dots import NOTHING, Estimate
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.tallies import FEWEST_POSTS, Tally, tally_by
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, day, percent, quoted
from emojikit.statistics.proportions import chance_of, is_beyond_chance, share_with_interval


def weeks_section(evidence: Evidence, colours: Mapping[str, str]) -> Section:
    return Section(
        f"{evidence.id}-weeks",
        "Week by week",
        [_trends(evidence, colours)],
        "Each line is a label's share of that week's posts, and the band is its 95% interval. "
        "All panels have the same scale.",
    )


def _trends(evidence: Evidence, colours: Mapping[str, str]) -> Figure:
    dated = [pair for pair in evidence.labelled if pair[0].created_at]
    tallies = tally_by(lambda note: _monday(str(note.created_at)[:10]), dated, evidence.affect)
    rows = [
        {"week_of": week.isoformat(), "tag": label, **tally.row_for(label)}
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
        if tally.posts >= FEWEST_POSTS and (tally.labelled or tally.posts * labelled < 10)
    }
    if len(busy) < 2:
        return Figure(f"There is no trend yet: it takes two weeks with {FEWEST_POSTS} posts each.")
    first, last = min(busy), max(busy)
    # An empty week after each gap is enough to break the line.
    weeks = sorted({*busy, *(week + timedelta(7) for week in busy if week != last)})

    def curve(label: str) -> Curve:
        estimates: list[Estimate] = [
            share_with_interval(busy[w].labels[label], busy[w].posts) if w in busy else NOTHING
            for w in weeks
        ]
        return Curve([week.toordinal() for week in weeks], estimates)

    labels = evidence.leading_labels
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
        f"Weeks with fewer than {FEWEST_POSTS} posts, or in which nobody used labels, are left "
        "out." * (len(busy) < len(tallies)),
        f"{counted(undated, 'post')} had no date." * bool(undated),
    ]
    return Figure(finding, f"{evidence.id}_weeks", chart, rows, note=" ".join(notes).strip())


def _peak(label: str, weeks: Mapping[date, Tally]) -> str:
    counts = {week: (tally.labels[label], tally.posts) for week, tally in weeks.items()}
    parts, wholes = map(sum, zip(*counts.values(), strict=True))
    chances = {week: chance_of(*counts[week], parts, wholes) for week in counts}
    peak, last, usual = min(chances, key=chances.__getitem__), max(counts), parts / wholes
    shares = {week: percent(part / whole) for week, (part, whole) in counts.items()}
    latest = f"In the week of {day(last)} it was at {shares[last]}."
    if not is_beyond_chance(chances[peak], len(counts)):
        overall = f"{quoted(label)} is on {percent(usual)} of these weeks' posts"
        return f"{overall}, and no week clearly stands out. {latest}"
    return (
        f"{quoted(label)} stood out in the week of {day(peak)}, at {shares[peak]} of posts against "
        f"{percent(usual)} in all. {latest * (peak != last)}"
    )


@cache
def _monday(iso_day: str) -> date:
    return (given := date.fromisoformat(iso_day)) - timedelta(given.weekday())
