"""The `export` command."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Summary
from emojikit.posts.record import Post, as_record
from emojikit.posts.settings import Source
from emojikit.posts.writers.destinations import Content, warn_of_leftovers, write_file, write_folder
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.runtime.files import format_suffix
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, or_temporary
from emojikit.runtime.wording import counted, listed

if TYPE_CHECKING:
    from emojikit.posts.account import ReadCounts
    from emojikit.posts.reader import PostReader

Form = Literal["csv", "parquet", "word2vec", "word2vec-binary"]
_FORMS: dict[str, Form] = {
    ".csv": "csv",
    ".parquet": "parquet",
    ".txt": "word2vec",
    ".vec": "word2vec",
    ".bin": "word2vec-binary",
}


@dataclass(frozen=True)
class ExportOptions(ReadOptions):
    prints_by_default: ClassVar[bool] = True

    source: Annotated[
        Source,
        Option("Posts, or any folder that emojikit made. Default: standard input.", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option(
            "A .csv or .parquet file for one table, a .txt, .vec or .bin file for vectors, or a "
            "folder for everything. Default: standard output.",
            short="-o",
            path="output",
        ),
    ] = None
    table: Annotated[str | None, Option("Export only this table.", metavar="NAME")] = None
    run: Annotated[
        int | None, Option("Export only the vectors of this run, counted from 0.", minimum=0)
    ] = None
    to: Annotated[
        Form | None, Option("The format, where -o does not say it. Default: CSV for tables.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        named = self.named_form()
        if named in ("csv", "parquet") and self.to not in (None, named):
            raise UsageError(f"--to {self.to} does not fit the name {self.output}")

    def uses_scheduler(self) -> bool:
        return not self.artifacts()

    def artifacts(self) -> list[Path]:
        return [path for path in self.paths("posts") if (path / MANIFEST).exists()]

    def named_form(self) -> Form | None:
        """What the output's extension asks for; None for a folder or a stream."""
        name = os.fspath(self.output or "").lower()
        if name.endswith(("/", os.sep)) or Path(self.output or "").is_dir():
            return None
        path, suffix = Path(name), format_suffix(name)
        # "tables-0.5" and "run.2024" are folders.
        if suffix not in _FORMS and re.fullmatch(r"\.[a-z]\w*", path.suffix):
            raise UsageError(
                f"export does not write {suffix or path.suffix} files",
                hint=f"Use one of {listed(_FORMS, 'or')}, or end a folder's name with /. Excel "
                "opens the CSV, and `emojikit filter` writes JSONL.",
            )
        return _FORMS.get(suffix)


class Exported(Result, list[Path]):
    """The files that were written."""

    def __init__(self, files: list[Path], options: ExportOptions, counts: "ReadCounts | None"):
        super().__init__(files)
        self._options, self._counts = options, counts

    def describe(self) -> Summary:
        output, counts = self._options.output, self._counts
        place = "standard output" if output == STANDARD_STREAM else os.fspath(output or "")
        if counts:
            kept = counted(counts.read - counts.dropped.total(), "post")
            reasons = listed(f"{n:,} {reason}" for reason, n in counts.dropped.most_common())
            file = place if output == STANDARD_STREAM else self[0]
            parts = [reasons and f"Left out {reasons}.", *counts.sentences()]
            return Summary(f"Exported {kept} to {file}.", parts)
        source = self._options.artifacts()[0].name
        if len(self) == 1 and self[0] == Path(output or ""):
            what = f"the table {self._options.table}" if self._options.table else "one file"
            return Summary(f"Exported {what} from {source} to {place}.")
        inside = [path.relative_to(place).parts for path in self]
        names = dict.fromkeys(parts[0] + "/" * (len(parts) > 1) for parts in inside)
        finding = f"Exported {counted(len(self), 'file')} from {source} to {place}."
        return Summary(finding, [f"They are {listed(names)}."])

    def tables(self) -> Tables:
        files = [path for path in self if path.is_file()]
        return {"files": lambda: [{"file": str(f), "bytes": f.stat().st_size} for f in files]}

    def save(self, path: StrPath) -> Self:
        options = replace(self._options, output=path)
        if len(self) == 1 and self[0].is_file() and self[0].suffixes == Path(path).suffixes:
            # The posts may have come from a generator, which cannot give them again.
            return type(self)([Path(shutil.copyfile(self[0], path))], options, self._counts)
        again = _export(options)
        return type(self)(again, options, again._counts)


@step(ExportOptions)
def export(options: ExportOptions) -> Exported:
    """Write posts or results as CSV or Parquet, and vectors in word2vec's format.

    The tables open in R, pandas and Excel. In a CSV file, text that a spreadsheet would run as a
    formula gets a ' before it, which emojikit takes off again when it reads the file.

    Example:
      emojikit export predicted.jsonl -o predicted.csv
      emojikit export east-west -o tables
      emojikit export us.w2v --run 0 -o us.vec
    """
    return _export(options)


def _export(options: ExportOptions) -> Exported:
    output = or_temporary(options.output, "tables")
    options = replace(options, output=options.output or output)
    form = options.to or options.named_form()
    is_stream = options.output == STANDARD_STREAM or output.is_char_device() or output.is_fifo()
    one_file = is_stream or options.named_form() is not None
    reader = None
    if options.artifacts():
        contents = _contents_of_artifact(options, form, one_file)
    elif _is_for_vectors(form) or options.table or options.run is not None:
        raise UsageError("this is read as posts, which make one table", "Use -o FILE.csv.")
    else:
        from emojikit.posts.reader import PostReader

        reader = PostReader(options.source, options.read_settings(), instead_of_text="tokens")
        contents = {f"posts.{form or 'csv'}": partial(_table_of_posts, reader, form or "csv")}
    if not one_file:
        files = write_folder(output, contents)
        if not options.table:
            warn_of_leftovers(output, files)
    elif len(contents) == 1:
        [content], is_binary = contents.values(), form in ("parquet", "word2vec-binary")
        files = [write_file(options.output or output, content, is_binary=is_binary)]
    else:
        raise UsageError(
            f"there are several tables: {', '.join(name.rpartition('.')[0] for name in contents)}",
            hint="Choose one with --table, or name a folder with -o.",
        )
    return Exported(files, options, reader.counts if reader else None)


def _is_for_vectors(form: Form | None) -> bool:
    return form in ("word2vec", "word2vec-binary")


def _table_of_posts(reader: "PostReader", form: str) -> Iterator[bytes]:
    from emojikit.posts.writers.formats import WRITERS

    def blocks() -> Iterator[object]:
        yield from reader.map(partial(_prepared, WRITERS[form].prepare), "Exporting")
        if reader.counts.dropped.total() == reader.counts.read:
            raise EmojikitError(f"no posts to export: {reader.counts.describe()}")

    return WRITERS[form].chunks(blocks())


def _prepared(prepare: Callable[[list[Post]], object], posts: list[Post]) -> object:
    for post in posts:  # `predict` puts this on its first post, and it is about none of them
        as_record(post).pop("model_card", None)
    return prepare(posts)


def _contents_of_artifact(
    options: ExportOptions, form: Form | None, one_file: bool
) -> dict[str, Content]:
    """What was asked for, by the name that it has in a folder."""
    tables_only = options.table is not None or (form is not None and not _is_for_vectors(form))
    vectors_only = _is_for_vectors(form) or options.run is not None
    if tables_only and vectors_only:
        raise UsageError("this asks for a table and for vectors at once", "Export them in turn.")
    if len(options.paths("posts")) > 1:
        raise UsageError("export takes one result at a time")
    artifact = Artifact.open(options.artifacts()[0])
    contents = {} if vectors_only else _tables(artifact, options.table, form or "csv")
    if vectors_only or (artifact.kind == "embeddings" and not tables_only and not one_file):
        run = 0 if one_file and options.run is None else options.run
        contents |= _vectors(artifact, run, form == "word2vec-binary", with_counts=not one_file)
    if not contents:
        raise EmojikitError(f"{artifact.path} holds no tables")
    return contents


def _tables(artifact: Artifact, wanted: str | None, form: str) -> dict[str, Content]:
    from emojikit.posts.writers.artifact_tables import tables_of
    from emojikit.posts.writers.formats import WRITERS

    tables, writer = dict(tables_of(artifact)), WRITERS[form]
    if wanted is not None and wanted not in tables:
        hint = suggestion(wanted, [*tables])
        raise EmojikitError(f"{artifact.path} has no table {wanted!r}", hint)

    def content(name: str) -> Iterator[bytes]:
        return writer.chunks([writer.prepare(tables[name]())])

    return {f"{name}.{form}": partial(content, name) for name in ([wanted] if wanted else tables)}


def _vectors(
    artifact: Artifact, run: int | None, binary: bool, with_counts: bool
) -> dict[str, Content]:
    from emojikit.embeddings.saved import open_embeddings
    from emojikit.embeddings.word2vec_files import count_lines, vector_lines

    embeddings = open_embeddings(artifact)
    runs, tokens = range(len(embeddings.runs)), embeddings.tokens
    if run is not None and run not in runs:
        raise EmojikitError(f"{embeddings.name} has runs 0 to {runs[-1]}, and no run {run}")
    suffix = "bin" if binary else "txt"
    files: dict[str, Content] = {
        f"vectors-{i}.{suffix}": partial(vector_lines, tokens, embeddings.runs[i], binary)
        for i in (runs if run is None else [run])
    }
    if with_counts and embeddings.counts is not None:
        files["counts.txt"] = partial(count_lines, tokens, embeddings.counts)
    return files
