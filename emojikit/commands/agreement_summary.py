"""The part of a comparison's summary that comes from projections."""

from collections.abc import Iterator, Mapping
from typing import cast

from emojikit.commands.summary import Part, Table
from emojikit.cultures import tables as post_tables
from emojikit.cultures.agreement import tables
from emojikit.cultures.agreement.tables import AgreementColumns, AgreementSummary, is_reliable
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.wording import decimal, listed, percent

# Each of Ekman's emotions, and its category in the built-in lexicon.
_EMOTIONS = {
    "anger": "Anger",
    "disgust": "Disgust",
    "fear": "Fear",
    "happiness": "Joy",
    "sadness": "Sad",
    "surprise": "Surprise",
}
_MEASURES: Mapping[tables.Measure, str] = {
    "use": "which emoji are used",
    "similarity": "which emoji are alike",
    "categories": "their categories",
}
_MOST_PAIRS = 4  # more do not fit a screen, and are shown as their means by culture
_MOST_CORPORA = 5
_LEADERS = 3

Lines = dict[str, dict[tables.Measure, AgreementColumns]]  # by the pair's label


def agreement_parts(result: Artifact) -> Iterator[Part]:
    """The first is the finding."""
    summary = cast(AgreementSummary, result.read(post_tables.SUMMARY))
    options, lines = result.manifest["options"], _lines(result)
    names = [row["corpus"] for row in result.read(post_tables.CORPORA)]
    # Without equal samples there is no ceiling to judge by, and the user has asked for none.
    trusts_all, shared = not options["equal_sizes"], summary["n_emoji"]["shared"]
    if shared < options["min_emoji"]:
        yield (
            f"{listed(names)} have too little in common for the paper's figures, which take "
            f"{options['min_emoji']} emoji that every corpus uses {options['min_count']} times."
        )
    else:
        yield _finding(names, lines, trusts_all, shared)
        yield _agreements(lines, trusts_all, shared)
    if not result.read(post_tables.SUMMARY).get("method"):
        yield _most_used(result, names)
    yield _emotions(result, names[:_MOST_CORPORA], trusts_all)
    yield from summary.get("without_samples", {}).values()


def _lines(result: Artifact) -> Lines:
    """Of the pairs of corpora or their means, and of pooled cultures, which the paper led with."""
    single: Lines = {}
    pooled: Lines = {}
    for row in result.read(tables.PAIRS):
        label = f"{row['a']}–{row['b']}" + ", pooled" * row["pooled"]
        (pooled if row["pooled"] else single).setdefault(label, {})[row["measure"]] = row
    if len(single) > _MOST_PAIRS and (means := result.read(tables.PAIR_MEANS)):
        single = {}
        for mean in sorted(means, key=lambda mean: mean["scope"]):
            scope = (
                f"{mean['a']}–{mean['b']}" if mean["scope"] == "cross" else f"within {mean['a']}"
            )
            label = f"{scope}, mean{tables.shortage_of_pairs(mean)}"
            single.setdefault(label, {})[mean["measure"]] = mean
    return pooled | single if result.manifest["options"]["preset"] else single | pooled


def _finding(names: list[str], lines: Lines, trusts_all: bool, shared: int) -> str:
    label, measures = next(iter(lines.items()))
    for measure in "categories", "similarity":
        row = measures[measure]
        about = {"categories": "the categories that emoji go with"}.get(measure, _MEASURES[measure])
        if is_reliable(row):
            return (
                f"{label}: on {about}, the sides agree {percent(row['share_of_ceiling'])} as well "
                "as each does with itself."
            )
        if trusts_all and row["agreement"] is not None:
            return f"{label}: on {about}, the sides correlate at {decimal(row['agreement'])}."
    return (
        f"{listed(names)} share {shared:,} emoji, but what those are associated with cannot be "
        "told from noise."
    )


def _agreements(lines: Lines, trusts_all: bool, shared: int) -> Table:
    def cells(row: AgreementColumns, is_count: bool) -> list[str | None]:
        if row["agreement"] is None or not (trusts_all or is_count or is_reliable(row)):
            return ["too noisy", None]
        reach = "" if row["low"] is None else f" [{decimal(row['low'])}, {decimal(row['high'])}]"
        return [decimal(row["agreement"]) + reach, decimal(row["ceiling"])]

    rows = [
        [label if measure == "use" else "", about, *cells(measures[measure], measure == "use")]
        for label, measures in lines.items()
        for measure, about in _MEASURES.items()
    ]
    columns = ["", "on", "correlation [95% interval]", "each with itself"]
    return Table(f"Agreement, over {shared:,} shared emoji", columns, rows)


def _most_used(result: Artifact, names: list[str]) -> Part:
    leaders = dict.fromkeys(names, "")
    for row in result.read(tables.USE_RANKS):
        if row["rank"] <= _LEADERS and not row["pooled"] and "percent_of_all" in row:
            leaders[row["corpus"]] += f"{row['emoji']} {row['percent_of_all']:.1f}%  "
    table = Table("Most used", ["", "share of all the emoji typed"], [*leaders.items()])
    return table if any(leaders.values()) else ""


def _emotions(result: Artifact, names: list[str], trusts_all: bool) -> Part:
    """By their categories where the dictionary has all six, which is steadier than by one word."""
    axes = [row for row in result.read(tables.AXIS_PAIRS) if not row["pooled"]]
    keys = [("category", category) for category in _EMOTIONS.values()]
    if not {(row["kind"], row["axis"]) for row in axes}.issuperset(keys):
        keys = [("word", word) for word in _EMOTIONS]
    top: dict[tuple[str, str, str], list[str]] = {}
    for one in result.read(tables.TOP_EMOJI):
        top.setdefault((one["kind"], one["axis"], one["corpus"]), []).append(one["emoji"])
    rows = []
    for emotion, key in zip(_EMOTIONS, keys, strict=True):
        pairs = [row for row in axes if (row["kind"], row["axis"]) == key]
        if pairs and (trusts_all or all(map(is_reliable, pairs))):
            rows.append([emotion, *("".join(top.get((*key, n), [])[:_LEADERS]) for n in names)])
    return Table("The emoji nearest to each emotion", ["", *names], rows) if rows else ""
