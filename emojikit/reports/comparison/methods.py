"""A methods paragraph, in which every statement comes from what the manifests and tables hold."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from emojikit.cultures.projection.files import corpus_facts
from emojikit.cultures.tables import EMOJI, OVERLAP
from emojikit.reports.comparison.contents import (
    ComparisonContents,
    StepManifest,
    pair_label,
)
from emojikit.reports.comparison.projection_methods import steps_on_projections
from emojikit.reports.comparison.sizes import FILTERS
from emojikit.runtime.wording import counted, day, listed

_PAPER = "Guntuku, Li, Tay and Ungar (2019)"


def methods_paragraph(comparison: ComparisonContents) -> str:
    manifest, projections = comparison.manifest, comparison.manifest["made_from"]
    steps: list[StepManifest] = [
        manifest,
        *projections,
        *(t for p in projections for t in p["made_from"]),
    ]
    libraries = sorted({" ".join(used) for step in steps for used in step["libraries"].items()})
    sentences = [
        f"We compared emoji use with emojikit {manifest['emojikit']} ({', '.join(libraries)}).",
        *_corpora(comparison),
        *_filtering(comparison),
        *(comparison.method["steps"] if comparison.method else ()),
    ]
    if comparison.method:
        sentences.append(f"None of these steps on the posts is part of the method of {_PAPER}.")
    if summary := comparison.projected:
        sentences.append(f"Word vectors were compared following {_PAPER}.")
        sentences += steps_on_projections(comparison, summary)
    sentences += _tests_of_single_emoji(comparison)
    sentences += _caveats(comparison)
    return " ".join(sentences)


def _files(steps: Sequence[StepManifest]) -> str:
    named = [i["name"] for step in steps for i in step["inputs"] if not i["name"].startswith("<")]
    return f"from {listed(named) if len(named) <= 2 else counted(len(named), 'file')}" * bool(named)


def _corpora(comparison: ComparisonContents) -> Iterator[str]:
    projections = {
        projection["name"]: projection for projection in comparison.manifest["made_from"]
    }
    described = []
    for row in comparison.summary["corpora"]:
        first, last = row["first_day"], row["last_day"]
        details = [
            row["lang"],
            first and last and " to ".join(dict.fromkeys([day(first), day(last)])),
        ]
        details.append(counted(row["posts"], "post") if row["posts"] else None)
        if projection := projections.get(row["corpus"]):
            facts = corpus_facts(projection)
            details.append(counted(facts["tokens"], "token") if facts else None)
            details.append(_files(projection["made_from"] or [projection]))
        described.append(f"{row['corpus']} ({', '.join(filter(None, details))})")
    by = f", by their {field}," if (field := comparison.summary.get("by")) else ""
    if not projections:
        posts = f"The posts {_files([comparison.manifest])}".strip()
        yield f"{posts} fell{by} into {listed(described)}."
    else:
        yield f"The corpora were {listed(described)}."
    if comparison.groups:
        groups = (f"{name} ({', '.join(members)})" for name, members in comparison.groups.items())
        yield f"They were grouped as {listed(groups)}."


def _filtering(comparison: ComparisonContents) -> Iterator[str]:
    if funnels := comparison.table(FILTERS):
        kept = (
            f"{row['kept']:,} of {counted(row['read'], 'post')}"
            + f" ({row['filter']})" * (row["filter"] != "any")
            for row in funnels
        )
        yield f"Filtering kept {listed(kept)}."
    if filters := dict.fromkeys(map(_filter, comparison.manifest.get("filters", ()))):
        yield f"The filters' settings were: {'; '.join(filters)}."


def _filter(options: Mapping[str, Any]) -> str:
    settings = {
        f"language {'/'.join(options['lang'])}": options["lang"],
        "posts without letters dropped": options["drop_letterless"],
        f"country {'/'.join(options['country'])}": options["country"],
        f"only where {listed(options.get('where', ()))}": options.get("where"),
        f"from {options['since']}": options["since"],
        f"until {options['until']}": options["until"],
        f"reposts {'kept' if options['keep_reposts'] else 'dropped'}": True,
        "duplicates dropped": options["dedupe"],
        f"at most {options['max_per_author']} posts an author": options["max_per_author"],
    }
    return ", ".join(words for words, applies in settings.items() if applies)


def _tests_of_single_emoji(comparison: ComparisonContents) -> Iterator[str]:
    """The steps on posts speak for themselves. This is what other comparisons did."""
    rows = comparison.table(EMOJI)
    if not comparison.method and any(row["use_q"] is not None for row in rows):
        by_post = any(row.get("use_log_odds") is not None for row in rows)
        yield (
            f"An emoji's share of {'posts' if by_post else 'all uses of emoji'} was compared by "
            "a t test whose variance came from 64 folds of the authors, at a false discovery rate "
            f"of {comparison.options['fdr']:g}."
        )
    untested = [pair.label for pair in comparison.all_pairs if not pair.summary["tested"]]
    if len(untested) == len(comparison.all_pairs):
        yield "Single emoji were not tested for differences in meaning."
        return
    if comparison.is_format_1:
        yield (
            "By a test that is not the paper's either, an emoji was said to differ in meaning if "
            "the distance between the sides' samples exceeded that between mixed pairs of them, at "
            f"a false discovery rate of {comparison.options['fdr']:g} within each pair."
        )
        if any(row.get("p_contexts") is not None for row in rows):
            yield "Within one language, the words that it was posted with had to differ as well."
    if untested:
        yield f"Meaning was not tested in these pairs: {'; '.join(untested)}."


def _caveats(comparison: ComparisonContents) -> Iterator[str]:
    """With many pairs, one sentence stands for their warnings about overlap."""
    apart = {row["warning"]: pair_label(row) for row in comparison.table(OVERLAP) if row["warning"]}
    for caveat in comparison.summary["caveats"]:
        if (comparison.groups or "Pool" not in caveat) and (caveat not in apart or len(apart) == 1):
            yield caveat
    if len(apart) > 1:
        yield f"Topics or periods hardly overlap in these pairs: {'; '.join(apart.values())}."
