"""What emoji mean: Figures 3 to 6 of Guntuku et al. (2019), with intervals and ceilings."""

from collections import defaultdict

from emojikit.reports.charts.dots import SideBySide
from emojikit.reports.comparison.tables import (
    Comparison,
    Pair,
    against_ceiling,
    agreements,
    comparable,
    dot,
    measured,
    most_and_least,
    pair_label,
    spelt_out,
)
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.wording import decimal

_MOST_AXES = 60


def meaning_sections(comparison: Comparison) -> list[Section]:
    return [
        Section(
            "similarity",
            "Figure 3 · Which emoji are alike",
            [_similarity(comparison)],
            "In each corpus, two emoji are alike if they keep the same company of words. The dot "
            "shows how far two corpora agree on that, over all pairs of emoji. No dictionary is "
            "involved.",
        ),
        Section(
            "categories",
            "Figure 4 · What emoji are associated with",
            comparison.for_each_pair(_categories),
            "Each side ranks all emoji by their closeness to a category's words, and the dot shows "
            "how far the two rankings agree. A low dot beside a low ceiling is noise, not culture. "
            "A star marks a category that differs by the same test as single emoji do.",
        ),
        Section(
            "profiles",
            "Figure 5 · Meaning by kind of emoji",
            comparison.for_each_pair(_meaning_by_kind),
            "For each emoji, both sides rank the categories by closeness to it. The dot is the "
            "mean agreement of those rankings over a kind. The emoji at either end are "
            "descriptions, not test results.",
        ),
        Section(
            "emotions",
            "Figure 6 · Basic emotions",
            _emotions(comparison),
            "As in Figure 4, but along single words for Ekman's six emotions, a noun and an "
            "adjective for each. One word is a noisier yardstick than a category.",
            picker="Show",
        ),
    ]


def _similarity(comparison: Comparison) -> Figure:
    rows = [row for pair in comparison.pairs for row in comparison.rows("fig3_similarity", pair)]
    if not measured(rows):
        return comparison.too_little()
    plain, pooled = (measured([r for r in rows if r["pooled"] == flag]) for flag in (False, True))
    means = [row for row in comparison.table("pair_means") if row["measure"] == "similarity"]
    blocks = {"Pairs of corpora": plain, "Means of pairs": measured(means), "Groups": pooled}
    dots = [
        dot(row, pair_label(row), heading=heading if means or pooled else "")
        for heading, block in blocks.items()
        for row in block
    ]
    best, *others = comparable(plain or pooled)
    finding = f"On which emoji are alike, {pair_label(best)} agree at {against_ceiling(best)}."
    if others:
        finding = (
            f"On which emoji are alike, {pair_label(best)} agree most "
            f"({decimal(best['agreement'])}), and {pair_label(others[-1])} least "
            f"({decimal(others[-1]['agreement'])})."
        )
    note = "Pooling averages out noise, so a pooled value cannot be set against the others."
    chart = agreements(dots, "Pearson correlation of similarities")
    return Figure(
        finding, "fig3_similarity", chart, plain + means + pooled, note=note * bool(pooled)
    )


def _categories(comparison: Comparison, pair: Pair) -> Figure:
    if not (ranked := measured(comparison.rows("fig4_categories", pair))):
        return comparison.too_little(pair)
    closest = defaultdict(list)
    for row in comparison.table("fig4_top_emoji"):
        if row["kind"] == "category":
            closest[row["axis"], row["corpus"]].append(row["emoji"])
    rows = [
        row | {f"closest_{side}": closest[row["category"], row[side]] for side in "ab"}
        for row in ranked
    ]
    shown, note = _both_ends(rows)
    dots = [
        dot(
            row,
            spelt_out(row["category"]) + " *" * bool(row["differs"]),
            ["".join(row[f"closest_{side}"]) for side in "ab"],
        )
        for row in shown
    ]
    titles = [f"Top in {pair.a}", f"Top in {pair.b}"]
    chart = agreements(dots, "Spearman correlation across emoji", titles)
    finding = f"Of the categories, {pair.label} {most_and_least(rows, 'category')}."
    return Figure(finding, pair.file_name("fig4_categories"), chart, rows, pair.label, note)


def _meaning_by_kind(comparison: Comparison, pair: Pair) -> Figure:
    if not (rows := measured(comparison.rows("fig5_unicode_groups", pair))):
        return comparison.too_little(pair)

    def ends(row: Row) -> list[str]:
        half = row["n_emoji"] // 2  # so that no emoji of a small kind is at both ends
        return ["".join(row["top"][:half]), "".join(row["bottom"][:half])]

    dots = [dot(row, f"{row['group']} ({row['n_emoji']})", ends(row)) for row in rows]
    chart = agreements(dots, "Mean correlation across categories", ["Most alike", "Least alike"])
    # A kind with too few emoji for an interval should not make the headline.
    steady = [row for row in rows if row["low"] is not None] or rows
    among = "Of the kinds with an interval" if steady != rows else "On what single emoji mean"
    finding = f"{among}, {pair.label} {most_and_least(steady, 'group')}."
    note = "The number of emoji is in brackets. A kind with few has no interval."
    return Figure(finding, pair.file_name("fig5_meaning"), chart, rows, pair.label, note)


def _emotions(comparison: Comparison) -> list[Figure]:
    """With groups, the paper's means within and across them; else each pair."""
    figures = []
    for kind, view in ("word", "Emotions, by group"), ("category", "Categories, by group"):
        means = measured([row for row in comparison.table("fig6_means") if row["kind"] == kind])
        if any(row["scope"] == "cross" for row in means):
            figures.append(_within_and_across(means, kind, view))
    return figures or comparison.for_each_pair(_emotion_words)


def _within_and_across(rows: list[Row], kind: str, view: str) -> Figure:
    across = comparable([row for row in rows if row["scope"] == "cross"])
    lead = [row for row in across if pair_label(row) == pair_label(across[0])]
    shown, note = _both_ends(lead)
    by_scope = sorted(rows, key=lambda row: (row["scope"] == "cross", row["a"], row["b"]))
    dots = [
        dot(row, pair_label(row), heading=spelt_out(leader["axis"]))
        for leader in shown
        for row in by_scope
        if row["axis"] == leader["axis"]
    ]
    chart = SideBySide(agreements(dots, "Spearman correlation across emoji, mean of pairs"))
    finding = f"{pair_label(lead[0])}, corpora {most_and_least(lead, 'axis', kind == 'word')}."
    return Figure(finding, f"fig6_{kind}_means", chart, rows, view, note)


def _emotion_words(comparison: Comparison, pair: Pair) -> Figure:
    if not (rows := measured(comparison.rows("fig6_axes", pair, kind="word"))):
        finding = "Too little data: the corpora share too few emoji, or none of the emotion words."
        return Figure(finding, view=pair.label)
    chart = agreements([dot(row, row["axis"]) for row in rows], "Spearman correlation across emoji")
    finding = f"Of the emotion words, {pair.label} {most_and_least(rows, 'axis', quoted=True)}."
    return Figure(finding, pair.file_name("fig6_emotions"), chart, rows, pair.label)


def _both_ends(rows: list[Row]) -> tuple[list[Row], str]:
    """A dictionary may have hundreds of categories."""
    if len(rows) <= _MOST_AXES:
        return rows, ""
    half = _MOST_AXES // 2
    note = f"These are the {half} highest and the {half} lowest of {len(rows)}. The CSV has all."
    return rows[:half] + rows[-half:], note
