"""The funnel: how many posts each stage of `filter` left, by country."""

import base64
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from emojikit.corpus.tally import Tally, distinct_keys
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

FORMAT_VERSION = 1
KEPT = "kept"
UNKNOWN_COUNTRY = "unknown"
# Each stage's column, and its reasons for dropping a post. Any other reason is the reader's.
STAGES = {
    "after_date": ("date", "no date"),
    "after_language": ("language",),
    "after_geo": ("country", "no country"),
    "after_reposts": ("repost",),
    "after_duplicates": ("duplicate",),
    "after_author_cap": ("author cap",),
}
_SKETCH_SIZE = 8192


@dataclass(frozen=True)
class Authors:
    """A number of distinct authors, and the smallest of their hashes, by which shards add up."""

    count: int = 0
    sketch: NDArray[np.uint32] = field(default_factory=lambda: np.empty(0, np.uint32))
    estimated: bool = False

    @classmethod
    def of(cls, *tallies: Tally) -> Self:
        count, smallest = 0, np.empty(0, np.uint64)
        for keys in distinct_keys(tallies):
            count += len(keys)
            smallest = np.concatenate([smallest, keys[: _SKETCH_SIZE - len(smallest)]])
        return cls(count, np.unique(smallest >> 32).astype(np.uint32))

    def __or__(self, other: "Authors") -> "Authors":
        if not (self.count and other.count):
            return self if self.count else other
        sketch = np.union1d(self.sketch, other.sketch)
        if max(self.count, other.count, len(sketch)) <= _SKETCH_SIZE:
            return Authors(len(sketch), sketch)
        sketch = sketch[:_SKETCH_SIZE]
        # Hashes are uniform, so the range that the smallest ones span tells how many there are.
        return Authors(round((len(sketch) - 1) * 2**32 / int(sketch[-1])), sketch, estimated=True)


@dataclass
class Funnel:
    """`fates[country]` counts posts by why they were dropped, or as kept."""

    fates: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    authors: defaultdict[str, Authors] = field(default_factory=lambda: defaultdict(Authors))
    all_authors: Authors = field(default_factory=Authors)
    undated: int = 0  # posts whose date could not be read
    options: dict[str, Any] = field(default_factory=dict)
    inputs: list[dict[str, Any]] = field(default_factory=list)

    @property
    def read(self) -> int:
        return sum(fates.total() for fates in self.fates.values())

    @property
    def kept(self) -> int:
        return sum(fates[KEPT] for fates in self.fates.values())

    @property
    def dropped(self) -> Counter[str]:
        total = sum(self.fates.values(), Counter[str]())
        return Counter({reason: n for reason, n in sorted(total.items()) if reason != KEPT})

    def table(self) -> list[dict[str, Any]]:
        """The paper's Table 1: a row for each country, those that kept the most first."""
        rows = [_row(name, fates, self.authors[name]) for name, fates in self.fates.items()]
        return sorted(rows, key=lambda row: (-row["kept"], -row["read"], row["country"]))

    def total(self) -> dict[str, Any]:
        return _row("all", sum(self.fates.values(), Counter[str]()), self.all_authors)

    def emptied_by(self) -> str | None:
        """The stage that left no posts: reading, date, language, geo, ..."""
        stages = (name for name, n in self.total().items() if name.startswith("after_") and not n)
        return next((name.removeprefix("after_").replace("_", " ") for name in stages), None)

    def as_json(self) -> dict[str, Any]:
        sketches = {"all": self.all_authors, **dict(sorted(self.authors.items()))}
        return {
            "format_version": FORMAT_VERSION,
            "read": self.read,
            "kept": self.kept,
            "dropped": self.dropped,
            "authors": self.all_authors.count,
            "authors_estimated": self.all_authors.estimated,
            "undated": self.undated,
            "countries": [
                row
                | {
                    "dropped": {
                        r: n for r, n in sorted(self.fates[row["country"]].items()) if r != KEPT
                    }
                }
                for row in self.table()
            ],
            "options": self.options,
            "inputs": self.inputs,
            "author_sketches": {
                name: base64.b64encode(authors.sketch.astype("<u4").tobytes()).decode()
                for name, authors in sketches.items()
                if authors.count
            },
        }

    @classmethod
    def load(cls, path: StrPath) -> Self:
        try:
            saved = orjson.loads(Path(path).read_bytes())
            if saved["format_version"] > FORMAT_VERSION:
                raise EmojikitError(f"{path} is in a newer format", hint="Upgrade emojikit.")

            def authors(name: str, row: dict[str, Any]) -> Authors:
                sketch = base64.b64decode(saved["author_sketches"].get(name, ""))
                return Authors(
                    row["authors"], np.frombuffer(sketch, "<u4"), row["authors_estimated"]
                )

            funnel = cls(undated=saved["undated"], options=saved["options"], inputs=saved["inputs"])
            funnel.all_authors = authors("all", saved)
            for row in saved["countries"]:
                funnel.fates[row["country"]].update({KEPT: row["kept"], **row["dropped"]})
                funnel.authors[row["country"]] = authors(row["country"], row)
        except (ValueError, KeyError, TypeError) as error:
            raise EmojikitError(f"{path} is not a funnel that `filter --funnel` wrote") from error
        return funnel

    @classmethod
    def combine(cls, paths: Iterable[StrPath]) -> Self:
        """Shards add up. Runs that took different corpora from the same posts count them once."""
        by_input: defaultdict[bytes, dict[bytes, Funnel]] = defaultdict(dict)
        for funnel in map(cls.load, paths):
            by_input[orjson.dumps(funnel.inputs)][orjson.dumps(funnel.options)] = funnel
        combined = cls()
        for runs in by_input.values():
            combined._add_runs_on_one_input([*runs.values()])
        return combined

    def _add_runs_on_one_input(self, runs: Sequence["Funnel"]) -> None:
        self.inputs += runs[0].inputs
        self.options = runs[0].options
        self.undated += runs[0].undated
        for country in runs[0].fates:
            first, *others = sorted((run.fates[country] for run in runs), key=lambda f: -f[KEPT])
            # What another run kept of this country, the first dropped for its language or date.
            fates, also_kept = first.copy(), sum(other[KEPT] for other in others)
            for reason in "language", "date":
                moved = min(also_kept, fates[reason])
                fates.update({reason: -moved, KEPT: moved})
                also_kept -= moved
            self.fates[country] += fates
        for run in runs:
            self.all_authors |= run.all_authors
            for country, authors in run.authors.items():
                self.authors[country] |= authors


def totals_by_filter(paths: Iterable[StrPath], corpora: Collection[str]) -> list[dict[str, Any]]:
    """A row for each corpus that a file is named after, or else for each choice of posts."""
    shards: defaultdict[str, list[StrPath]] = defaultdict(list)
    for path in paths:
        name, options = Path(path).name, Funnel.load(path).options
        named = [corpus for corpus in corpora if name.startswith(f"{corpus}.")]
        period = [f"{end} {options[end]}" for end in ("since", "until") if options[end]]
        choice = ", ".join([*options["lang"], *options["country"], *period]) or "any"
        shards[max(named, key=len, default=choice)].append(path)
    rows = [{"filter": name} | Funnel.combine(own).total() for name, own in shards.items()]
    return [{key: value for key, value in row.items() if key != "country"} for row in rows]


def _row(country: str, fates: Counter[str], authors: Authors) -> dict[str, Any]:
    dropped = {stage: sum(fates[reason] for reason in reasons) for stage, reasons in STAGES.items()}
    left = fates[KEPT] + sum(dropped.values())
    row: dict[str, Any] = {"country": country, "read": fates.total(), "after_reading": left}
    for stage, count in dropped.items():
        row[stage] = left = left - count
    return row | {"kept": left, "authors": authors.count, "authors_estimated": authors.estimated}
