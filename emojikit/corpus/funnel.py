"""The funnel: how many posts each stage of `filter` left, by country."""

import base64
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NotRequired, Self, TypedDict, cast

import numpy as np
import orjson
from numpy.typing import NDArray

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

FORMAT_VERSION = 2  # 1 held hashes of authors
KEPT = "kept"
UNKNOWN_COUNTRY = "unknown"
# Each stage's column, and its reasons for dropping a post. Any other reason is the reader's.
STAGES = {
    "after_where": ("where",),
    "after_date": ("date", "no date"),
    "after_language": ("language", "no language"),
    "after_geo": ("country", "no country"),
    "after_reposts": ("repost",),
    "after_duplicates": ("duplicate",),
    "after_author_cap": ("author cap",),
}
_SKETCH_SIZE = 8192


class StageCounts(TypedDict):
    """The posts that were left after each stage."""

    read: int
    after_reading: int
    after_where: NotRequired[int]  # only where --where dropped a post
    after_date: int
    after_language: int
    after_geo: int
    after_reposts: int
    after_duplicates: int
    after_author_cap: int
    kept: int
    authors: int
    authors_estimated: bool


class CountryRow(StageCounts):
    country: str


class FilterRow(StageCounts):
    filter: str


@dataclass(frozen=True)
class Authors:
    """A number of distinct authors. Shards may share authors, so their sum is an upper bound."""

    count: int = 0
    estimated: bool = False
    sketch: NDArray[np.uint32] | None = None  # the smallest hashes, in a funnel of format 1

    def __or__(self, other: "Authors") -> "Authors":
        if not (self.count and other.count):
            return self if self.count else other
        if self.sketch is None or other.sketch is None:
            return Authors(self.count + other.count, estimated=True)
        sketch = np.union1d(self.sketch, other.sketch)
        if max(self.count, other.count, len(sketch)) <= _SKETCH_SIZE:
            return Authors(len(sketch), False, sketch)
        sketch = sketch[:_SKETCH_SIZE]
        # Hashes are uniform, so the range that the smallest ones span tells how many there are.
        return Authors(round((len(sketch) - 1) * 2**32 / int(sketch[-1])), True, sketch)


@dataclass
class Funnel:
    """`outcomes[country]` counts posts by why they were dropped, or as kept."""

    outcomes: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    authors: defaultdict[str, Authors] = field(default_factory=lambda: defaultdict(Authors))
    all_authors: Authors = field(default_factory=Authors)
    undated: int = 0  # posts whose date could not be read
    options: dict[str, Any] = field(default_factory=dict)
    inputs: list[Mapping[str, object]] = field(default_factory=list)

    @property
    def read(self) -> int:
        return sum(outcomes.total() for outcomes in self.outcomes.values())

    @property
    def kept(self) -> int:
        return sum(outcomes[KEPT] for outcomes in self.outcomes.values())

    @property
    def dropped(self) -> Counter[str]:
        return _drops(sum(self.outcomes.values(), Counter[str]()))

    def table(self) -> list[CountryRow]:
        """The paper's Table 1: a row for each country, those that kept the most first."""
        rows = [
            CountryRow(country=country, **self._stages(outcomes, self.authors[country]))
            for country, outcomes in self.outcomes.items()
        ]
        return sorted(rows, key=lambda row: (-row["kept"], -row["read"], row["country"]))

    def total(self) -> StageCounts:
        return self._stages(sum(self.outcomes.values(), Counter[str]()), self.all_authors)

    def _stages(self, outcomes: Counter[str], authors: Authors) -> StageCounts:
        lost = {
            stage: sum(outcomes[reason] for reason in reasons) for stage, reasons in STAGES.items()
        }
        left = outcomes[KEPT] + sum(lost.values())
        row = {"read": outcomes.total(), "after_reading": left}
        for stage, count in lost.items():
            row[stage] = left = left - count
        if not any(counts["where"] for counts in self.outcomes.values()):
            del row["after_where"]
        row |= {"kept": left, "authors": authors.count, "authors_estimated": authors.estimated}
        return cast(StageCounts, row)

    def as_json(self) -> dict[str, object]:
        return {
            "format_version": FORMAT_VERSION,
            "read": self.read,
            "kept": self.kept,
            "dropped": self.dropped,
            "authors": self.all_authors.count,
            "authors_estimated": self.all_authors.estimated,
            "undated": self.undated,
            "countries": [
                {**row, "dropped": _drops(self.outcomes[row["country"]])} for row in self.table()
            ],
            "options": self.options,
            "inputs": self.inputs,
        }

    @classmethod
    def load(cls, path: StrPath) -> Self:
        try:
            saved = orjson.loads(Path(path).read_bytes())
            if saved["format_version"] > FORMAT_VERSION:
                raise EmojikitError(f"{path} is in a newer format", hint="Upgrade emojikit.")

            def authors(name: str, row: CountryRow) -> Authors:
                hashes = saved.get("author_sketches", {}).get(name)
                sketch = np.frombuffer(base64.b64decode(hashes), "<u4") if hashes else None
                return Authors(row["authors"], row["authors_estimated"], sketch)

            funnel = cls(undated=saved["undated"], options=saved["options"], inputs=saved["inputs"])
            funnel.all_authors = authors("all", saved)
            for row in saved["countries"]:
                funnel.outcomes[row["country"]].update({KEPT: row["kept"], **row["dropped"]})
                funnel.authors[row["country"]] = authors(row["country"], row)
        except (ValueError, KeyError, TypeError) as error:
            raise EmojikitError(f"{path} is not a funnel that `filter --funnel` wrote") from error
        return funnel

    @classmethod
    def combine(cls, funnels: Iterable["Funnel | StrPath"]) -> Self:
        """Shards add up. Runs that took different corpora from the same posts count them once."""
        by_input: defaultdict[bytes, dict[bytes, Funnel]] = defaultdict(dict)
        for given in funnels:
            funnel = given if isinstance(given, Funnel) else Funnel.load(given)
            posts = orjson.dumps([funnel.inputs, funnel.read])
            by_input[posts][orjson.dumps([funnel.options, funnel.kept])] = funnel
        combined = cls()
        for runs in by_input.values():
            combined._add_runs_on_one_input([*runs.values()])
        return combined

    def _add_runs_on_one_input(self, runs: Sequence["Funnel"]) -> None:
        self.inputs += runs[0].inputs
        self.options = runs[0].options
        self.undated += runs[0].undated
        for country in runs[0].outcomes:
            first, *others = sorted((run.outcomes[country] for run in runs), key=lambda f: -f[KEPT])
            # What another run kept of this country, the first dropped at an earlier stage.
            outcomes, also_kept = first.copy(), sum(other[KEPT] for other in others)
            for reason in "language", "no language", "date", "where":
                moved = min(also_kept, outcomes[reason])
                outcomes.update({reason: -moved, KEPT: moved})
                also_kept -= moved
            self.outcomes[country] += outcomes
        for run in runs:
            self.all_authors |= run.all_authors
            for country, authors in run.authors.items():
                self.authors[country] |= authors


def totals_by_filter(
    funnels: Mapping[StrPath, Funnel], corpora: Collection[str]
) -> list[FilterRow]:
    """A row for each corpus that a file is named after, or else for each choice of posts."""
    shards: defaultdict[str, list[Funnel]] = defaultdict(list)
    for path, funnel in funnels.items():
        options = funnel.options
        named = [corpus for corpus in corpora if Path(path).name.startswith(f"{corpus}.")]
        period = [f"{end} {options[end]}" for end in ("since", "until") if options[end]]
        choice = [*options["lang"], *options["country"], *options.get("where", ()), *period]
        shards[max(named, key=len, default=", ".join(choice) or "any")].append(funnel)
    return [FilterRow(filter=name, **Funnel.combine(own).total()) for name, own in shards.items()]


def _drops(outcomes: Counter[str]) -> Counter[str]:
    return Counter({reason: n for reason, n in sorted(outcomes.items()) if reason != KEPT})
