"""What emoji are associated with: Figures 3 to 6 of Guntuku et al. (2019), with their ceilings."""

from collections import defaultdict
from dataclasses import replace

from emojikit.cultures.agreement import tables
from emojikit.cultures.projection.files import AxisKind
from emojikit.reports.charts.dots import SideBySide
from emojikit.reports.comparison import agreements
from emojikit.reports.comparison.agreements import (
    dot,
    findings,
    measured,
    ranked_figure,
    scope_label,
    spelt_out,
)
from emojikit.reports.comparison.contents import (
    ComparisonContents,
    ReportedPair,
    how_many_differ,
    most_of_all,
    pair_label,
)
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, decimal

_ACROSS_EMOJI = "Spearman correlation across emoji"


def association_sections(comparison: ComparisonContents) -> list[Section]:
    sections = [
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
            "how far the two rankings agree. A low dot beside a low ceiling is noise, not culture.",
        ),
        Section(
            "profiles",
            "Figure 5 · Associations by kind of emoji",
            comparison.for_each_pair(_by_kind),
            "For each emoji, both sides rank the categories by closeness to it. The dot is the "
            "mean agreement of those rankings over a kind, whose number of emoji is in brackets. "
            "A kind with too few emoji is left out. The emoji at either end are descriptions, not "
            "test results.",
        ),
        Section(
            "emotions",
            "Figure 6 · Basic emotions",
            comparison.for_each_pair(_emotion_words),
            "As in Figure 4, but along single words for Ekman's six emotions, a noun and an "
            "adjective for each. One word is a noisier yardstick than a category.",
        ),
    ]
    both = (
        _by_group(comparison, "word", "Emotions"),
        _by_group(comparison, "category", "Categories"),
    )
    if figures := [figure for figure in both if figure]:
        title = "Figure 6 · Within and across groups"
        sections.append(Section("by-group", title, figures, picker="Show"))
    return sections


def _similarity(comparison: ComparisonContents) -> Figure:
    rows = [row for pair in comparison.pairs for row in comparison.rows(tables.SIMILARITY, pair)]
    means = measured(
        [r for r in comparison.table(tables.PAIR_MEANS) if r["measure"] == "similarity"]
    )
    sure = findings(comparison, "similarity", rows)
    sentences = {
        pair_label(row): f"On which emoji are alike, {pair_label(row)} agree at "
        f"{agreements.against_ceiling(row)}."
        if row in sure
        else agreements.too_little(comparison, [row], f" of {pair_label(row)}")
        for row in rows
    }
    first = next(iter(sentences.values()))
    if not sure:
        return Figure(first, "fig3_similarity", rows=measured(rows), findings=sentences)
    plain, pooled = (measured([r for r in rows if r["pooled"] == flag]) for flag in (False, True))
    heading, sure_means = (
        "Pairs of corpora" * bool(means or pooled),
        findings(comparison, "similarity", means),
    )
    dots = [
        *(dot(row, pair_label(row), row in sure, heading=heading) for row in plain),
        *(dot(row, scope_label(row), row in sure_means, heading="Means of pairs") for row in means),
        *(dot(row, pair_label(row), row in sure, heading="Groups") for row in pooled),
    ]
    note = "Pooling averages out noise, so a pooled value cannot be set against the others."
    chart = agreements.chart(dots, "Pearson correlation of similarities")
    shown = [*plain, *means, *pooled]
    return Figure(
        first, "fig3_similarity", chart, shown, note=note * bool(pooled), findings=sentences
    )


def _categories(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    rows, closest = comparison.rows(tables.CATEGORIES, pair), defaultdict(list)
    for top in comparison.table(tables.TOP_EMOJI):
        if top["kind"] == "category":
            closest[top["axis"], top["corpus"]].append(top["emoji"])
    figure = ranked_figure(
        comparison,
        pair,
        "categories",
        rows,
        name=lambda row: spelt_out(row["category"]) + " *" * bool(row["differs"]),
        file="fig4_categories",
        subject="Of the categories",
        axis=_ACROSS_EMOJI,
        titles=[f"Top in {pair.a}", f"Top in {pair.b}"],
        notes=lambda row: ["".join(closest[row["category"], side]) for side in (pair.a, pair.b)],
    )
    tested = [row for row in rows if row["q"] is not None]
    differing = sorted(
        (r for r in tested if r["differs"]), key=lambda r: r["share_of_ceiling"] or 0
    )
    finding, stars = figure.finding, "No category could be tested, so none has a star."
    if tested:
        stars = f"A star marks a category that differs in association. {len(tested)} were tested."
        found = how_many_differ(len(differing), len(tested), "categories")
        leaders = most_of_all([spelt_out(row["category"]) for row in differing])
        finding = f"{found} in association between {pair.label}{leaders}."
    notes = figure.note, stars * bool(figure.chart), _missing(comparison, pair, "category")
    with_emoji = [
        {
            **row,
            "closest_a": closest[row["category"], pair.a],
            "closest_b": closest[row["category"], pair.b],
        }
        for row in measured(rows)
    ]
    return replace(figure, finding=finding, rows=with_emoji, note="\n".join(filter(None, notes)))


def _by_kind(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    def ends(row: tables.ProfilesByKindRow) -> list[str]:
        half = row["n_emoji"] // 2  # so that no emoji of a small kind is at both ends
        return ["".join(row["top"][:half]), "".join(row["bottom"][:half])]

    rows = comparison.rows(tables.PROFILES_BY_KIND, pair)
    return ranked_figure(
        comparison,
        pair,
        "categories",
        [row for row in rows if row["n_emoji"] >= comparison.options["min_emoji"]],
        name=lambda row: f"{row['group']} [{row['n_emoji']}]",
        file="fig5_kinds",
        subject="On the associations of single emoji",
        axis="Mean correlation across categories",
        titles=["Most alike", "Least alike"],
        notes=ends,
    )


def _emotion_words(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    rows = [row for row in comparison.rows(tables.AXIS_PAIRS, pair) if row["kind"] == "word"]
    figure = ranked_figure(
        comparison,
        pair,
        "emotions",
        rows,
        name=lambda row: f"“{row['axis']}”",
        file="fig6_emotions",
        subject="On the emotion words",
        axis=_ACROSS_EMOJI,
    )
    note = _missing(comparison, pair, "word")
    if not measured(rows) and (note or not rows):
        figure = replace(figure, finding=f"{pair.label} have none of the emotion words in common.")
    return replace(figure, note=note)


def _missing(comparison: ComparisonContents, pair: ReportedPair, kind: AxisKind) -> str:
    """What a corpus has too few words for, or its dictionary lacks, cannot be compared."""
    rows = [row for row in comparison.table(tables.COVERAGE) if row["kind"] == kind]
    axes, sentences = dict.fromkeys(row["axis"] for row in rows), []
    for corpus in comparison.members(pair.a, pair.b):
        scored = {r["axis"] for r in rows if r["corpus"] == corpus and r["status"] == "scored"}
        if missing := [spelt_out(axis) for axis in axes if axis not in scored]:
            what = counted(
                len(missing), *(("category", "categories") if kind == "category" else ("word",))
            )
            sentences.append(f"Left out, as {corpus} lacks {what}: {', '.join(missing)}.")
    return " ".join(sentences)


def _by_group(comparison: ComparisonContents, kind: AxisKind, view: str) -> Figure | None:
    """The paper's means of the pairs of corpora."""
    rows = measured([row for row in comparison.table(tables.AXIS_MEANS) if row["kind"] == kind])
    sure = findings(comparison, "categories", rows)
    if not (across := [row for row in sure if row["scope"] == "cross"]):
        return None
    lead = [row for row in across if scope_label(row) == scope_label(across[0])]
    shown, note = agreements.both_ends(lead)
    by_scope = sorted(rows, key=lambda row: (row["scope"] == "cross", row["a"], row["b"]))
    dots = [
        dot(row, scope_label(row), row in sure, heading=spelt_out(leader["axis"]))
        for leader in shown
        for row in by_scope
        if row["axis"] == leader["axis"]
    ]
    chart = SideBySide(agreements.chart(dots, f"{_ACROSS_EMOJI}, mean of pairs"))
    ends = [
        f"{decimal(row['agreement'])} on {spelt_out(row['axis'])}" for row in (lead[-1], lead[0])
    ]
    verb = "runs from" if len(lead) > 1 else "is"
    finding = f"{scope_label(lead[0])}, agreement {verb} {' to '.join(dict.fromkeys(ends))}."
    return Figure(finding, f"fig6_{kind}_means", chart, rows, view, note)
