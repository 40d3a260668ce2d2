"""What a comparison holds, by pair, whether it was made from posts, from projections or both."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NotRequired, TypedDict, TypeVar, cast

from emojikit.cultures.agreement import tables as paper
from emojikit.cultures.projection.files import ProjectionManifest, corpus_facts
from emojikit.cultures.tables import SUMMARY, PairColumns, PairSummary
from emojikit.embeddings.files import EmbeddingsManifest, is_small
from emojikit.reports.page import Figure
from emojikit.runtime.artifacts import Artifact, TableFile
from emojikit.runtime.errors import UsageError, suggestion
from emojikit.runtime.wording import listed
from emojikit.text.contacts import is_contact_detail

Row = TypeVar("Row")
PairRow = TypeVar("PairRow", bound=PairColumns)

PROJECTED_CORPORA = TableFile[paper.ProjectedCorpusRow]("corpora")
PROJECTED_EMOJI = TableFile[paper.ProjectedEmojiRow]("emoji")
_NEARLY_ALL = 0.9
_MOST_PAIRS = 12  # each is drawn several times, and forty corpora make 780


class ManifestInput(TypedDict):
    name: str


class StepManifest(TypedDict):
    """What every manifest has."""

    emojikit: str
    libraries: dict[str, str]
    inputs: list[ManifestInput]


class TrainingManifest(StepManifest, EmbeddingsManifest):
    pass


class Projected(StepManifest, ProjectionManifest):
    name: str
    made_from: list[TrainingManifest]


class ComparisonOptions(TypedDict):
    fdr: float
    min_count: int
    min_sample_count: int
    min_total: int
    min_emoji: int
    commonest: int | None
    emoji_version: float | None
    resamples: int
    equal_sizes: bool
    pooling: str
    similarity: str
    seed: int
    preset: str | None


class ComparisonManifest(StepManifest):
    options: ComparisonOptions
    made_from: list[Projected]
    filters: NotRequired[list[dict[str, Any]]]  # the options of each `filter`, of any release


@dataclass(frozen=True)
class ReportedPair:
    a: str
    b: str
    summary: PairSummary
    number: int

    @property
    def label(self) -> str:
        return pair_label(self.summary)

    def file_name(self, figure: str) -> str:
        """Numbered, since two names may be alike once they are safe in a file system."""
        safe = "".join(c if c.isalnum() else "-" for c in f"{self.a[:25]}-{self.b[:25]}")
        return f"{figure}_{self.number}_{safe}"


class ComparisonContents:
    def __init__(self, artifact: Artifact, wanted: Sequence[str]) -> None:
        self.name, self.summary = artifact.name, artifact.read(SUMMARY)
        self.manifest = artifact.details(ComparisonManifest)
        self.options, self.groups = self.manifest["options"], self.summary["groups"]
        self.corpora = [row["corpus"] for row in self.summary["corpora"]]
        self.method = self.summary.get("method")  # None unless it had posts
        self.is_format_1 = "method" not in self.summary  # which tested emoji on the models
        self.projected: paper.AgreementSummary | None = None
        if artifact.has(f"{paper.PAIRS.name}.jsonl"):
            self.projected = cast(paper.AgreementSummary, self.summary)

        self._table = cache(
            lambda name: artifact.table(name) if artifact.has(f"{name}.jsonl") else []
        )
        self._by_pair = cache(self._sort_by_pair)
        found = self._in_order(self.summary["pairs"])
        self.all_pairs = [
            ReportedPair(row["a"], row["b"], row, n) for n, row in enumerate(found, 1)
        ]
        pooled = [pair for pair in self.all_pairs if pair.summary["pooled"]][: _MOST_PAIRS // 2]
        plain = [pair for pair in self.all_pairs if not pair.summary["pooled"]]
        usual = sorted(plain[: _MOST_PAIRS - len(pooled)] + pooled, key=lambda pair: pair.number)
        self.pairs = [self._named(names) for names in dict.fromkeys(wanted)] or usual

    def table(self, file: TableFile[Row]) -> list[Row]:
        """Empty where this kind of comparison has no such table."""
        return cast(list[Row], self._table(file.name))

    def rows(self, file: TableFile[PairRow], pair: ReportedPair) -> list[PairRow]:
        return cast(list[PairRow], self._by_pair(file.name)[pair.a, pair.b])

    def members(self, *sides: str) -> list[str]:
        return [corpus for side in sides for corpus in self.groups.get(side, [side])]

    def knows_authors(self, side: str) -> bool:
        return all(
            (row["posts_with_author"] or 0) >= _NEARLY_ALL * (row["posts"] or 1)
            for row in self.table(PROJECTED_CORPORA)
            if row["corpus"] in self.members(side)
        )

    def is_small(self, corpus: str) -> bool:
        """Whether its word vectors are mostly noise."""
        projections = (p for p in self.manifest["made_from"] if p["name"] == corpus)
        return any(is_small(corpus_facts(projection)) for projection in projections)

    def neighbors_to_show(self, words: Sequence[str] | None, side: str) -> list[str]:
        """They are words that several authors use, but to tell that takes knowing the authors."""
        shown = words if words and self.knows_authors(side) else ()
        return [word for word in shown if not is_contact_detail(word)]

    def for_each_pair(
        self, figure: Callable[["ComparisonContents", ReportedPair], Figure]
    ) -> list[Figure]:
        return [figure(self, pair) for pair in self.pairs]

    def _sort_by_pair(self, name: str) -> defaultdict[tuple[str, str], list[object]]:
        rows = defaultdict(list)
        for row in self._table(name):
            rows[row["a"], row["b"]].append(row)
        return cast(defaultdict[tuple[str, str], list[object]], rows)

    def _in_order(self, pairs: list[PairSummary]) -> list[PairSummary]:
        """Pairs across groups lead, as they are what was asked, and then those with findings."""
        group_of = {corpus: name for name, members in self.groups.items() for corpus in members}
        pooled_first = self.options["preset"] == "paper"
        shares = {
            (row["a"], row["b"]): row["share_of_ceiling"]
            for row in self.table(paper.PAIRS)
            if row["measure"] == "categories" and paper.is_reliable(row)
        }
        return sorted(
            pairs,
            key=lambda row: (
                row["pooled"] != pooled_first,
                group_of.get(row["a"]) == group_of.get(row["b"]),
                not row["tested"],
                -(row["differing"] or 0) if self.method or row["same_language"] else 0,
                shares.get((row["a"], row["b"])) or math.inf,
            ),
        )

    def _named(self, names: str) -> ReportedPair:
        for pair in self.all_pairs:
            if names.replace(", ", ",") in (f"{pair.a},{pair.b}", f"{pair.b},{pair.a}"):
                return pair
        known = [f"{pair.a},{pair.b}" for pair in self.all_pairs]
        raise UsageError(f"--pair: {names} was not compared", suggestion(names, known))


def pair_label(row: PairColumns) -> str:
    return f"{row['a']} and {row['b']}" + " (pooled)" * row["pooled"]


def with_columns(rows: Sequence[Mapping[str, object]], *starts: str) -> list[dict[str, object]]:
    """Of the wide table of emoji, the part that a figure's CSV needs."""
    kept = ("emoji", "name", "a", "b", "pooled", "status")
    return [{k: v for k, v in row.items() if k in kept or k.startswith(starts)} for row in rows]


def some_of(emoji: Sequence[str], most: int = 6) -> str:
    return " ".join(emoji[:most]) + f" and {len(emoji) - most:,} more" * (len(emoji) > most)


def how_many_differ(differing: int | None, tested: int, things: str) -> str:
    part = "All" if differing == tested > 1 else f"{differing or 'None'} of the"
    verb = "differs" if differing == 1 else "differ" if differing else "was found to differ"
    return f"{part} {tested} {things} tested {verb}"


def most_of_all(names: Sequence[str]) -> str:
    """A clause that names the first three."""
    return ((", most of all " if len(names) > 3 else ": ") + listed(names[:3])) * bool(names)


def q_text(q: float | None) -> str:
    return "–" if q is None else "<0.001" if q < 0.001 else f"{q:.3f}"


def fine_percent(share: float | None) -> str:
    """Most emoji are in less than 1% of posts."""
    return "–" if share is None else f"{float(f'{100 * share:.2g}'):g}%"
