"""`export`: an artifact's tables as CSV, and its vectors in word2vec's format."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from emojikit.embeddings.saved import Embeddings, open_embeddings
from emojikit.embeddings.steps import ExportOptions
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.runtime.files import COMPRESSIONS, open_output
from emojikit.runtime.options import STANDARD_STREAM, StrPath

_FORMATS = {".csv": "csv", ".txt": "word2vec", ".vec": "word2vec", ".bin": "word2vec-binary"}
_TABLE = re.compile(r"([^./][^/]*/)?[^/]+\.jsonl")
_DOCUMENTS = ("summary.json", "metrics.json")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SPACE = re.compile(r"\s")

Content = Callable[[], Iterable[bytes]]


def export_artifact(options: ExportOptions) -> list[Path]:
    artifact = Artifact.open(options.artifact)
    output = Path(options.output)
    suggested = _FORMATS.get(
        (Path(output.stem) if output.suffix in COMPRESSIONS else output).suffix
    )
    one_file = options.output == STANDARD_STREAM or (suggested and not output.is_dir())
    form = options.format or (suggested if one_file else None)
    tables_only = form == "csv" or options.table is not None
    vectors_only = form not in (None, "csv") or options.run is not None
    if tables_only and vectors_only:
        raise UsageError("this asks for a table and for vectors at once", "Export them in turn.")

    contents = {} if vectors_only else _tables(artifact, options.table)
    if vectors_only or (artifact.kind == "embeddings" and not tables_only and not one_file):
        run = 0 if one_file and options.run is None else options.run
        contents |= _vectors(
            open_embeddings(artifact), run, form == "word2vec-binary", not one_file
        )
    if not contents:
        raise EmojikitError(f"{artifact.path} holds no tables")
    if not one_file:
        return [_write(output / name, content) for name, content in contents.items()]
    if len(contents) > 1:
        names = ", ".join(name.removesuffix(".csv") for name in contents)
        raise UsageError(
            f"{artifact.path} has several tables: {names}",
            hint="Choose one with --table, or name a folder with -o.",
        )
    return [_write(options.output, *contents.values())]


def _write(path: StrPath, content: Content) -> Path:
    with open_output(path) as file:
        file.writelines(content())
    return Path(path)


def _tables(artifact: Artifact, wanted: str | None) -> dict[str, Content]:
    # A table without rows has no columns either, and no reader would open its CSV.
    files = {
        name.rpartition(".")[0]: name
        for name in artifact.manifest["files"]
        if (_TABLE.fullmatch(name) or name in _DOCUMENTS) and artifact.file(name).stat().st_size
    }
    if wanted is not None and wanted not in files:
        raise EmojikitError(
            f"{artifact.path} has no table {wanted!r}", suggestion(wanted, [*files])
        )
    chosen = [wanted] if wanted else files
    return {f"{name}.csv": partial(_table_as_csv, artifact, files[name]) for name in chosen}


def _table_as_csv(artifact: Artifact, file: str) -> list[bytes]:
    name = file.rpartition(".")[0]
    if file in _DOCUMENTS:
        leaves = _flattened(artifact.json(name))
        return [csv_bytes([{"key": key, "value": value} for key, value in leaves])]
    return [csv_bytes([dict(_flattened(row)) for row in artifact.table(name)])]


def csv_bytes(rows: list[dict[str, Any]]) -> bytes:
    """Rows as CSV, with the byte-order mark from which Excel knows UTF-8."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _flattened(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of nested data, under dotted keys. A list of plain values is one leaf."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, Mapping):
        yield key or "value", value
        return
    for name, inner in value.items():
        yield from _flattened(inner, f"{key}.{name}" if key else str(name))


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, list):
        value = " | ".join(map(str, value))
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _vectors(
    embeddings: Embeddings, run: int | None, binary: bool, with_counts: bool
) -> dict[str, Content]:
    runs = range(len(embeddings.runs))
    if run is not None and run not in runs:
        raise EmojikitError(f"{embeddings.name} has runs 0 to {runs[-1]}, and no run {run}")
    words = [_SPACE.sub("_", token).encode() for token in embeddings.tokens]

    def lines(number: int) -> Iterator[bytes]:
        yield b"%d %d\n" % embeddings.runs.shape[1:]
        for word, vector in zip(words, embeddings.runs[number], strict=True):
            if binary:
                numbers = vector.astype("<f4").tobytes()
            else:  # the shortest digits that read back as the same numbers
                listed = orjson.dumps(vector, option=orjson.OPT_SERIALIZE_NUMPY)
                numbers = listed[1:-1].replace(b",", b" ")
            yield b"%s %s\n" % (word, numbers)

    def counts() -> Iterator[bytes]:
        return (b"%s %d\n" % (word, embeddings.count(row) or 0) for row, word in enumerate(words))

    suffix = "bin" if binary else "txt"
    chosen = runs if run is None else [run]
    files: dict[str, Content] = {f"vectors-{i}.{suffix}": partial(lines, i) for i in chosen}
    return files | ({"counts.txt": counts} if with_counts else {})
