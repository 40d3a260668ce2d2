"""`export`: posts or an artifact's tables as CSV, and vectors in word2vec's format."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from emojikit.commands.export import ExportOptions
from emojikit.embeddings.saved import Embeddings, open_embeddings
from emojikit.embeddings.word2vec_files import count_lines, vector_lines
from emojikit.posts.reader import PostReader
from emojikit.posts.writers.csv_files import (
    CsvBlock,
    csv_chunks,
    flattened,
    joined_blocks,
    matrix_chunks,
)
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.runtime.files import COMPRESSIONS, open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

_FORMATS = {".csv": "csv", ".txt": "word2vec", ".vec": "word2vec", ".bin": "word2vec-binary"}
_TABLE = re.compile(r"([^./][^/]*/)?[^/]+\.jsonl")
_DOCUMENTS = ("summary.json", "metrics.json")

Content = Callable[[], Iterable[bytes]]


def export_source(options: ExportOptions) -> list[Path]:
    output = Path(options.output)
    uncompressed = Path(output.stem) if output.suffix in COMPRESSIONS else output
    suggested = None if output.is_dir() else _FORMATS.get(uncompressed.suffix)
    one_file = options.output == STANDARD_STREAM or suggested is not None
    contents = _contents(options, options.to or suggested, one_file)
    if not one_file:
        if not options.table:
            _warn_of_leftovers(output, contents)
        return [_write(output / name, content) for name, content in contents.items()]
    if len(contents) > 1:
        names = ", ".join(name.removesuffix(".csv") for name in contents)
        raise UsageError(
            f"there are several tables: {names}",
            hint="Choose one with --table, or name a folder with -o.",
        )
    return [_write(options.output, *contents.values())]


def _warn_of_leftovers(folder: Path, contents: dict[str, Content]) -> None:
    """They may be an earlier study's, but are not ours to remove."""
    folders = {(folder / name).parent for name in contents if name.endswith(".csv")}
    there = {str(path.relative_to(folder)) for one in folders for path in one.glob("*.csv")}
    if others := sorted(there - contents.keys()):
        listed = ", ".join(others[:5]) + ", …" * (len(others) > 5)
        logging.getLogger(__name__).warning("%s also holds older tables: %s", folder, listed)


def _contents(options: ExportOptions, form: str | None, one_file: bool) -> dict[str, Content]:
    """What was asked for, by the name that it has in a folder."""
    tables_only = form == "csv" or options.table is not None
    vectors_only = form not in (None, "csv") or options.run is not None
    if tables_only and vectors_only:
        raise UsageError("this asks for a table and for vectors at once", "Export them in turn.")
    paths = options.paths("posts")
    if not any((path / MANIFEST).exists() for path in paths):
        if vectors_only or options.table:
            raise UsageError("this is read as posts, which make one table", "Use -o FILE.csv.")
        return {"posts.csv": partial(joined_blocks, _blocks_of_posts(options))}
    if len(paths) > 1:
        raise UsageError("export takes one artifact at a time")

    artifact = Artifact.open(paths[0])
    contents = {} if vectors_only else _tables(artifact, options.table)
    if vectors_only or (artifact.kind == "embeddings" and not tables_only and not one_file):
        run = 0 if one_file and options.run is None else options.run
        binary = form == "word2vec-binary"
        contents |= _vectors(open_embeddings(artifact), run, binary, with_counts=not one_file)
    if not contents:
        raise EmojikitError(f"{artifact.path} holds no tables")
    return contents


def _write(path: StrPath, content: Content) -> Path:
    with open_output(path) as file:
        file.writelines(content())
    return Path(path)


def _blocks_of_posts(options: ExportOptions) -> Iterator[CsvBlock]:
    reader = PostReader(options.source, options.read_settings(), instead_of_text="tokens")
    yield from reader.map(CsvBlock.of, "Exporting")
    if reader.counts.dropped.total() == reader.counts.read:
        raise EmojikitError(f"no posts to export: {reader.counts.describe()}")
    if reader.counts.dropped:
        logging.getLogger(__name__).warning("not all were exported: %s", reader.counts.describe())


def _tables(artifact: Artifact, wanted: str | None) -> dict[str, Content]:
    tables = dict(_all_tables(artifact))
    if wanted is not None and wanted not in tables:
        hint = suggestion(wanted, [*tables])
        raise EmojikitError(f"{artifact.path} has no table {wanted!r}", hint)
    return {f"{name}.csv": tables[name] for name in ([wanted] if wanted else tables)}


def _all_tables(artifact: Artifact) -> Iterator[tuple[str, Content]]:
    def table(name: str) -> Iterator[bytes]:
        return csv_chunks(artifact.table(name))

    def matrix(name: str, labels: str) -> Iterator[bytes]:
        return matrix_chunks(artifact.table(labels), artifact.array(name))

    for file in artifact.manifest["files"]:
        name, _, kind = file.rpartition(".")
        labels = f"{name.rpartition('/')[0]}/labels"  # of the matrices in that folder
        if kind == "npy" and artifact.has(f"{labels}.jsonl"):
            yield name, partial(matrix, name, labels)
        # A table without rows has no columns either, and no reader would open its CSV.
        elif _TABLE.fullmatch(file) and name != labels and artifact.file(file).stat().st_size:
            yield name, partial(table, name)
        elif file in _DOCUMENTS:
            leaves = flattened(artifact.json(name)).items()
            yield name, partial(csv_chunks, [{"key": key, "value": leaf} for key, leaf in leaves])
    for part, scores in (artifact.json("metrics") if artifact.has("metrics.json") else {}).items():
        for name, rows in _by_label(scores) if isinstance(scores, dict) else ():
            yield f"{part}_{name}", partial(csv_chunks, rows)


def _by_label(scores: dict[str, Any]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """A model's scores for each label, and its confusion matrix: truth by prediction."""
    if isinstance(scores.get("labels"), dict):
        yield "labels", [{"label": label, **own} for label, own in scores["labels"].items()]
    if confusion := scores.get("confusion"):
        labels = confusion["labels"]
        rows = zip(labels, confusion["matrix"], strict=True)
        yield "confusion", [{"true label": t, **dict(zip(labels, n, strict=True))} for t, n in rows]


def _vectors(
    embeddings: Embeddings, run: int | None, binary: bool, with_counts: bool
) -> dict[str, Content]:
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
