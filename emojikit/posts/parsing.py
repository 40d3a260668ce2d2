"""A worker's part of reading: from a block's records to posts, with every drop counted."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from emojikit.posts.blocks import BAD_LINES_HINT, Block
from emojikit.posts.converting import Converter, FieldNames
from emojikit.posts.record import ERROR_FIELD, BadPost, Dropped, Post
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.workers import without_garbage_collection

Result = TypeVar("Result")

UNREADABLE = "unreadable"


@dataclass
class ReadCounts:
    """Of the posts `read`, those `dropped` never reach the step."""

    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    undated: int = 0  # kept, but with a date that could not be read
    sources: Counter[str] = field(default_factory=Counter)
    people: set[str] = field(default_factory=set)
    withdrawn: list[Dropped] = field(default_factory=list)

    def __iadd__(self, other: Self) -> Self:
        self.read += other.read
        self.dropped += other.dropped
        self.undated += other.undated
        self.people |= other.people
        self.withdrawn += other.withdrawn
        return self

    def sentences(self) -> list[str]:
        """The source, the columns taken, and what may have been misread."""
        return []

    def describe(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.most_common())
        return f"Read {self.read:,} posts" + (f", and dropped {reasons}." if reasons else ".")


@dataclass
class Outcome(Generic[Result]):
    result: Result
    counts: ReadCounts
    bad_lines: list[bytes]


@dataclass(frozen=True)
class ParseAndRun(Generic[Result]):
    """Turns a block into posts, and hands them to a step's job."""

    job: Callable[[list[Post]], Result]
    names: FieldNames
    sets_bad_lines_aside: bool

    def __call__(self, block: Block) -> Outcome[Result]:
        with without_garbage_collection():
            return self._run(block)

    def _run(self, block: Block) -> Outcome[Result]:
        posts, lines, counts, bad_lines = self.parse(block)
        try:
            return Outcome(self.job(posts), counts, bad_lines)
        except BadPost as error:
            line = next(
                (n for post, n in zip(posts, lines, strict=True) if post is error.post), "?"
            )
            raise EmojikitError(
                f"{block.origin.label}:{line}: {error.message}", error.hint
            ) from None

    def parse(self, block: Block) -> tuple[list[Post], list[int], ReadCounts, list[bytes]]:
        posts: list[Post] = []
        lines: list[int] = []
        bad: list[int] = []
        counts, origin = ReadCounts(), block.origin
        posts_in = Converter(origin, self.names).posts_in
        for line, record in block.records():
            try:
                found = posts_in(record)
            except EmojikitError as error:
                self._stop_unless_set_aside(record, error, f"{origin.label}:{line}")
                bad.append(line)
                found = [UNREADABLE]
            for post in found:
                if isinstance(post, str):
                    counts.dropped[post] += 1
                else:
                    posts.append(post)
                    lines.append(line)
        counts.read = len(posts) + counts.dropped.total()
        counts.undated = sum(["source_created_at" in post for post in posts])
        return posts, lines, counts, block.verbatim(bad) if bad else []

    def _stop_unless_set_aside(self, record: Any, error: EmojikitError, where: str) -> None:
        if isinstance(record, dict) and ERROR_FIELD in record:
            raise EmojikitError(f"{where}: an earlier command failed ({record[ERROR_FIELD]})")
        if not self.sets_bad_lines_aside:
            raise EmojikitError(f"{where}: {error.message}", error.hint or BAD_LINES_HINT)
