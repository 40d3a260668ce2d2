"""The labels that go together, within a post and across passages."""

from emojikit.corpus.forum_tables import paragraph_correlations, tag_pairs
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.notes import NOWHERE
from emojikit.reports.forum.tallies import FEWEST_POSTS
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.wording import counted, decimal, interval, quoted
from emojikit.statistics.proportions import (
    chance_of_correlation,
    correlation_interval,
    is_beyond_chance,
)

_MOST_PAIRS = 8


def pair_sections(evidence: Evidence, unit: str) -> list[Section]:
    sections = [
        Section(
            f"{evidence.id}-by-post",
            "Labels that share a post",
            [_together_in_posts(evidence)],
            "Lift is how many times more often two labels share a post than if they were "
            "independent. It is often under 1, because most posts have a single label.",
        ),
        Section(
            f"{evidence.id}-by-passage",
            f"Labels that share a {unit}",
            [_together_in_passages(evidence, unit)],
            f"A busy {unit} has more of every label, so each count is first set against what the "
            f"{unit}'s size would lead one to expect.",
        ),
    ]
    # With a label or two, it is no news that there are no pairs of them to show.
    return [each for each in sections if each.figures[0].chart or len(evidence.labels) > 2]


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
    rows = [row for row in rows if row["r"] is not None]
    for row in rows:
        row["low"], row["high"] = correlation_interval(row["r"], row["n_paragraphs"])
    if len(evidence.labels) < 3 or not rows:  # with two labels, one is just the other's absence
        return Figure(
            f"Too little to correlate: it takes three labels, and three {unit}s with "
            f"{FEWEST_POSTS} labelled posts each."
        )
    dots = [Dot(_both(row), (row["r"], row["low"], row["high"])) for row in rows[:_MOST_PAIRS]]
    chart = Dots(dots, f"Correlation across {unit}s", "Correlation")
    best = rows[0]
    finding = (
        f"{_both(best)} gather in the same {unit}s most, with a correlation of "
        f"{decimal(best['r'])}{interval(best['low'], best['high'])}."
    )
    if not is_beyond_chance(chance_of_correlation(best["r"], best["n_paragraphs"]), len(rows)):
        finding = f"No two labels gather in the same {unit}s more than chance could explain."
    note = (
        f"These are the highest {len(dots)} of {counted(len(rows), 'pair')}, over "
        f"{counted(best['n_paragraphs'], unit)}. Among many pairs, some are high by chance."
    )
    return Figure(finding, f"{evidence.id}_pairs_by_passage", chart, rows, note=note)


def _both(row: Row) -> str:
    return f"{quoted(row['tag_a'])} and {quoted(row['tag_b'])}"
