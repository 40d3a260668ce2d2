"""The comparison's page: where the sides differ, how far they agree, and on what data."""

from collections.abc import Sequence

from emojikit.cultures.references import references
from emojikit.cultures.tables import OVERLAP
from emojikit.reports.charts.canvas import Chart
from emojikit.reports.comparison.associations import association_sections
from emojikit.reports.comparison.balance import balance_sections
from emojikit.reports.comparison.contents import PROJECTED_CORPORA, ComparisonContents
from emojikit.reports.comparison.differences import (
    difference_sections,
    how_many_differ_across,
    how_many_differ_in,
)
from emojikit.reports.comparison.lookup import lookup_data
from emojikit.reports.comparison.methods import methods_paragraph
from emojikit.reports.comparison.overview import agreement_headline, loose_groups, overview_sections
from emojikit.reports.comparison.sizes import data_section, learning_curve_sections
from emojikit.reports.comparison.use import shares_sections, use_sections
from emojikit.reports.page import Page, Section
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.wording import counted, listed

_CONTENTS = {
    "differ": "Meaning",
    "detectable": "What could be found",
    "lookup": "Look one up",
    "used-more": "Use",
    "balance": "Balance",
    "overview": "Agreement",
    "similarity": "Likeness",
    "categories": "Associations",
    "emotions": "Emotions",
    "curve": "Learning curve",
    "data-used": "Data",
    "methods": "Methods",
}


def comparison_page(artifact: Artifact, pairs: Sequence[str] = ()) -> Page:
    comparison = ComparisonContents(artifact, pairs)
    findings, rest = _sections(comparison)
    methods = methods_paragraph(comparison)
    cited = references(methods)
    order = [*(s.id for s in findings), "lookup", *(s.id for s in rest), "methods"]
    projected = [
        row["corpus"] for row in comparison.table(PROJECTED_CORPORA) if comparison.projected
    ]
    parts = {
        "findings": findings,
        "rest": rest,
        "links": [(name, _CONTENTS[name]) for name in order if name in _CONTENTS],
        "methods": methods,
        "references": cited,
        "pairs": (len(comparison.pairs), len(comparison.all_pairs)),
        "has_neighbors": bool(projected),
        "without_authors": listed(name for name in projected if not comparison.knows_authors(name)),
    }
    return Page(
        "comparison",
        f"Emoji compared: {comparison.name}",
        _headline(comparison),
        " ".join(filter(None, _standfirst(comparison))),
        [*findings, *rest],
        parts,
        lookup_data(comparison),
        {"methods.txt": "\n\n".join([methods, *cited]).encode() + b"\n"},
    )


def comparison_charts(artifact: Artifact) -> dict[str, Chart]:
    """The page's charts, undrawn, with the main one first. The first pair's have short names."""
    comparison = ComparisonContents(artifact, ())
    findings, rest = _sections(comparison)
    findings.sort(key=lambda section: section.id == "across")
    first_pair = comparison.pairs[0].file_name("")
    charts = {f.name: f.chart for section in findings + rest for f in section.figures if f.chart}
    return {
        short if (short := name.removesuffix(first_pair)) not in charts else name: chart
        for name, chart in charts.items()
    }


def _sections(comparison: ComparisonContents) -> tuple[list[Section], list[Section]]:
    """Those before the search box, and those after it."""
    findings = difference_sections(comparison)
    rest = use_sections(comparison) + balance_sections(comparison)
    if comparison.projected:
        if comparison.method:
            rest += overview_sections(comparison)
        else:
            findings = overview_sections(comparison) + findings
        rest += shares_sections(comparison) + association_sections(comparison)
        rest += learning_curve_sections(comparison)
    return findings, [*rest, data_section(comparison)]


def _headline(comparison: ComparisonContents) -> str:
    first = comparison.pairs[0]
    # In format 1 nearly every emoji differs between languages, which is no news.
    is_news = comparison.method or (first.summary["same_language"] and not comparison.groups)
    if is_news and first.summary["tested"]:
        is_chosen = len(comparison.pairs) < len(comparison.all_pairs) and first.number > 1
        return (not is_chosen and how_many_differ_across(comparison)) or how_many_differ_in(first)
    if headline := agreement_headline(comparison):
        return headline
    names = [*comparison.groups] if len(comparison.groups) > 1 else comparison.corpora
    named = listed(names) if len(names) <= 5 else f"the {len(names)} groups"
    if not comparison.method:
        return f"Too little data to tell how far {named} agree on what emoji are associated with"
    if not any(pair.summary["same_language"] for pair in comparison.pairs):
        return f"{named} are compared on their use of emoji, but not yet on meaning"
    return f"Too little data to tell whether emoji differ in meaning between {named}"


def _standfirst(comparison: ComparisonContents) -> list[str]:
    posts = [row["posts"] for row in comparison.summary["corpora"]]
    grouped = comparison.members(*comparison.groups)
    names = [f"{name} ({', '.join(members)})" for name, members in comparison.groups.items()]
    names += [corpus for corpus in comparison.corpora if corpus not in grouped]
    source = counted(sum(posts), "post") if all(posts) else "Files"
    sentences = [f"{source} from {listed(names) if len(names) <= 12 else f'{len(names)} groups'}."]
    if (method := comparison.method) and method["test"]:
        held = listed(dict.fromkeys(["topics", *method["adjusted_for"]]))
        sentences.append(
            f"An emoji differs in meaning if the groups choose it for different things to say, "
            f"with {held} held equal."
        )
        warnings = [row["warning"] for row in comparison.table(OVERLAP) if row["warning"]]
        if len(warnings) > 1:
            warnings = [f"In {len(warnings)} pairs, the topics or the periods hardly overlap."]
        sentences += warnings
    if summary := comparison.projected:
        shared, sampled = summary["n_emoji"]["shared"], summary["n_emoji"]["sampled"]
        samples = "without samples of equal size, so no agreement has a noise ceiling"
        if size := summary["sample_tokens"]:
            samples = f"in equal samples of {size:,} tokens"
            samples += f", in which {sampled:,} are common enough" * (sampled < shared)
        sentences += [
            f"Word vectors are compared on the {shared:,} emoji that they share, {samples}.",
            loose_groups(comparison),
        ]
    return [
        *sentences,
        "A difference may come from language, platform or period as well as culture.",
    ]
