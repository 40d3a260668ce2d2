"""What a comparison says about itself, on a terminal or in a notebook."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from emojikit.commands.agreement_summary import agreement_parts
from emojikit.commands.summary import Part, Summary, Table
from emojikit.cultures import tables
from emojikit.cultures.explanations import lacks_many_authors, share_without_author
from emojikit.cultures.tables import ComparisonSummary, EmojiRow, PairColumns, PairSummary
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.wording import counted, day, decimal, listed, percent

_ROWS, _LISTED, _WORDS = 8, 5, 4
_MOST_PAIRS = 15


def summarise(result: Artifact) -> Summary:
    summary, parts = result.read(tables.SUMMARY), list[Part]()
    if summary.get("method"):
        parts += [_finding(result, summary), *_about_posts(result, summary)]
    if result.has("pairs.jsonl"):
        parts += agreement_parts(result)
    reasons = [pair["untested_because"] for pair in summary["pairs"]]
    messages = list(dict.fromkeys(reason["message"] for reason in reasons if reason))
    if len(messages) > 2:
        more = counted(len(messages) - 2, "more reason")
        messages[2:] = [f"summary.json has {more} why pairs were not tested."]
    parts += [*_new_emoji(summary), *messages, *summary.get("reading", ())]
    report = f"emojikit report {shlex.quote(_as_typed(result.path))} -o report.html"
    return Summary(str(parts[0]), parts[1:], report)


def _finding(result: Artifact, summary: ComparisonSummary) -> str:
    names = [row["corpus"] for row in summary["corpora"]]
    compared = {name for p in summary["pairs"] if p["tested"] for name in (p["a"], p["b"])}
    names = [name for name in names if name in compared] or names
    among = f"{'between' if len(names) == 2 else 'among'} {listed(names)}"
    rows = [row for row in result.read(tables.EMOJI) if not row["pooled"]]
    tested = {row["emoji"]: row["differs"] for row in result.read(tables.ACROSS_GROUPS)}
    tested = tested or {row["emoji"]: row["differs"] for row in rows if row["p"] is not None}
    if differing := [emoji for emoji, differs in tested.items() if differs]:
        verb = "differs" if len(differing) == 1 else "differ"
        which = ", most clearly" if len(differing) > _LISTED else ":"
        return (
            f"{len(differing)} of {len(tested)} tested emoji {verb} in meaning {among}{which} "
            + " ".join(differing[:_LISTED])
        )
    if tested:
        return f"No difference in meaning was found {among}, in {len(tested)} tested emoji."
    used_more = {row["emoji"] for row in rows if row["used_more_by"]}
    if not used_more:
        return f"Meaning was not tested {among}, and no difference in use was found."
    verb = "differs" if len(used_more) == 1 else "differ"
    return f"Meaning was not tested {among}; {len(used_more)} emoji {verb} in use."


def _about_posts(result: Artifact, summary: ComparisonSummary) -> Iterator[Part]:
    rows, pairs = result.read(tables.EMOJI), summary["pairs"]
    if len(pairs) == 1:
        yield _meaning_table(pairs[0], rows)
        yield _use_table(pairs[0], rows)
    else:
        yield _pairs_table(pairs, rows)
    yield _groups_table(result, summary)
    yield from _sensitivity(pairs)
    yield _balance_table(result.read(tables.BALANCE))
    warnings = [row["warning"] for row in result.read(tables.OVERLAP) if row["warning"]]
    yield from warnings[:2]
    if len(warnings) > 2:
        yield f"overlap.jsonl has such a warning for {counted(len(warnings) - 2, 'more pair')}."


def _meaning_table(pair: PairSummary, rows: Sequence[EmojiRow]) -> Part:
    words = [f"{name} writes it with" for name in (pair["a"], pair["b"])]

    def described(row: EmojiRow) -> list[str]:
        return [" ".join((own or [])[:_WORDS]) for own in (row["words_a"], row["words_b"])]

    if not pair["same_language"] and not pair["tested"]:
        shared = [[row["emoji"], *described(row)] for row in rows if row["status"] == "untested"]
        return Table("The commonest emoji", ["", *words], shared[:_ROWS]) if shared else ""
    cells = [
        [
            row["emoji"],
            "{} [{}, {}]".format(
                *map(decimal, (row["effect"], row["effect_low"], row["effect_high"]))
            ),
            *described(row),
        ]
        for row in rows
        if row["differs"]
    ]
    columns = ["", "effect [95% interval]", *words]
    return Table(_first("Differences in meaning", cells), columns, cells[:_ROWS]) if cells else ""


def _use_table(pair: PairSummary, rows: Sequence[EmojiRow]) -> Part:
    clear = sorted((row for row in rows if row["used_more_by"]), key=lambda row: row["use_q"] or 0)
    cells = [
        [r["emoji"], f"{r['post_share_a']:.2%}", f"{r['post_share_b']:.2%}", r["used_more_by"]]
        for r in clear
        if r["post_share_a"] is not None
    ]
    columns = ["", f"posts of {pair['a']}", f"posts of {pair['b']}", "used more by"]
    return Table(_first("Differences in use", cells), columns, cells[:_ROWS]) if cells else ""


def _pairs_table(pairs: Sequence[PairSummary], rows: Sequence[EmojiRow]) -> Table:
    in_use = Counter(_label(row) for row in rows if row["used_more_by"])
    ranked = sorted(pairs, key=lambda pair: -in_use[_label(pair)] * (not pair["tested"]))
    ranked.sort(key=lambda pair: (not pair["tested"], -(pair["differing"] or 0)))
    cells = [
        [
            _label(pair),
            f"{pair['differing']} of {pair['tested']}" if pair["tested"] else "not tested",
            " ".join(pair["most_different"][:_LISTED]),
            in_use[_label(pair)],
        ]
        for pair in ranked[:_MOST_PAIRS]
    ]
    title = "Pairs" if len(pairs) == len(cells) else f"The first {len(cells)} of {len(pairs)} pairs"
    return Table(title, ["", "differ in meaning", "most clearly", "differ in use"], cells)


def _groups_table(result: Artifact, summary: ComparisonSummary) -> Table:
    leaders: dict[str, list[str]] = {}
    for use in result.read(tables.USE):
        if use["rank"] <= 3:
            leaders.setdefault(use["corpus"], []).append(f"{use['emoji']} {use['post_share']:.1%}")
    cells = [
        [
            row["corpus"],
            row["posts"],
            _authors(row),
            f"{row['posts_with_emoji'] / row['posts']:.0%}",
            "  ".join(leaders.get(row["corpus"], [])),
        ]
        for row in summary["corpora"]
    ]
    return Table(
        "Groups", ["", "posts", "authors", "with emoji", "commonest, by share of posts"], cells
    )


def _authors(corpus: tables.CorpusRow) -> int | str | None:
    if corpus["authors"] and lacks_many_authors(corpus):
        return f"{corpus['authors']:,}, for {percent(1 - share_without_author(corpus))} of posts"
    return corpus["authors"]


def _sensitivity(pairs: Sequence[PairSummary]) -> Iterator[str]:
    def span(values: Sequence[float | None]) -> str:
        known = sorted(value for value in values if value is not None)
        return " to ".join(dict.fromkeys(map(decimal, known[:1] + known[-1:])))

    if detectable := span([pair.get("median_detectable") for pair in pairs]):
        apart = span([pair.get("between_emoji") for pair in pairs])
        yield (
            f"For a typical emoji, an effect under {detectable} could have been missed."
            + (f" For scale, two different emoji are typically {apart} apart." if apart else "")
        )


def _balance_table(rows: Sequence[tables.BalanceRow]) -> Part:
    largest: dict[str, list[float]] = {}
    for row in rows:
        before, after = largest.get(row["field"], [0, 0])
        sizes = abs(row["before"] or 0.0), abs(row["after"] or 0.0)
        largest[row["field"]] = [max(sizes[0], before), max(sizes[1], after)]
    if len(largest) < 2:  # topics alone
        return ""
    cells = [[field, *map(decimal, sizes)] for field, sizes in largest.items()]
    return Table("Balance: the largest standardised difference", ["", "before", "after"], cells)


def _new_emoji(summary: ComparisonSummary) -> Iterator[str]:
    for corpus in summary["corpora"]:
        name, pairs = corpus["corpus"], summary["pairs"]
        new = [emoji for pair in pairs if pair["a"] == name for emoji in pair["new_since_a"]]
        new += [emoji for pair in pairs if pair["b"] == name for emoji in pair["new_since_b"]]
        if new := list(dict.fromkeys(new)):
            more = f" and {len(new) - _LISTED} more" * (len(new) > _LISTED)
            shown = " ".join(new[:_LISTED]) + more
            end = f" ({day(corpus['last_day'])})" if corpus["last_day"] else ""
            yield f"These emoji are too new for the last posts of {name}{end}: {shown}"


def _first(title: str, cells: Sequence[object]) -> str:
    return title if len(cells) <= _ROWS else f"{title}: the clearest {_ROWS} of {len(cells)}"


def _label(pair: PairColumns) -> str:
    return f"{pair['a']}–{pair['b']}"


def _as_typed(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
