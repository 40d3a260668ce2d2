"""A methods paragraph, in which every setting and number comes from the manifests."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from emojikit.reports.comparison.tables import Comparison
from emojikit.reports.page import Row
from emojikit.runtime.wording import counted, day, listed

_TOKENIZER = {
    r"^v(\d+),emoji=([\d.]+)": r"version \1 of the rules for Emoji \2",
    ",tones=fold": " with skin tones folded",
    ",tones=keep": " with skin tones kept",
    ",weibo=emoji": " and Weibo's emoticons read as emoji",
    ",preset=paper": " and the paper's libraries",
    r",dict=\w+": " and a list of words to keep whole",
}
_ARCHITECTURES = {"cbow": "CBOW", "skipgram": "skip-gram"}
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


def methods_paragraph(comparison: Comparison) -> str:
    manifest = comparison.artifact.manifest
    projections = manifest["made_from"]
    sentences = [
        f"We compared emoji use following Guntuku, Li, Tay and Ungar (2019), with emojikit "
        f"{manifest['emojikit']} ({_libraries(manifest)}).",
        *_corpora(comparison, projections),
        *_training(projections),
        *_projection(comparison, projections),
        *_statistics(comparison),
        *(c for c in comparison.summary["caveats"] if comparison.groups or "Pooled" not in c),
    ]
    return " ".join(sentences)


def _libraries(manifest: Row) -> str:
    def used(step: Row) -> Iterator[str]:
        yield from (f"{name} {version}" for name, version in step["libraries"].items())
        for earlier in step["made_from"]:
            yield from used(earlier)

    return ", ".join(sorted(set(used(manifest))))


def _by_corpus(manifests: Sequence[Row], setting: Callable[[Row], Any]) -> str:
    """One value if the corpora share it, and else each with the corpora that have it."""
    names = defaultdict(list)
    for manifest in manifests:
        names[str(setting(manifest))].append(manifest["name"])
    if len(names) == 1:
        return next(iter(names))
    return listed(f"{value} ({', '.join(corpora)})" for value, corpora in names.items())


def _corpora(comparison: Comparison, projections: Sequence[Row]) -> Iterator[str]:
    def described(row: Row, projection: Row) -> str:
        sizes = [counted(row[f"{noun}s"], noun) for noun in ("post", "token") if row[f"{noun}s"]]
        inputs = [
            i["name"] for step in projection["made_from"] or [projection] for i in step["inputs"]
        ]
        named = [name for name in inputs if not name.startswith("<")]
        source = f"from {listed(named) if len(named) <= 2 else counted(len(named), 'file')}"
        period = row["first_day"] and f"{day(row['first_day'])} to {day(row['last_day'])}"
        details = [row["lang"], period, *sizes, source * bool(named)]
        return f"{row['corpus']} ({', '.join(filter(None, details))})"

    yield f"The corpora were {listed(map(described, comparison.summary['corpora'], projections))}."
    if comparison.groups:
        groups = (f"{name} ({', '.join(members)})" for name, members in comparison.groups.items())
        pooling = "the mean of its corpora's shares"
        if comparison.options["pooling"] != "shares":
            pooling = "the sum of its corpora's counts"
        yield f"They were grouped as {listed(groups)}; a group's use is {pooling}."
    if funnels := comparison.table("filters"):
        kept = (
            f"{row['kept']:,} of {counted(row['read'], 'post')}"
            + f" ({row['filter']})" * (row["filter"] != "any")
            for row in funnels
        )
        yield f"Filtering kept {listed(kept)}."
    filters = dict.fromkeys(map(_filter, comparison.artifact.manifest.get("filters", ())))
    if filters:
        yield f"The filters' settings were: {'; '.join(filters)}."
    if tokenised := [p for p in projections if p["corpus"].get("tokenizer")]:
        settings = _by_corpus(tokenised, lambda p: _tokenizer(p["corpus"]["tokenizer"]))
        yield f"Posts were tokenised with each emoji sequence kept whole, by {settings}."


def _tokenizer(name: str) -> str:
    """Its name, such as v1,emoji=17.0,tones=fold, in words."""
    for short, words in _TOKENIZER.items():
        name = re.sub(short, words, name)
    return name


def _filter(options: Row) -> str:
    settings = {
        f"language {'/'.join(options['lang'])}": options["lang"],
        "posts without letters dropped": options["drop_letterless"],
        f"country {'/'.join(options['country'])}": options["country"],
        f"from {options['since']}": options["since"],
        f"until {options['until']}": options["until"],
        f"reposts {'kept' if options['keep_reposts'] else 'dropped'}": True,
        "duplicates dropped": options["dedupe"],
        f"at most {options['max_per_author']} posts an author": options["max_per_author"],
    }
    return ", ".join(words for words, applies in settings.items() if applies)


def _training(projections: Sequence[Row]) -> Iterator[str]:
    trained = [p["made_from"][0] | {"name": p["name"]} for p in projections if p["made_from"]]
    if foreign := [p["name"] for p in projections if not p["made_from"]]:
        yield f"The word vectors of {listed(foreign)} were trained elsewhere."
    if not trained:
        return

    def setting(name: str) -> str:
        return _by_corpus(trained, lambda manifest: manifest["options"][name])

    architecture = _by_corpus(trained, lambda m: _ARCHITECTURES[m["options"]["architecture"]])
    engine = _by_corpus(
        trained, lambda m: "gensim" if m["options"]["engine"] == "gensim" else "emojikit's own code"
    )
    sample = _by_corpus(trained, lambda manifest: f"{manifest['corpus']['sample']:.2g}")
    yield (
        f"For each corpus we trained word2vec ({architecture}, in {engine}; dimensions: "
        f"{setting('dim')}; window: {setting('window')}; negative samples: {setting('negative')}; "
        f"subsampling: {sample}; minimum count: {setting('min_count')}; "
        f"epochs: {setting('epochs')}; runs: {setting('runs')}; first seed: {setting('seed')})."
    )


def _projection(comparison: Comparison, projections: Sequence[Row]) -> Iterator[str]:
    options = projections[0]["options"]  # `compare` refuses projections that differ in these
    lexicons = _by_corpus(projections, lambda projection: projection["lexicon"]["name"])
    yield (
        f"Each of {counted(comparison.summary['n_categories'], 'category', 'categories')} was the "
        f"mean vector of its entries in the dictionary: {lexicons}. The axes "
        f"{_ORTHOGONALISED[options['orthogonalize']]}. Single words for Ekman's six emotions were "
        f"axes too. An emoji's score was its cosine with an axis, {_SPACES[options['space']]}, "
        "taken within each run and averaged over the runs."
    )


def _statistics(comparison: Comparison) -> Iterator[str]:
    options, summary = comparison.options, comparison.summary
    emoji, total = summary["n_emoji"], options["min_total"]
    release = f" of Emoji {options['emoji_version']}" * bool(options["emoji_version"])
    frequent = f", of which {emoji['frequent']:,} had over {total:,} uses in all" * bool(total)
    rule = f"used at least {options['min_count']} times{frequent}"
    if not all(row["emoji_uses"] for row in summary["corpora"]):
        rule = "had a vector for"
    yield (
        f"We analysed the {emoji['shared']:,} emoji{release} that every corpus {rule}. Agreement "
        "is Spearman's correlation, or Pearson's for the similarities between emoji."
    )
    if options["preset"]:
        yield "The comparison used emojikit's preset for the paper's own settings."
    if summary["sample_tokens"]:
        yield (
            "To hold size constant, it was measured between models trained on two disjoint "
            f"samples of {summary['sample_tokens']:,} tokens from each corpus, split by author "
            f"where authors were known, on the {emoji['sampled']:,} emoji that every sample had "
            f"{options['min_sample_count']} times. The noise ceiling is the geometric mean of the "
            "two corpora's correlations between their own two samples."
        )
    else:
        yield "It was measured between the full corpora, whatever their sizes, without a ceiling."
    if options["resamples"]:
        yield (
            f"The 95% intervals come from {options['resamples']:,} resamples of the emoji (seed "
            f"{options['seed']}), and take the trained models as given."
        )
    untested = [pair.label for pair in comparison.all_pairs if pair.summary["untested_because"]]
    if len(untested) == len(comparison.all_pairs):
        yield "Single emoji were not tested for differences in meaning."
        return
    yield (
        "An emoji was said to differ in meaning if the distance between the sides' samples "
        "exceeded that between mixed pairs of the samples, at a false discovery rate of "
        f"{options['fdr']:g} within each pair of sides (Benjamini–Hochberg)."
    )
    if any(row.get("p_contexts") is not None for row in comparison.table("emoji")):
        yield "Within one language, the words that it was posted with had to differ as well."
    if any(row["q"] is not None for row in comparison.table("fig4_categories")):
        yield "Categories were tested likewise, by their rankings of the emoji."
    if untested:
        yield f"There was too little data to test these pairs: {'; '.join(untested)}."
