from collections.abc import Iterable, Iterator
from itertools import product, zip_longest
from statistics import fmean
from typing import Any

from emojikit.cli.display import Display
from emojikit.commands.compare import CompareOptions
from emojikit.commands.summary import Part, Table
from emojikit.runtime.artifacts import Artifact

Row = dict[str, Any]

# Each of Ekman's emotions, and its category in the built-in lexicon.
_EMOTIONS = {
    "anger": "Anger",
    "disgust": "Disgust",
    "fear": "Fear",
    "happiness": "Joy",
    "sadness": "Sad",
    "surprise": "Surprise",
}
_MOST_PAIRS = 4  # more do not fit a screen, and are shown as their means by group
_MOST_SIDES = 5
_LEADERS = 3
_LISTED = 5


def show(result: Artifact, options: CompareOptions, display: Display) -> None:
    summary = result.json("summary")
    names = [corpus["corpus"] for corpus in summary["corpora"]]
    lines = _lines(result, summary, pooled_first=options.preset == "paper")
    display.summary(
        f"Compared {', '.join(names)} on {summary['n_emoji']['shared']:,} shared emoji, "
        f"into {options.output}",
        _legend(summary, options),
        _use(result, names, lines),
        _association(lines),
        _emotions(result, names),
        *_findings(summary, result.table("pair_means")),
    )


def _legend(summary: Row, options: CompareOptions) -> str:
    size, interval = summary["sample_tokens"], " [95% interval]" if options.resamples else ""
    if summary["n_emoji"]["shared"] < options.min_emoji:
        return (
            f"Too little data for a correlation: it takes {options.min_emoji} emoji that every "
            f"corpus uses {options.min_count} times."
        )
    if size is None:
        return f"Agreements{interval} are between the full runs, whose sizes may differ."
    small = [corpus["corpus"] for corpus in summary["corpora"] if not corpus["highest_rung"]]
    but = f", but for {', '.join(small)}" if small else ""
    return f"Agreements{interval} / ceilings are on equal samples of {size:,} tokens{but}."


def _lines(result: Artifact, summary: Row, pooled_first: bool) -> dict[str, Row]:
    """Agreements by measure: of pairs of corpora or their means, and of pooled groups."""
    lines = {_label(pair): pair for pair in summary["pairs"] if not pair["pooled"]}
    if len(lines) > _MOST_PAIRS and (means := result.table("pair_means")):
        lines = {}
        for row in means:
            scope = f"within {row['a']}" if row["scope"] == "within" else f"{row['a']}–{row['b']}"
            lines.setdefault(f"{scope}, mean", {})[row["measure"]] = row
    pooled = {_label(pair): pair for pair in summary["pairs"] if pair["pooled"]}
    return pooled | lines if pooled_first else lines | pooled


def _use(result: Artifact, names: list[str], lines: dict[str, Row]) -> Table:
    most_used = dict.fromkeys(names, "")
    for row in result.table("fig1_use"):
        if row["rank"] <= _LEADERS and not row["pooled"]:
            most_used[row["corpus"]] += f"{row['emoji']} {row['percent']:2.0f}%  "
    agreements = [(label, _agreement(line["use"])) for label, line in lines.items()]
    side_by_side = zip_longest(most_used.items(), agreements, fillvalue=("", ""))
    rows = [[*left, *right] for left, right in side_by_side]
    return Table("What is used", ["", "most used", "", "agreement"], rows)


def _association(lines: dict[str, Row]) -> Table:
    rows = [
        [label, _agreement(line["similarity"]), _agreement(line["categories"])]
        for label, line in lines.items()
    ]
    return Table("What it is associated with", ["", "other emoji", "categories"], rows)


def _emotions(result: Artifact, names: list[str]) -> Part:
    """By their categories where the dictionary has all six, which is steadier than by one word."""
    axes = [row for row in result.table("fig6_axes") if not row["pooled"]]
    known = {(row["kind"], row["axis"]) for row in axes}
    keys = [("category", category) for category in _EMOTIONS.values()]
    if not known.issuperset(keys):
        keys = [("word", word) for word in _EMOTIONS]
    top: dict[tuple[str, str, str], list[str]] = {}
    for row in result.table("fig4_top_emoji"):
        top.setdefault((row["kind"], row["axis"], row["corpus"]), []).append(row["emoji"])
    shown, rows = names[:_MOST_SIDES], []
    for emotion, key in zip(_EMOTIONS, keys, strict=True):
        if pairs := [row for row in axes if (row["kind"], row["axis"]) == key]:
            pairs = [row for row in pairs if row["sample_tokens"]] or pairs
            means = [_mean(row[column] for row in pairs) for column in ("agreement", "ceiling")]
            leaders = ["".join(top.get((*key, name), [])[:_LEADERS]) for name in shown]
            rows.append([emotion, *leaders, " / ".join(filter(None, map(_short, means))) or None])
    return Table("How basic emotions compare", ["", *shown, "mean of pairs"], rows) if rows else ""


def _findings(summary: Row, means: list[Row]) -> list[str]:
    pairs = [pair for pair in summary["pairs"] if not pair["untested_because"]]
    if len(pairs) > _MOST_PAIRS:
        pairs = [pair for pair in pairs if pair["same_language"] or pair["pooled"]] or pairs
    findings = [_finding(pair, means) for pair in pairs]
    if len(findings) > _MOST_PAIRS:
        findings[_MOST_PAIRS:] = ["The other pairs are in summary.json."]
    reasons = [pair["untested_because"] for pair in summary["pairs"] if pair["untested_because"]]
    # Pairs that lack the same data get one sentence.
    distinct = {str(reason["needs"]): reason["message"] for reason in reversed(reasons)}
    return [*findings, *_new_emoji(summary), *reversed(distinct.values())]


def _new_emoji(summary: Row) -> Iterator[str]:
    for corpus in summary["corpora"]:
        new = dict.fromkeys(
            emoji
            for pair, side in product(summary["pairs"], "ab")
            if pair[side] == corpus["corpus"]
            for emoji in pair[f"new_since_{side}"]
        )
        if new:
            more = f" and {len(new) - _LISTED} more" * (len(new) > _LISTED)
            listed = " ".join([*new][:_LISTED]) + more
            yield f"New since {corpus['corpus']}, which ends on {corpus['last_day']}: {listed}"


def _finding(pair: Row, means: list[Row]) -> str:
    differing = f"{pair['differing']} of {pair['tested']} emoji differ in meaning"
    if pair["most_different"]:
        differing += f", most of all {' '.join(pair['most_different'][:_LISTED])}"
    # Between groups, the headline is the mean of the pairs of corpora, and not the pooled value.
    key = "categories", pair["a"], pair["b"]
    cross = (row for row in means if (row["measure"], row["a"], row["b"]) == key)
    share = next(cross, pair["categories"])["share_of_ceiling"]
    if pair["same_language"] or share is None:
        return f"{_label(pair)}: {differing}"
    headline = f"{pair['a']}–{pair['b']}: on categories, {share:.0%} of the ceiling"
    if pair["pooled"]:
        return f"{headline} (mean of pairs); pooled, {differing}"
    return f"{headline}; {differing}"


def _label(pair: Row) -> str:
    return f"{pair['a']}–{pair['b']}" + (", pooled" if pair["pooled"] else "")


def _agreement(row: Row) -> str | None:
    if row["agreement"] is None:
        return None
    interval = "" if row["low"] is None else f" [{_short(row['low'])}, {_short(row['high'])}]"
    ceiling = "" if row["ceiling"] is None else f" / {_short(row['ceiling'])}"
    return _short(row["agreement"]) + interval + ceiling


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _short(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".replace("0.", ".")
