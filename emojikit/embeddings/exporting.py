"""`export`: posts or an artifact's tables as CSV, and vectors in word2vec's format."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from emojikit.embeddings.csv_files import csv_chunks, flattened, matrix_chunks
from emojikit.embeddings.saved import Embeddings, open_embeddings
from emojikit.embeddings.steps import ExportOptions
from emojikit.embeddings.word2vec_files import count_lines, vector_lines
from emojikit.posts.options import ReadOptions
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError, suggestion
from emojikit.runtime.files import COMPRESSIONS, open_output
from emojikit.runtime.options import STANDARD_STREAM, StrPath

_FORMATS = {".csv": "csv", ".txt": "word2vec", ".vec": "word2vec", ".bin": "word2vec-binary"}
_TABLE = re.compile(r"([^./][^/]*/)?[^/]+\.jsonl")
_DOCUMENTS = ("summary.json", "metrics.json")

Content = Callable[[], Iterable[bytes]]


def export_artifact(options: ExportOptions) -> list[Path]:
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

    source = options.artifact
    if source == STANDARD_STREAM or (Path(source).exists() and not Path(source).is_dir()):
        if vectors_only or options.table:
            raise UsageError(f"{source} is read as posts, which make one table", "Use -o FILE.csv.")
        target = options.output if one_file else output / "posts.csv"
        return [_write(target, partial(csv_chunks, _posts(source)))]

    artifact = Artifact.open(source)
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


def _posts(source: StrPath) -> Iterator[Post]:
    reader = PostReader(source, ReadOptions(), instead_of_text="tokens")
    yield from reader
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
            leaves = flattened(artifact.json(name))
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
