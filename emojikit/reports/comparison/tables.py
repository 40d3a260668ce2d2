"""A comparison's tables, by pair, and the words and marks for a row of agreement."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.page import Figure, Row
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import UsageError, suggestion
from emojikit.runtime.wording import decimal, interval

MEASURES = {
    "use": "How often each is used",
    "similarity": "Which emoji are alike",
    "categories": "What they are associated with",
    "emotions": "Basic emotions",
}

_SPELT_OUT = {
    "Anx": "Anxiety",
    "Discrep": "Discrepancy",
    "Ingest": "Ingestion",
    "Negemo": "Negative",
    "Posemo": "Positive",
    "Quant": "Quantity",
    "Relig": "Religion",
    "Tentat": "Tentative",
}
_NEARLY_ALL = 0.9
_MOST_PAIRS = 12  # each is drawn several times, and forty corpora make 780


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    summary: Row
    number: int

    @property
    def label(self) -> str:
        return pair_label(self.summary)

    def file_name(self, figure: str) -> str:
        """Numbered, since two names may be alike once they are safe in a file system."""
        safe = "".join(c if c.isalnum() else "-" for c in f"{self.a[:25]}-{self.b[:25]}")
        return f"{figure}_{self.number}_{safe}"


class Comparison:
    def __init__(self, artifact: Artifact, wanted: Sequence[str]) -> None:
        self.artifact, self.summary = artifact, artifact.json("summary")
        self.options: Row = artifact.manifest["options"]
        self.table: Callable[[str], list[Row]] = cache(artifact.table)
        self.corpora: list[str] = [row["corpus"] for row in self.summary["corpora"]]
        self.groups: dict[str, list[str]] = self.summary["groups"]
        self._signed = {
            row["corpus"]
            for row in self.summary["corpora"]
            if row["posts"] and (row["posts_with_author"] or 0) >= _NEARLY_ALL * row["posts"]
        }
        found = self._in_order(self.summary["pairs"])
        self.all_pairs = [Pair(row["a"], row["b"], row, n) for n, row in enumerate(found, 1)]
        pooled = [pair for pair in self.all_pairs if pair.summary["pooled"]][: _MOST_PAIRS // 2]
        plain = [pair for pair in self.all_pairs if not pair.summary["pooled"]]
        usual = sorted(plain[: _MOST_PAIRS - len(pooled)] + pooled, key=lambda pair: pair.number)
        self.pairs = [self._named(names) for names in dict.fromkeys(wanted)] or usual

    def rows(self, table: str, pair: Pair, **equal: Any) -> list[Row]:
        wanted = {"a": pair.a, "b": pair.b, **equal}.items()
        return [row for row in self.table(table) if wanted <= row.items()]

    def publishable(self, words: Sequence[str] | None, side: str) -> list[str]:
        """Neighbours are words that several authors use; but that takes knowing the authors."""
        if self._signed.issuperset(self.groups.get(side, [side])):
            return [*(words or ())]
        return []

    def for_each_pair(self, figure: Callable[["Comparison", Pair], Figure]) -> list[Figure]:
        return [figure(self, pair) for pair in self.pairs]

    def too_little(self, pair: Pair | None = None, unit: str = "") -> Figure:
        fewest, uses = self.options["min_emoji"], self.options["min_count"]
        finding = (
            f"Too little data: a correlation takes {fewest} emoji{unit} that every corpus uses "
            f"{uses} times."
        )
        return Figure(finding, view=pair.label if pair else "")

    def _in_order(self, pairs: list[Row]) -> list[Row]:
        """Pairs across groups lead, as they are what was asked; in the paper, pooled ones do."""
        group_of = {corpus: name for name, members in self.groups.items() for corpus in members}
        pooled_first = self.options["preset"] == "paper"
        return sorted(
            pairs,
            key=lambda row: (
                row["pooled"] != pooled_first,
                group_of.get(row["a"]) == group_of.get(row["b"]),
            ),
        )

    def _named(self, names: str) -> Pair:
        for pair in self.all_pairs:
            if names.replace(", ", ",") in (f"{pair.a},{pair.b}", f"{pair.b},{pair.a}"):
                return pair
        known = [f"{pair.a},{pair.b}" for pair in self.all_pairs]
        raise UsageError(f"--pair: {names} was not compared", suggestion(names, known))


def pair_label(row: Row) -> str:
    """Of two corpora, of two pooled groups, or of a mean over pairs of corpora."""
    if row.get("scope") == "within":
        return f"Within {row['a']}"
    if row.get("scope"):
        return f"Across {row['a']} and {row['b']}"
    return f"{row['a']} and {row['b']}" + (" (pooled)" if row["pooled"] else "")


def spelt_out(category: str) -> str:
    """LIWC's abbreviations, which the tables keep, mean nothing to most readers."""
    return _SPELT_OUT.get(category, category)


def measured(rows: Sequence[Row]) -> list[Row]:
    """The rows that have an agreement, from the highest."""
    known = (row for row in rows if row["agreement"] is not None)
    return sorted(known, key=lambda row: -row["agreement"])


def comparable(rows: Sequence[Row]) -> list[Row]:
    """As `measured`; but a value from the full corpora is not ranked against those of samples."""
    return measured([row for row in rows if row["sample_tokens"]] or rows)


def dot(row: Row, label: str, notes: Sequence[str] = (), heading: str = "") -> Dot:
    estimate = row["agreement"], row["low"], row["high"]
    ceiling = row["ceiling"], row["ceiling_low"], row["ceiling_high"]
    return Dot(label, estimate, ceiling, notes, not row["sample_tokens"], heading)


def agreements(dots: Sequence[Dot], axis: str, note_titles: Sequence[str] = ()) -> Dots:
    meaning = "" if all(dot.hollow for dot in dots) else "Agreement"
    return Dots(dots, axis, meaning, "Agreement of the full corpora: no equal samples", note_titles)


def against_ceiling(row: Row) -> str:
    ceiling = "" if row["ceiling"] is None else f", against a ceiling of {decimal(row['ceiling'])}"
    return decimal(row["agreement"]) + interval(row["low"], row["high"]) + ceiling


def most_and_least(rows: Sequence[Row], column: str, quoted: bool = False) -> str:
    """A low value means little without its ceiling."""
    best, *others = comparable(rows)

    def named(row: Row, ceiling: float | None = None) -> str:
        name = f"“{row[column]}”" if quoted else spelt_out(row[column])
        beside = "" if ceiling is None else f", where the ceiling is {decimal(ceiling)}"
        return f"{name} ({decimal(row['agreement'])}{beside})"

    if not others:
        return f"can be compared only on {named(best, best['ceiling'])}"
    return f"agree most on {named(best)} and least on {named(others[-1], others[-1]['ceiling'])}"
