"""The comparison's page: how far the sides agree, where they differ, and on what data."""

from collections.abc import Sequence

from emojikit.reports.comparison.differences import how_many_differ, most_different, telling_first
from emojikit.reports.comparison.lookup import lookup_data
from emojikit.reports.comparison.meaning import meaning_sections
from emojikit.reports.comparison.methods import methods_paragraph
from emojikit.reports.comparison.sizes import funnel, learning_curve
from emojikit.reports.comparison.tables import (
    MEASURES,
    Comparison,
    against_ceiling,
    agreements,
    comparable,
    dot,
    pair_label,
)
from emojikit.reports.comparison.use import use_sections
from emojikit.reports.page import Figure, Page, Row, Section
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.wording import counted, decimal, listed, percent


def comparison_page(artifact: Artifact, pairs: Sequence[str] = ()) -> Page:
    comparison = Comparison(artifact, pairs)
    sections = [
        Section(
            "overview",
            "How far they agree",
            [_overview(comparison)],
            "Agreement is a correlation: 1 is perfect and 0 is none. Even two samples of one "
            "corpus disagree a little, and the noise ceiling shows how much. A dot near its "
            "ceiling means no difference beyond noise; the gap between the two is the difference.",
        ),
        Section(
            "differ",
            "The emoji that differ most",
            [most_different(comparison, pair) for pair in telling_first(comparison.pairs)],
            "Divergence is how much better an emoji agrees with itself within each side than "
            "across them. A filled dot passed the test, at a false discovery rate of "
            f"{100 * comparison.options['fdr']:g}%. A large divergence can fail it, where the "
            "emoji varies much from sample to sample. The null hypothesis: "
            f"{_uncapitalised(comparison.summary['null_hypothesis'])}",
        ),
        *use_sections(comparison),
        *meaning_sections(comparison),
        Section(
            "curve",
            "Would more data change it?",
            [learning_curve(comparison, measure) for measure in ("categories", "similarity")],
            "Agreement and its ceiling tend to rise as samples grow and noise falls. Where the gap "
            "between them stays, the difference is real. While the ceiling still climbs, more text "
            "would sharpen every figure.",
            picker="Measure",
        ),
        Section("data-used", "The data", [funnel(comparison)]),
    ]
    methods = methods_paragraph(comparison)
    parts = {"corpora": comparison.summary["corpora"], "methods": methods}
    headline, standfirst = _headline(comparison), _standfirst(comparison)
    title = f"Emoji compared: {artifact.name}"
    data, attachments = lookup_data(comparison), {"methods.txt": f"{methods}\n".encode()}
    return Page("comparison", title, headline, standfirst, sections, parts, data, attachments)


def _headline(comparison: Comparison) -> str:
    """Within a language, single emoji are the news. Between languages nearly all of them differ."""
    plain = [pair.summary for pair in comparison.all_pairs if not pair.summary["pooled"]]
    tested = [pair for pair in plain if not pair["untested_because"]]
    if not tested:
        if not comparison.options["equal_sizes"] and (rows := _leading_rows(comparison)):
            agreement = decimal(rows[0]["agreement"])
            return f"On what emoji are associated with, {_sides(rows[0])} agree at {agreement}"
        return (
            f"Too little data to tell whether emoji differ in meaning between {_named(comparison)}"
        )
    if rows := _shares_of_ceiling(comparison):
        low, high = (pick(row["share_of_ceiling"] for row in rows) for pick in (min, max))
        share = " to ".join(dict.fromkeys([percent(low), percent(high)]))
        sides = _sides(rows[0]) if len(rows) == 1 else _named(comparison)
        return (
            f"On what emoji mean, {sides} agree {share} as well as each corpus agrees with itself"
        )
    most = max(tested, key=lambda pair: pair["differing"])
    if not most["differing"]:
        among = _named(comparison) if tested == plain else "the corpora that could be tested"
        return f"No emoji was found to differ in meaning between {among}"
    return how_many_differ(most)


def _shares_of_ceiling(comparison: Comparison) -> list[Row]:
    """The rows behind the headline, where it is about groups or languages."""
    if not comparison.groups and all(p.summary["same_language"] for p in comparison.all_pairs):
        return []
    return [row for row in _leading_rows(comparison) if row["share_of_ceiling"] is not None]


def _leading_rows(comparison: Comparison) -> list[Row]:
    """Agreement on the categories: across groups, or else between pairs of corpora."""
    across = [row for row in comparison.table("pair_means") if row["scope"] == "cross"]
    rows = across or [row for row in comparison.table("pairs") if not row["pooled"]]
    return comparable([row for row in rows if row["measure"] == "categories"])


def _sides(row: Row) -> str:
    return f"{row['a']} and {row['b']}"


def _named(comparison: Comparison) -> str:
    names = [*comparison.groups] if len(comparison.groups) > 1 else comparison.corpora
    return listed(names) if len(names) <= 5 else f"the {len(names)} corpora"


def _standfirst(comparison: Comparison) -> str:
    summary, posts = comparison.summary, [row["posts"] for row in comparison.summary["corpora"]]
    groups = [f"{name} ({', '.join(members)})" for name, members in comparison.groups.items()]
    grouped = {corpus for members in comparison.groups.values() for corpus in members}
    names = groups + [corpus for corpus in comparison.corpora if corpus not in grouped]
    source = counted(sum(posts), "post") if all(posts) else "Word vectors"
    samples = "There are no samples of equal size, so no value has a noise ceiling."
    if size := summary["sample_tokens"]:
        samples = f"Agreement is measured on equal samples of {size:,} tokens."
        if small := [row["corpus"] for row in summary["corpora"] if not row["highest_rung"]]:
            samples += f" There are no such samples of {listed(small, 'or')}."
        if (sampled := summary["n_emoji"]["sampled"]) < summary["n_emoji"]["shared"]:
            samples += f" Only {sampled:,} of the emoji are common enough in those."
    shared = counted(summary["n_emoji"]["shared"], "emoji", "emoji")
    return (
        f"{source} from {listed(names)}, compared on the {shared} that they have in common. "
        f"{samples} {_loose_groups(comparison)} A difference may come from language, platform or "
        "topic as well as from culture."
    )


def _loose_groups(comparison: Comparison) -> str:
    """A difference between groups means little if a group's own corpora differ as much."""
    gaps = [row for row in comparison.table("group_gaps") if row["measure"] == "categories"]
    loose = dict.fromkeys(row["a"] for row in gaps if row["low"] is not None and row["low"] <= 0)
    warning = f"The corpora within {listed(loose)} do not clearly agree better than across groups."
    return warning if loose else ""


def _overview(comparison: Comparison) -> Figure:
    is_grouped = len(comparison.corpora) > 3 and len(comparison.groups) > 1
    means = comparison.table("pair_means") if is_grouped else []
    shown = [pair for pair in comparison.pairs if not pair.summary["pooled"]] or comparison.pairs
    rows = means or [row for pair in shown for row in comparison.rows("pairs", pair)]
    if not (known := [row for row in rows if row["agreement"] is not None]):
        return comparison.too_little()
    alone = len({pair_label(row) for row in known}) == 1
    dots = [
        dot(row, words if alone else pair_label(row), heading="" if alone else words)
        for measure, words in MEASURES.items()
        for row in known
        if row["measure"] == measure
    ]
    ranked = comparable([row for row in known if row["measure"] == "categories"] or known[:1])
    topic, lowest = _uncapitalised(MEASURES[ranked[0]["measure"]]), ranked[-1]
    topic = topic.replace("they", "emoji").replace("each", "each emoji")
    finding = f"On {topic}, {_sides(lowest)} agree at {against_ceiling(lowest)}."
    if len(ranked) > 1:
        finding = (
            f"On {topic}, agreement runs from {decimal(lowest['agreement'])} {_where(lowest)} to "
            f"{decimal(ranked[0]['agreement'])} {_where(ranked[0])}."
        )
    note = "Each line is a mean over pairs of corpora." * bool(means)
    if _shares_of_ceiling(comparison):
        note += (
            " The headline is agreement on what emoji are associated with, as a share of its "
            "ceiling, for pairs of corpora and not for pooled groups."
        )
    if len(comparison.pairs) < len(comparison.all_pairs):
        note += (
            f" This page draws {len(comparison.pairs)} of the {len(comparison.all_pairs)} pairs; "
            "emojikit report --pair A,B draws any other."
        )
    return Figure(finding, "agreement", agreements(dots, "Correlation"), known, note=note.strip())


def _where(row: Row) -> str:
    return _uncapitalised(pair_label(row)) if "scope" in row else f"between {pair_label(row)}"


def _uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]
