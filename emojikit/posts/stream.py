"""Posts on their way out of a step: to a file, to the next step, or into a Python loop.

A step is told what to do with each block of posts that it has finished, and does it in the same
worker. So a chain of steps makes one pass over its input, and only the last one writes JSON.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Generic, Protocol, Self, TypeVar

import orjson

from emojikit.posts.record import HELD_BACK, Job, Post
from emojikit.posts.settings import ReadSettings, Source
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines, open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.posts.reader import PostReader

Counts = TypeVar("Counts", covariant=True)
Result = TypeVar("Result")


class StreamStep(Protocol[Counts]):
    def __call__(self, reader: "PostReader", then: Job[Result]) -> Generator[Result, None, Counts]:
        """Yield `then(posts)` for each finished block, in order, and return the counts."""


class PostStream(Generic[Counts]):
    """The posts that a step yields. No work is done until they are iterated or written."""

    def __init__(self, step: StreamStep[Counts], source: Source, settings: ReadSettings) -> None:
        self._copy: StrPath | None = None
        self._counts: list[Counts] = []  # of the latest run that came to its end
        self._has_run = False
        self.path: StrPath | None = None  # the file that holds the posts, once one does
        self._step, self._source, self._settings = step, source, settings
        self.reader = self._new_reader()

    @property
    def summary(self) -> Counts:
        """The step's counts. Asking for them runs the step, if nothing else has."""
        if not self._counts:
            for _ in self._run(len):
                pass
        return self._counts[0]

    @property
    def is_finished(self) -> bool:
        return bool(self._counts)

    @property
    def can_be_read_again(self) -> bool:
        return self.path is not None or self.reader.can_be_read_again

    def __iter__(self) -> Iterator[Post]:
        for posts in self.post_blocks():
            yield from posts

    def post_blocks(self) -> Generator[list[Post], None, None]:
        if self.path is None:
            yield from self._run(list)
            return
        from xopen import xopen

        with xopen(self.path, "rb", threads=0) as file:
            while lines := file.readlines(1 << 19):
                yield list(map(orjson.loads, lines))

    def map(
        self,
        job: Job[Result],
        description: str = "",
        *,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Generator[Result, None, None]:
        """`job`'s result for each block: from this step's workers, unless it asks for others."""
        from emojikit.runtime.workers import map_ordered

        if self.path is None and workers != 1 and scheduler in (None, self._settings.scheduler):
            return self._run(job)
        return map_ordered(job, self.post_blocks(), workers, warm_up=2, scheduler=scheduler)

    def also_write(self, output: StrPath) -> Self:
        """Have the next pass over these posts, whoever makes it, save them on its way."""
        self._copy = output
        return self

    def write(self, output: StrPath) -> Self:
        with open_output(output) as file, closing(self.map(json_lines)) as chunks:
            if output == STANDARD_STREAM:
                self._send(chunks, file)
                return self
            file.writelines(chunks)
            if (
                self.reader.got_an_empty_pipe
                and Path(output).is_file()
                and Path(output).stat().st_size
            ):
                raise EmojikitError(
                    f"nothing came through the pipe, so {output} was left as it was",
                    hint="If the command before did not fail, remove the file first, or use >.",
                )
        if Path(output).is_file():
            self.path = output
        return self

    def _send(self, chunks: Iterator[bytes], pipe: IO[bytes]) -> None:
        """The last post is left open until more follows: a kill then cannot pass for the end."""
        held = b""
        try:
            for chunk in chunks:
                data = held + chunk
                end = len(data) if self.reader.is_waiting else -len(HELD_BACK)
                held = data[end:]
                pipe.write(memoryview(data)[:end])
                pipe.flush()
        finally:
            pipe.write(held)

    def _run(self, then: Job[Result]) -> Generator[Result, None, None]:
        if self._has_run:
            if not self.can_be_read_again:
                raise EmojikitError(
                    "these posts were read already, and their source cannot give them again",
                    hint="To use them twice, keep them in a list, or give the step an `output`.",
                )
            self.reader = self._new_reader()
        self._has_run = True
        copy, self._copy = self._copy, None
        if copy is None:
            self._counts = [(yield from self._step(self.reader, then))]
            return
        self._has_run = False
        with open_output(copy) as file, closing(self._run(_AlsoAsJson(then))) as blocks:
            for lines, result in blocks:
                file.write(lines)
                yield result
        self.path = copy

    def _new_reader(self) -> "PostReader":
        from emojikit.posts.reader import PostReader  # which --help can do without

        return PostReader(self._source, self._settings)


@dataclass(frozen=True)
class _AlsoAsJson(Generic[Result]):
    then: Job[Result]

    def __call__(self, posts: list[Post]) -> tuple[bytes, Result]:
        return json_lines(posts), self.then(posts)
