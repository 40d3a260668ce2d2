"""Posts on their way out of a step: to a file, to the next step, or into a Python loop."""

from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, TYPE_CHECKING, Generic, Self, TypeVar

import orjson

from emojikit.posts.record import HELD_BACK, Post
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    import pandas

    from emojikit.posts.reader import PostReader

Summary = TypeVar("Summary")


class PostStream(Generic[Summary]):
    """The posts that a step yields. No work is done until they are iterated or written.

    `chunks` yields whole lines of JSONL, made of what `reader` reads, and returns the summary.
    """

    def __init__(
        self, chunks: Generator[bytes, None, Summary], reader: "PostReader", output: StrPath | None
    ) -> None:
        self._reader = reader
        self._chunks: Generator[bytes, None, Summary] | None = chunks
        self._summaries: list[Summary] = []
        self.path: StrPath | None = None  # the file that holds the posts, once one does
        if output is not None:
            self.write(output)

    @property
    def summary(self) -> Summary:
        """The step's counts. Asking for them runs the step, if nothing else has."""
        if self._chunks is not None:
            for _ in self.chunks():
                pass
        if not self._summaries:
            raise EmojikitError("there is no summary, because not all posts were read")
        return self._summaries[0]

    def write(self, output: StrPath) -> Self:
        with open_output(output) as file, closing(self.chunks()) as chunks:
            if output == STANDARD_STREAM:
                self._send(chunks, file)
                return self
            file.writelines(chunks)
            if (
                self._reader.got_an_empty_pipe
                and Path(output).is_file()
                and Path(output).stat().st_size
            ):
                raise EmojikitError(
                    f"nothing came through the pipe, so {output} was left as it was",
                    hint="If the command before did not fail, remove the file first, or use >.",
                )
        self.path = output
        return self

    def _send(self, chunks: Iterator[bytes], pipe: IO[bytes]) -> None:
        """The last post is left open until more follows: a kill then cannot pass for the end."""
        held = b""
        try:
            for chunk in chunks:
                data = held + chunk
                end = len(data) if self._reader.is_waiting else -len(HELD_BACK)
                held = data[end:]
                pipe.write(data[:end])
                pipe.flush()
        finally:
            pipe.write(held)

    def chunks(self) -> Generator[bytes, None, None]:
        chunks, self._chunks = self._chunks, None
        if chunks is not None:
            self._summaries.append((yield from chunks))
        elif self.path is not None:
            from xopen import xopen

            with xopen(self.path, "rb", threads=0) as file:
                while lines := file.readlines(1 << 19):
                    yield b"".join(lines)
        else:
            raise EmojikitError(
                "these posts were read already",
                hint="To use them twice, keep them in a list, or give the step an `output`.",
            )

    def dataframe(self) -> "pandas.DataFrame":
        """Unlike `pandas.read_json`, this leaves long ids as they are."""
        import pandas

        return pandas.DataFrame(list(self))

    def __iter__(self) -> Iterator[Post]:
        for chunk in self.chunks():
            yield from map(orjson.loads, chunk.splitlines())
