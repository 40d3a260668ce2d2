"""The sentences of the methods paragraph about word vectors, their scores and their agreements."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from emojikit.cultures.agreement import tables
from emojikit.cultures.projection.files import AxisKind
from emojikit.cultures.tables import EMOJI
from emojikit.embeddings.settings import Word2VecSettings
from emojikit.reports.comparison.contents import (
    PROJECTED_CORPORA,
    ComparisonContents,
    Projected,
    pair_label,
)
from emojikit.runtime.wording import listed

_TOKENIZER = {
    r"^v(\d+),emoji=([\d.]+)": r"version \1 of the rules for Emoji \2",
    ",tones=fold": " with skin tones folded",
    ",tones=keep": " with skin tones kept",
    ",weibo=emoji": " and Weibo's emoticons read as emoji",
    ",preset=paper": " and the paper's libraries",
    r",dict=\w+": " and a list of words to keep whole",
}
_ARCHITECTURES = {"cbow": "CBOW", "skipgram": "skip-gram"}
_ENGINES = {"numba": "emojikit's own code", "gensim": "gensim"}
_SPACES = {
    "balanced": "after damping the dominant directions of the space and centring words and emoji",
    "centered": "after centring words and emoji on their means",
    "raw": "without centring",
}
_ORTHOGONALISED = {
    "none": "were not orthogonalised",
    "symmetric": "were orthogonalised symmetrically (Löwdin)",
    "gram-schmidt": "were orthogonalised by Gram-Schmidt in alphabetical order",
}


def steps_on_projections(
    comparison: ComparisonContents, summary: tables.AgreementSummary
) -> Iterator[str]:
    projections = comparison.manifest["made_from"]
    yield from _training(projections, summary)
    yield from _projection(comparison, projections)
    yield from _agreements(comparison, summary)
    yield from _departures(comparison, projections, summary)


def _by_corpus(values: Iterable[tuple[str, object]]) -> str:
    """One value if the corpora share it, and else each with the corpora that have it."""
    names = defaultdict(list)
    for corpus, value in values:
        names[str(value)].append(corpus)
    if len(names) == 1:
        return next(iter(names))
    return listed(f"{value} ({', '.join(corpora)})" for value, corpora in names.items())


def _tokenizer(name: str) -> str:
    """Its name, such as v1,emoji=17.0,tones=fold, in words."""
    for short, words in _TOKENIZER.items():
        name = re.sub(short, words, name)
    return name


def _training(projections: Sequence[Projected], summary: tables.AgreementSummary) -> Iterator[str]:
    if foreign := [p["name"] for p in projections if not p["made_from"]]:
        yield f"The word vectors of {listed(foreign)} were trained elsewhere."
    if not (trained := {p["name"]: p["made_from"][0] for p in projections if p["made_from"]}):
        return
    corpora = {name: manifest["corpus"] for name, manifest in trained.items()}
    if named := [
        (name, _tokenizer(c["tokenizer"])) for name, c in corpora.items() if c["tokenizer"]
    ]:
        yield f"Posts were tokenised with each emoji sequence kept whole, by {_by_corpus(named)}."
    options = next(iter(trained.values()))["options"]  # `compare` refuses others that differ
    sample = _by_corpus((name, f"{corpus['sample']:.2g}") for name, corpus in corpora.items())
    if size := summary["sample_tokens"]:
        in_subsamples = f"{Word2VecSettings(sample=options['sample']).sample_for(size):.2g}"
        if in_subsamples != sample:
            sample = f"{in_subsamples} in the equal samples, and in the full corpora {sample}"
    yield (
        f"For each corpus we trained word2vec ({_ARCHITECTURES[options['architecture']]}, in "
        f"{_ENGINES[options['engine']]}; dimensions: {options['dim']}; "
        f"window: {options['window']}; negative samples: {options['negative']}; "
        f"downsampling of common tokens: {sample}; "
        f"minimum count: {options['min_count']}; epochs: {options['epochs']}; "
        "runs on the full corpus: "
        f"{_by_corpus((name, m['options']['runs']) for name, m in trained.items())}; seed: "
        f"{_by_corpus((name, m['options']['seed']) for name, m in trained.items())})."
    )
    if any(corpus.get("tokens_withheld") for corpus in corpora.values()):
        yield "Contact details, and words that only one of many authors wrote, were then removed."


def _axes_compared(comparison: ComparisonContents, kind: AxisKind) -> str:
    """How many had a value, which may differ from pair to pair. Empty if none had."""
    by_pair = [
        [row for row in comparison.rows(tables.AXIS_PAIRS, pair) if row["kind"] == kind]
        for pair in comparison.all_pairs
    ]

    def span(counts: list[int]) -> str:
        return " to ".join(map(str, dict.fromkeys([min(counts), max(counts)])))

    at_all = span([sum(row["agreement"] is not None for row in rows) for rows in by_pair])
    sampled = span([sum(bool(row["sample_tokens"]) for row in rows) for rows in by_pair])
    compared = f"{at_all} were compared" + " in each pair" * (len(by_pair) > 1)
    if sampled not in ("0", at_all):
        compared += f", {sampled} of them in the equal samples"
    return "" if at_all == "0" else compared


def _projection(comparison: ComparisonContents, projections: Sequence[Projected]) -> Iterator[str]:
    options = projections[0]["options"]  # `compare` refuses projections that differ in these
    lexicons = _by_corpus((p["name"], p["lexicon"]["name"]) for p in projections)
    yield (
        f"A category's axis was the mean vector of its entries in the dictionary: {lexicons}. "
        f"The axes {_ORTHOGONALISED[options['orthogonalize']]}."
    )
    if categories := _axes_compared(comparison, "category"):
        yield f"Of the categories, {categories}."
    if words := _axes_compared(comparison, "word"):
        yield f"Single words for Ekman's six emotions were axes too, and {words}."
    yield (
        f"An emoji's score was its cosine with an axis, {_SPACES[options['space']]}, "
        "taken within each run and averaged over the runs."
    )


def _agreements(comparison: ComparisonContents, summary: tables.AgreementSummary) -> Iterator[str]:
    options, emoji = comparison.options, summary["n_emoji"]
    release = f" of Emoji {options['emoji_version']}" * bool(options["emoji_version"])
    rule = f"used at least {options['min_count']} times"
    if total := options["min_total"]:
        rule += f", of which {emoji['frequent']:,} had at least {total:,} uses in all"
    if not all(row["emoji_uses"] for row in comparison.table(PROJECTED_CORPORA)):
        rule = "had a vector for"
    yield f"We analysed the {emoji['shared']:,} emoji{release} that every corpus {rule}."
    if (commonest := options["commonest"]) and commonest < emoji["shared"]:
        yield f"Figure 6 used the {commonest:,} commonest."
    if comparison.groups:
        pooled = (
            "the mean of its corpora's shares" if options["pooling"] == "shares" else "their sum"
        )
        yield f"A group's scores were the mean of its corpora's, and its use was {pooled}."
    alike = "cosine" if options["similarity"] == "cosine" else "correlation"
    yield (
        f"The similarity of two emoji was the {alike} of their vectors. Agreement is Pearson's "
        "correlation for those similarities, and otherwise Spearman's."
    )
    if size := summary["sample_tokens"]:
        with_emoji = " with emoji" * (summary.get("sampled_from") == "posts with emoji")
        rows = comparison.table(tables.PAIRS)
        sampled = {pair_label(row) for row in rows if row["sample_tokens"]}
        yield (
            f"To hold size constant, it was measured between models trained on two samples of "
            f"{size:,} tokens from each corpus's posts{with_emoji}, split by author where authors "
            f"were known, on the {emoji['sampled']:,} emoji that every sample had "
            f"{options['min_sample_count']} times. The noise ceiling is the geometric mean of "
            "the two corpora's correlations between their own two samples."
        )
        if others := [pair.label for pair in comparison.all_pairs if pair.label not in sampled]:
            yield f"These pairs had no such samples, and no ceiling: {'; '.join(others)}."
    else:
        yield "It was measured between the full corpora, whatever their sizes, without a ceiling."
    if options["resamples"]:
        models = ", and take the trained models as given"
        if size and not comparison.is_format_1:
            models = ", each with one of each corpus's two samples (Rao and Wu 1988)"
        yield (
            f"The 95% intervals come from {options['resamples']:,} bootstrap resamples of the "
            f"emoji (seed {options['seed']}){models}."
        )
    if any(row["q"] is not None for row in comparison.table(tables.CATEGORIES)):
        rule = "its agreement was below its ceiling, by a one-sided test on those resamples"
        if comparison.is_format_1:
            rule = "the sides' samples ranked the emoji less alike than mixed pairs of samples did"
        yield (
            f"A category was said to differ in association if {rule}, at a false discovery rate "
            f"of {options['fdr']:g} within each pair (Benjamini and Hochberg 1995)."
        )


def _departures(
    comparison: ComparisonContents,
    projections: Sequence[Projected],
    summary: tables.AgreementSummary,
) -> Iterator[str]:
    scoring, options = projections[0]["options"], comparison.options
    departures = {
        "the equal samples and their ceilings": summary["sample_tokens"],
        "the intervals": options["resamples"],
        "the test of categories": any(
            r["q"] is not None for r in comparison.table(tables.CATEGORIES)
        ),
        "the test of use": not comparison.method
        and any(r["use_q"] is not None for r in comparison.table(EMOJI)),
        "the centring": scoring["space"] != "raw",
        "the choice not to use Gram-Schmidt": scoring["orthogonalize"] != "gram-schmidt",
        "the downsampling": any(
            t["corpus"]["sample"] != 0.001 for p in projections for t in p["made_from"]
        ),
        "the choice of emoji": (
            options["min_count"],
            options["min_total"],
            options["emoji_version"],
        )
        != (5, 1001, 1),
        "the lexicon": any(projection["lexicon"]["builtin"] for projection in projections),
    }
    if own := [part for part, applies in departures.items() if applies]:
        yield f"These parts are not that paper's: {listed(own)}."
