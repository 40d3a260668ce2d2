"""A worker's part of reading: from a block to posts, and on to the step's job."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from emojikit.posts.account import ReadCounts
from emojikit.posts.blocks import BAD_LINES_HINT, Block
from emojikit.posts.columns import FieldNames
from emojikit.posts.converting import Converted, Converter, EarlierFailure
from emojikit.posts.record import BadPost, Post
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.workers import without_garbage_collection

Result = TypeVar("Result")


@dataclass
class Outcome(Generic[Result]):
    result: Result
    counts: ReadCounts
    bad_lines: list[bytes]


@dataclass(frozen=True)
class Parser:
    names: FieldNames
    sets_bad_lines_aside: bool
    for_forum: bool

    def parse(self, block: Block) -> Outcome[Converted]:
        with without_garbage_collection():
            converted = Converter(block.origin, self.names, self.for_forum).convert(block.records())
        failures = sorted(converted.failures.items())
        for index, error in failures:
            if isinstance(error, EarlierFailure):
                raise EmojikitError(f"{place(block, index)}: {error.message}")
            if not self.sets_bad_lines_aside:
                message = f"{place(block, index)}: {error.message}"
                raise type(error)(message, error.hint or BAD_LINES_HINT)
        bad_lines = block.verbatim([index for index, _ in failures]) if failures else []
        return Outcome(converted, converted.counts, bad_lines)

    def run(self, job: Callable[[list[Post]], Result], block: Block) -> Outcome[Result]:
        with without_garbage_collection():  # until the posts are gone again
            return self._run(job, block)

    def _run(self, job: Callable[[list[Post]], Result], block: Block) -> Outcome[Result]:
        parsed = self.parse(block)
        posts, indices, _, _ = parsed.result
        try:
            return Outcome(job(posts), parsed.counts, parsed.bad_lines)
        except BadPost as error:
            own = (index for post, index in zip(posts, indices, strict=False) if post is error.post)
            where = next((place(block, index) for index in own), block.origin.label)
            raise EmojikitError(f"{where}: {error.message}", error.hint) from None


def place(block: Block, index: int) -> str:
    return f"{block.origin.label}:{block.lines()[index]}"
