"""The one reader, which every step that takes posts uses."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import orjson

from emojikit.posts.blocks import Block, JsonLines, Origin, whole_characters
from emojikit.posts.containers import read_blocks
from emojikit.posts.converting import FieldNames
from emojikit.posts.inputs import Input, expand_folders, inner_name, open_input, whole_lines
from emojikit.posts.parsing import Outcome, ParseAndRun, ReadCounts
from emojikit.posts.record import Post
from emojikit.posts.settings import ReadSettings, Source
from emojikit.posts.stream import PostStream
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, file_name
from emojikit.runtime.progress import Advance, track
from emojikit.runtime.workers import map_ordered

Result = TypeVar("Result")

_IN_MEMORY = "<posts>"
_RECORDS_A_BLOCK = 2000


class PostReader:
    """Reads any supported source once, by iteration or by `map`.

    A record that has the field `instead_of_text` needs no text.
    """

    def __init__(
        self,
        source: Source,
        options: ReadSettings,
        *,
        instead_of_text: str | None = None,
        for_forum: bool = False,
    ) -> None:
        self._options = options
        self._names = FieldNames(options.text_field, tuple(options.fields.items()), instead_of_text)
        self._files, self._in_memory = _files_or_chunks(source)
        self.counts = ReadCounts()
        self.inputs: list[dict[str, Any]] = []  # names and hashes, for a manifest
        self._position = _IN_MEMORY, 0
        self._input: Input | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether more posts may be long in coming."""
        return self._in_memory is not None or bool(self._input and self._input.is_waiting)

    @property
    def got_an_empty_pipe(self) -> bool:
        return self._files == [STANDARD_STREAM] and not (self._input and self._input.bytes_read)

    @property
    def where(self) -> str:
        """The file and line of the post that iteration gave last."""
        return f"{self._position[0]}:{self._position[1]}"

    def __iter__(self) -> Iterator[Post]:
        parse = self._parser(len).parse

        def located(block: Block) -> Outcome[tuple[str, list[Post], list[int]]]:
            posts, lines, counts, bad_lines = parse(block)
            return Outcome((block.origin.label, posts, lines), counts, bad_lines)

        for label, posts, lines in self._results(located, "Reading", workers=1):
            for post, line in zip(posts, lines, strict=True):
                self._position = label, line
                yield post

    def map(
        self,
        job: Callable[[list[Post]], Result],
        description: str = "Reading",
        *,
        workers: int | None = None,
    ) -> Iterator[Result]:
        """`job`'s result for each block of posts, in order. Where blocks end is not defined."""
        options = self._options
        return self._results(
            self._parser(job), description, workers or options.workers, options.scheduler
        )

    def _parser(self, job: Callable[[list[Post]], Result]) -> ParseAndRun[Result]:
        return ParseAndRun(job, self._names, self._options.bad_lines is not None)

    def _results(
        self,
        work: Callable[[Block], Outcome[Result]],
        description: str,
        workers: int | None,
        scheduler: str | None = None,
    ) -> Iterator[Result]:
        with ExitStack() as stack:
            advance = stack.enter_context(track(description, self._total_bytes(), "bytes"))
            bad_lines = self._options.bad_lines
            aside = stack.enter_context(open_output(bad_lines)) if bad_lines else None
            outcomes = map_ordered(
                work, self._blocks(advance), workers, warm_up=2, scheduler=scheduler
            )
            for outcome in stack.enter_context(closing(outcomes)):
                self.counts += outcome.counts
                if aside:
                    ended = (b if b.endswith(b"\n") else b + b"\n" for b in outcome.bad_lines)
                    aside.writelines(ended)
                yield outcome.result

    def _total_bytes(self) -> int | None:
        if self._files and all(f != STANDARD_STREAM and Path(f).is_file() for f in self._files):
            return sum(Path(file).stat().st_size for file in self._files)
        return None

    def _blocks(self, advance: Advance) -> Iterator[Block | None]:
        for file in self._files:
            yield from self._blocks_in_file(file, advance)
        if self._in_memory is not None:
            digest, origin = (
                hashlib.sha256(),
                Origin(_IN_MEMORY, date_order=self._options.date_order),
            )
            for number, data in filter(None, whole_lines(self._in_memory, _IN_MEMORY)):
                digest.update(data)
                yield JsonLines(origin, number, data)
            self.inputs.append({"name": _IN_MEMORY, "sha256": digest.hexdigest()})

    def _blocks_in_file(self, path: StrPath, advance: Advance) -> Iterator[Block | None]:
        options, name = self._options, inner_name(Path(file_name(path)))
        with open_input(path) as source:
            self._input = source
            stem = None if path == STANDARD_STREAM else name.stem
            origin = Origin(source.label, stem, options.encoding, options.date_order)
            reported = 0
            suffix = name.suffix.lower()
            for block in read_blocks(source.chunks(), origin, suffix, options.format, self._names):
                advance(source.bytes_read - reported)
                reported = source.bytes_read
                yield block
        self.inputs.append({"name": file_name(source.label), "sha256": source.digest.hexdigest()})


def _files_or_chunks(source: Source) -> tuple[list[StrPath], Iterator[bytes] | None]:
    if isinstance(source, PostStream):
        return ([source.path], None) if source.path else ([], source.chunks())
    if isinstance(source, str | os.PathLike):
        return expand_folders([source]), None
    records: Any = source
    if hasattr(records, "to_frame"):  # a pandas column, of texts
        records = records.to_frame("text")
    if hasattr(records, "to_dict"):  # iterating a pandas table would give its column names
        records = records.to_dict("records")
    items: Iterator[Any] = iter([records] if isinstance(records, Mapping) else records)
    first = list(islice(items, 1))
    if first and isinstance(first[0], str | os.PathLike):
        return expand_folders(chain(first, items)), None
    return [], _as_json_lines(chain(first, items))


def _as_json_lines(records: Iterator[Any]) -> Iterator[bytes]:
    """Records in memory take the same way as a file's, and so are never changed in place."""
    while batch := list(islice(records, _RECORDS_A_BLOCK)):
        yield b"".join(map(_json_line, batch))


def _json_line(record: Any) -> bytes:
    option = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    try:
        return orjson.dumps(record, _as_json, option)
    except TypeError:
        return orjson.dumps(whole_characters(record), option=option)


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return None if str(value) in ("NaT", "<NA>") else str(value)
