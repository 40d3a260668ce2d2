"""The one reader, which every step that takes posts uses."""

import hashlib
import logging
import marshal
import os
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, Protocol, TypedDict, TypeVar, runtime_checkable

from emojikit.posts.account import ReadCounts
from emojikit.posts.blocks import Block, Origin, Records
from emojikit.posts.chunks import Input
from emojikit.posts.columns import FieldNames, NoText
from emojikit.posts.containers import read_blocks
from emojikit.posts.converting import Converted, Converter
from emojikit.posts.in_memory import record_batches
from emojikit.posts.inputs import InputFile, find_files, inner_name, unpacked
from emojikit.posts.parsing import Outcome, Parser
from emojikit.posts.record import Job, Post
from emojikit.posts.settings import ReadSettings, Source
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import StrPath, file_name
from emojikit.runtime.progress import Advance, track
from emojikit.runtime.wording import counted
from emojikit.runtime.workers import map_ordered

Result = TypeVar("Result")

_IN_MEMORY = "<posts>"
# A chat's export has the other person's name or number, which manifests and pages would pass on.
_NAMED_AFTER_A_PERSON = re.compile(r".*WhatsApp.*(?=\.txt)|Direct Messages - .*(?=\.)")

logger = logging.getLogger(__name__)


class InputHash(TypedDict):
    name: str
    sha256: str


@runtime_checkable
class Upstream(Protocol):
    """Another step's stream. Its posts are taken as they are, in its own workers."""

    path: StrPath | None
    reader: "PostReader"

    def post_blocks(self) -> Iterator[list[Post]]: ...

    def map(
        self, job: Job[Result], description: str, *, workers: int | None, scheduler: str | None
    ) -> Generator[Result, None, None]: ...


class PostReader:
    """Reads any supported source once, by iteration or by `map`.

    A record that has the field `instead_of_text` needs no text. A reader `for_forum` also keeps
    the export's people and its withdrawn posts in `counts`.
    """

    def __init__(
        self,
        source: Source,
        settings: ReadSettings,
        *,
        instead_of_text: str | None = None,
        for_forum: bool = False,
    ) -> None:
        self._settings = settings
        names = FieldNames(settings.text_field, tuple(settings.fields.items()), instead_of_text)
        self._parser = Parser(names, settings.bad_lines is not None, for_forum)
        self._upstream: Upstream | None = None
        self._files: list[InputFile] = []
        self._records: Any = None
        if isinstance(source, Upstream) and not (source.path or names.text or names.fields):
            self._upstream = source
            if for_forum:
                source.reader.read_for_forum()
        else:
            self._files, self._records = _files_or_records(source)
        self.counts = ReadCounts()
        self._inputs: list[InputHash] = []
        self._input: Input | None = None
        self._latest: tuple[Block, int] | None = None
        self._lines: Sequence[int] | None = None

    def read_for_forum(self) -> None:
        """A later step needs the export's people, which only the first reader of a chain sees."""
        self._parser = replace(self._parser, for_forum=True)
        if self._upstream:
            self._upstream.reader.read_for_forum()

    @property
    def inputs(self) -> list[InputHash]:
        """What has been read, for a manifest."""
        return self._upstream.reader.inputs if self._upstream else self._inputs

    @property
    def is_waiting(self) -> bool:
        """Whether more posts may be long in coming."""
        if self._upstream:
            return self._upstream.reader.is_waiting
        return self._records is not None or bool(self._input and self._input.is_waiting)

    @property
    def got_an_empty_pipe(self) -> bool:
        if self._upstream:
            return self._upstream.reader.got_an_empty_pipe
        is_piped = [file.file for file in self._files] == [None]
        return is_piped and not (self._input and self._input.bytes_read)

    @property
    def can_be_read_again(self) -> bool:
        """Whether a new reader would find the same posts in the source."""
        if self._upstream:
            return bool(self._upstream.path) or self._upstream.reader.can_be_read_again
        if isinstance(self._records, Upstream):
            return self._records.reader.can_be_read_again
        are_files = all(file.size is not None for file in self._files)
        return are_files and not isinstance(self._records, Iterator)

    @property
    def where(self) -> str:
        """The file and line of the post that iteration gave last."""
        if self._latest is None:
            return f"{_IN_MEMORY}:{self.counts.read}"
        block, index = self._latest
        self._lines = self._lines or block.lines()
        return f"{block.origin.label}:{self._lines[index]}"

    def __iter__(self) -> Iterator[Post]:
        if self._upstream:
            for post in chain.from_iterable(self._upstream.post_blocks()):
                self.counts.read += 1
                yield post
            self._take_upstreams_account(self._upstream)
            return

        def with_block(block: Block) -> Outcome[tuple[Block, Converted]]:
            outcome = self._parser.parse(block)
            return Outcome((block, outcome.result), outcome.counts, outcome.bad_lines)

        for block, converted in self._results(with_block, "Reading", workers=1):
            self._lines = None
            for post, index in zip(converted.posts, converted.indices, strict=True):
                self._latest = block, index
                yield post

    def map(
        self, job: Job[Result], description: str = "Reading", *, workers: int | None = None
    ) -> Iterator[Result]:
        """`job`'s result for each block of posts, in order. Where blocks end is not defined."""
        workers, scheduler = workers or self._settings.workers, self._settings.scheduler
        if self._upstream:
            counting = partial(_counted, job)
            results = self._upstream.map(
                counting, description, workers=workers, scheduler=scheduler
            )
            return self._results_from(self._upstream, results)
        return self._results(partial(self._parser.run, job), description, workers, scheduler)

    def _results_from(
        self, upstream: Upstream, results: Generator[tuple[int, Result], None, None]
    ) -> Iterator[Result]:
        with closing(results):
            for count, result in results:
                self.counts.read += count
                yield result
        self._take_upstreams_account(upstream)

    def _take_upstreams_account(self, upstream: Upstream) -> None:
        """How the input was understood is still worth saying. Its drops are the other step's."""
        self.counts = replace(upstream.reader.counts, read=self.counts.read, dropped=Counter())

    def _results(
        self,
        work: Callable[[Block], Outcome[Result]],
        description: str,
        workers: int | None,
        scheduler: str | None = None,
    ) -> Iterator[Result]:
        with ExitStack() as stack:
            sizes = [file.size for file in self._files]
            total = sum(filter(None, sizes)) if sizes and None not in sizes else None
            advance = stack.enter_context(track(description, total, "bytes"))
            bad_lines = self._settings.bad_lines
            aside = stack.enter_context(open_output(bad_lines)) if bad_lines else None
            outcomes = map_ordered(
                work, self._blocks(advance), workers, warm_up=2, scheduler=scheduler
            )
            for outcome in stack.enter_context(closing(outcomes)):
                for caution in outcome.counts.cautions:
                    if caution not in self.counts.cautions:
                        logger.warning("%s", caution)
                self.counts += outcome.counts
                if aside:
                    ended = (b if b.endswith(b"\n") else b + b"\n" for b in outcome.bad_lines)
                    aside.writelines(ended)
                yield outcome.result

    def _blocks(self, advance: Advance) -> Iterator[Block | None]:
        for outer in self._files:
            textless, has_posts = [], False
            for file in unpacked(outer, is_alone=len(self._files) == 1):
                try:
                    yield from self._blocks_in(file, advance if file is outer else lambda _: None)
                    has_posts = True
                except NoText as error:
                    if not file.may_hold_no_posts:
                        raise
                    textless.append((file.label, error))
            if file is not outer:
                advance(outer.size or 0)
            if textless and not has_posts:
                raise textless[0][1]
            if textless:
                count = counted(len(textless), "file")
                logger.warning(
                    "skipped %s without a text column, such as %s", count, textless[0][0]
                )
        if self._records is not None:
            yield from self._blocks_in_memory()

    def _blocks_in(self, file: InputFile, advance: Advance) -> Iterator[Block | None]:
        settings, name = self._settings, inner_name(PurePath(file_name(file.label)))
        origin = Origin(
            file.label,
            file.file and name.stem,
            settings.encoding,
            settings.date_order,
            file=file.file if settings.adds_file else None,
            path=file.path,
            context=file.context,
        )
        with file.open() as opened:
            source = self._input = Input(opened, file.label)
            reported = 0
            names = self._parser.names
            for block in read_blocks(source, origin, name.suffix.lower(), settings, names):
                if block and file.may_hold_no_posts and not reported:
                    _refuse_if_textless(block, names)
                advance(source.bytes_read - reported)
                reported = source.bytes_read
                yield block
        recorded = _NAMED_AFTER_A_PERSON.sub("a chat", file_name(file.label))
        self._inputs.append({"name": recorded, "sha256": source.digest.hexdigest()})

    def _blocks_in_memory(self) -> Iterator[Block]:
        origin = Origin(_IN_MEMORY, date_order=self._settings.date_order)
        digest, first = hashlib.sha256(), 1
        for records in record_batches(self._records):
            digest.update(marshal.dumps(records, 2))  # this version gives equal data equal bytes
            yield Records(origin, range(first, first + len(records)), records)
            first += len(records)
        self._inputs.append({"name": _IN_MEMORY, "sha256": digest.hexdigest()})


def _counted(job: Job[Result], posts: list[Post]) -> tuple[int, Result]:
    return len(posts), job(posts)


def _refuse_if_textless(block: Block, names: FieldNames) -> None:
    converted = Converter(block.origin, names).convert(copy(block).records())
    if not converted.posts and converted.failures:
        error = next(iter(converted.failures.values()))
        if isinstance(error, NoText):
            raise NoText(f"{block.origin.label}: {error.message}", error.hint)


def _files_or_records(source: Any) -> tuple[list[InputFile], Any]:
    if isinstance(source, Upstream):
        return (find_files([source.path]), None) if source.path else ([], source)
    if isinstance(source, str | os.PathLike):
        return find_files([source]), None
    if isinstance(source, Mapping) or hasattr(source, "shape"):  # a table, or one of its columns
        return [], source
    if not isinstance(source, Iterable):
        raise EmojikitError(f"posts are files, dictionaries or a DataFrame, not {source!r}")
    items = iter(source)
    first = list(islice(items, 1))
    if first and isinstance(first[0], str | os.PathLike):
        return find_files(chain(first, items)), None
    return [], chain(first, items) if items is source else source
