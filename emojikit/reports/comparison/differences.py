"""The emoji whose meaning differs, and what could have been found for the others."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from emojikit.cultures.tables import ACROSS_GROUPS, EMOJI, OVERLAP, AcrossGroupsRow, EmojiRow
from emojikit.reports.charts.canvas import text_width
from emojikit.reports.charts.dots import Dot, Dots, Estimate
from emojikit.reports.charts.panels import Bars
from emojikit.reports.comparison.agreements import spelt_out
from emojikit.reports.comparison.contents import (
    PROJECTED_EMOJI,
    ComparisonContents,
    ReportedPair,
    how_many_differ,
    most_of_all,
    q_text,
    some_of,
    with_columns,
)
from emojikit.reports.page import Figure, Grid, Section
from emojikit.runtime.wording import counted, decimal, listed

_DRAWN = 12
_MOST_BARS = 30
_WORDS_ROOM = 150  # pixels
_COLUMNS = ("words", "p", "q", "differs", "effect", "detectable", "divergence", "writers")
_EFFECT = "Effect size, in standard deviations"

_DIVERGENCE = (
    "The CSV has each emoji's divergence: how much better its word vector agrees with itself "
    "within each side than across them. It describes, and is no test."
)


class DifferenceRow(NamedTuple):
    row: EmojiRow
    size: Estimate
    words_a: Sequence[str]
    words_b: Sequence[str]


def difference_sections(comparison: ComparisonContents) -> list[Section]:
    chance = (
        "A filled dot passed the test, at a false discovery rate of "
        f"{100 * comparison.options['fdr']:g}%."
    )
    how_to_read = (
        "The effect size is the distance between what the two sides say when they use the emoji, "
        f"with topics held equal. It is in standard deviations, like Cohen's d. {chance} The words "
        "are those that each side writes with the emoji more than the other does."
    )
    if comparison.is_format_1:
        how_to_read = (
            "Divergence is how much better an emoji agrees with itself within each side than "
            f"across them. {chance} This is the test of an earlier release, whose verdicts vary "
            "with the seed and with topics. For today's test, run emojikit compare on the posts."
        )
    figures = comparison.for_each_pair(_most_different)
    sections = [Section("differ", "Emoji that differ in meaning", figures, how_to_read)]
    if comparison.method and any(pair.summary["tested"] for pair in comparison.pairs):
        sections.append(
            Section(
                "detectable",
                "What could have been found",
                comparison.for_each_pair(_detectable),
                "Finding no difference does not show that there is none. The black mark is the "
                "smallest effect that the test would find four times in five with these posts. "
                "The further left it lies, the surer it is that nothing large was missed.",
            )
        )
        if len(comparison.all_pairs) > 1:
            how_to_read = (
                "Each bar is the number of emoji that differ in one pair. Larger groups show more "
                "differences, so a longer bar need not mean that two groups are further apart. "
                "The menus below choose a pair."
            )
            sections.insert(0, Section("across", "All groups", [_across(comparison)], how_to_read))
    return sections


def how_many_differ_in(pair: ReportedPair) -> str:
    found = how_many_differ(pair.summary["differing"], pair.summary["tested"], "emoji")
    return f"{found} in meaning between {pair.label}"


def how_many_differ_across(comparison: ComparisonContents) -> str | None:
    if not (tested := [row for row in comparison.table(ACROSS_GROUPS) if row["q"] is not None]):
        return None
    differing = sum(bool(row["differs"]) for row in tested)
    groups = [name for name in comparison.corpora if any(name in row["groups"] for row in tested)]
    among = listed(groups) if len(groups) <= 5 else f"the {len(groups)} groups"
    word = "between" if len(groups) == 2 else "among"
    return f"{how_many_differ(differing, len(tested), 'emoji')} in meaning {word} {among}"


def differences(comparison: ComparisonContents, pair: ReportedPair) -> list[DifferenceRow]:
    """The emoji that were tested, from those that differ most."""
    rows = comparison.rows(EMOJI, pair)
    if comparison.is_format_1:
        found = [
            DifferenceRow(
                row,
                (old["divergence"], None, None),
                comparison.neighbors_to_show(old["words_a"], pair.a)
                or [*map(spelt_out, old["leans_a"] or ())],
                comparison.neighbors_to_show(old["words_b"], pair.b)
                or [*map(spelt_out, old["leans_b"] or ())],
            )
            for row, old in zip(rows, comparison.rows(PROJECTED_EMOJI, pair), strict=True)
        ]
    else:
        found = [
            DifferenceRow(
                row,
                (row["effect"], row["effect_low"], row["effect_high"]),
                row["words_a"] or (),
                row["words_b"] or (),
            )
            for row in rows
        ]
    return [each for each in found if each.row["q"] is not None]


def _most_different(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    name, notes = pair.file_name("most_different"), _apart_from_meaning(comparison, pair)
    if reason := pair.summary["untested_because"]:
        finding, *remedy = re.split(r"(?<=[.:]) ", reason["message"], maxsplit=1)
        described = [r for r in comparison.rows(PROJECTED_EMOJI, pair) if r.get("divergence")]
        note = "\n".join([*remedy, *notes, *[_DIVERGENCE] * bool(described)])
        return Figure(finding, name, None, with_columns(described, "divergence"), pair.label, note)
    tested = differences(comparison, pair)
    differing = [each for each in tested if each.row["differs"]]
    titles = [
        f"{'Nearer to, in' if comparison.is_format_1 else 'Words in'} {side}"
        for side in (pair.a, pair.b)
    ]
    with_words = [{**each.row, "words_a": each.words_a, "words_b": each.words_b} for each in tested]
    rows = with_columns(with_words, *_COLUMNS)
    finding = how_many_differ_in(pair)
    if not differing:  # the largest effects are then those of chance
        return Figure(f"{finding}.", name, None, rows, pair.label, "\n".join(notes))
    dots = [
        Dot(_label(each.row), each.size, notes=[_fitting(each.words_a), _fitting(each.words_b)])
        for each in differing[:_DRAWN]
    ]
    axis, size = ("Divergence",) * 2 if comparison.is_format_1 else (_EFFECT, "Effect size")
    finding += most_of_all([each.row["emoji"] for each in differing])
    if len(differing) > _DRAWN:
        notes.insert(0, f"The figure has the first {_DRAWN}, and the table all {len(differing)}.")
    grid = Grid(
        ["Emoji", size, "q", *titles],
        [
            [_label(row), with_interval(estimate), q_text(row["q"]), ", ".join(a), ", ".join(b)]
            for row, estimate, a, b in differing
        ],
        f"Table of the {len(differing)} that differ" if len(differing) > 1 else "As a table",
        numeric=(1, 2),
    )
    chart = Dots(dots, axis, "Differs", note_titles=titles, reach=0.5)
    return Figure(f"{finding}.", name, chart, rows, pair.label, "\n".join(notes), grid)


def _detectable(comparison: ComparisonContents, pair: ReportedPair) -> Figure:
    rows = comparison.rows(EMOJI, pair)
    if not (tested := [row for row in rows if row["q"] is not None]):
        return Figure(
            f"Nothing could have been found: {pair.label} were not tested.", view=pair.label
        )
    untested = [row["emoji"] for row in rows if row["q"] is None]
    finding = (
        f"For a typical emoji, an effect of {decimal(pair.summary.get('median_detectable'))} "
        f"between {pair.label} would have been found."
    )
    if (apart := pair.summary.get("between_emoji")) is not None:
        finding += f" For scale, two different emoji are typically {decimal(apart)} apart."
    note = f"Too few posts to test at all: {some_of(untested)}." * bool(untested)
    alike = [row for row in tested if not row["differs"] and row["detectable"] is not None]
    alike.sort(key=lambda row: row["detectable"] or 0)
    dots = [
        Dot(
            _label(row),
            (row["effect"], row["effect_low"], row["effect_high"]),
            (row["detectable"], None, None),
            hollow=True,
        )
        for row in alike[:_DRAWN]
    ]
    if len(alike) > _DRAWN:
        note = (
            f"These are the {_DRAWN} best measured of the {len(alike)} not found to differ. {note}"
        )
    chart = Dots(
        dots, _EFFECT, "", "Not found to differ", reach=0.5, ceiling_meaning="Would be found"
    )
    name = pair.file_name("detectable")
    return Figure(
        finding,
        name,
        chart if dots else None,
        with_columns(alike, *_COLUMNS[1:]),
        pair.label,
        note.strip(),
    )


def _across(comparison: ComparisonContents) -> Figure:
    rows, pairs = comparison.table(ACROSS_GROUPS), comparison.all_pairs
    tested = [(p.label, p.summary["differing"] or 0, p.summary["tested"]) for p in pairs]
    bars = [
        (label, differing, f"{differing} of {of}") for label, differing, of in tested if differing
    ]
    found = (row for row in comparison.table(EMOJI) if row["differs"] and not row["pooled"])
    in_pairs = Counter(row["emoji"] for row in found)
    differing = sorted((row for row in rows if row["differs"]), key=lambda r: -in_pairs[r["emoji"]])
    finding = f"Differences were found in {len(bars) or 'none'} of the {len(pairs)} pairs."
    if differing:
        emoji = some_of([row["emoji"] for row in differing], _DRAWN)
        finding = f"By one test across all groups, these differ: {emoji}."
    others = {
        "None was found in": [label for label, differing, of in tested if of and not differing],
        "Not tested:": [label for label, _, of in tested if not of],
    }
    note = "\n".join(
        f"{words} {'; '.join(labels) if len(labels) <= 6 else counted(len(labels), 'pair')}."
        for words, labels in others.items()
        if labels
    )
    cells = [
        [_label(row), q_text(row["q"]), str(in_pairs[row["emoji"]]), ", ".join(row["groups"])]
        for row in differing
    ]
    columns = ["Emoji", "q", "Pairs that differ", "Groups tested"]
    grid = Grid(columns, cells, "Table of the test across all groups", (1, 2)) if cells else None
    chart = Bars({"Emoji that differ, of those tested": bars[:_MOST_BARS]}) if bars else None
    return Figure(finding, "across_groups", chart, rows, note=note, grid=grid)


def _apart_from_meaning(comparison: ComparisonContents, pair: ReportedPair) -> list[str]:
    """Emoji that a side lacks, or is too early for. None of it is meaning."""
    summary = pair.summary
    lists = {
        f"New since {pair.a}": summary["new_since_a"],
        f"Absent from {pair.a}": summary["absent_from_a"],
        f"New since {pair.b}": summary["new_since_b"],
        f"Absent from {pair.b}": summary["absent_from_b"],
    }
    warnings = [row["warning"] for row in comparison.rows(OVERLAP, pair) if row["warning"]]
    return warnings + [f"{words}: {some_of(emoji)}." for words, emoji in lists.items() if emoji]


def with_interval(estimate: Estimate) -> str:
    value, low, high = estimate
    return decimal(value) + f" ({decimal(low)} to {decimal(high)})" * (low is not None)


def _label(row: EmojiRow | AcrossGroupsRow) -> str:
    return f"{row['emoji']} {row['name']}"


def _fitting(words: Sequence[str]) -> str:
    three = ", ".join(words[:3])
    return three if text_width(three) <= _WORDS_ROOM else ", ".join(words[:2])
