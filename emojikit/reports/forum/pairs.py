"""The labels that go together, within a post and across passages."""

from emojikit.corpus.forum_tables import FEWEST_POSTS, TagCorrelation, TagPair
from emojikit.forum.views import View
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, decimal, interval, quoted
from emojikit.statistics.proportions import correlation_interval

_MOST_PAIRS = 8


def pair_sections(view: View, unit: str) -> list[Section]:
    sections = [
        Section(
            f"{view.id}-by-post",
            "Labels that share a post",
            [_together_in_posts(view)],
            "Lift is how many times more often two labels share a post than if they were "
            "independent. It is often under 1, because most posts have a single label.",
        ),
        Section(
            f"{view.id}-by-passage",
            f"Labels that share a {unit}",
            [_together_in_passages(view, unit)],
            f"A busy {unit} has more of every label, so each count is first set against what the "
            f"{unit}'s size would lead one to expect.",
        ),
    ]
    # With a label or two, it is no news that there are no pairs of them to show.
    return [each for each in sections if each.figures[0].chart or len(view.labels) > 2]


def _together_in_posts(view: View) -> Figure:
    if not (rows := view.pairs):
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
    return Figure(finding, f"{view.id}_pairs_by_post", chart, rows)


def _together_in_passages(view: View, unit: str) -> Figure:
    if not (pairs := view.correlations):
        return Figure(
            f"Too little to correlate: it takes three labels, and three {unit}s with "
            f"{FEWEST_POSTS} labelled posts each."
        )
    spans = [correlation_interval(row["r"] or 0, row["n_paragraphs"]) for row in pairs]
    rows = [
        {**row, "low": low, "high": high} for row, (low, high) in zip(pairs, spans, strict=True)
    ]
    dots = [
        Dot(_both(row), (row["r"], *span))
        for row, span in zip(pairs[:_MOST_PAIRS], spans, strict=False)
    ]
    chart = Dots(dots, f"Correlation across {unit}s", "Correlation")
    best = pairs[0]
    finding = (
        f"{_both(best)} gather in the same {unit}s most, with a correlation of "
        f"{decimal(best['r'])}{interval(*spans[0])}."
    )
    if not view.is_correlated:
        finding = f"No two labels gather in the same {unit}s more than chance could explain."
    note = (
        f"These are the highest {len(dots)} of {counted(len(rows), 'pair')}, over "
        f"{counted(best['n_paragraphs'], unit)}. Among many pairs, some are high by chance."
    )
    return Figure(finding, f"{view.id}_pairs_by_passage", chart, rows, note=note)


def _both(row: TagPair | TagCorrelation) -> str:
    return f"{quoted(row['tag_a'])} and {quoted(row['tag_b'])}"
