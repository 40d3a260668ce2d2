"""All that an artifact holds which can be a table."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import orjson

from emojikit.posts.record import Record
from emojikit.posts.writers.flat_tables import flattened
from emojikit.runtime.artifacts import Artifact

_TABLE = re.compile(r"([^./][^/]*/)?[^/]+\.jsonl")
_DOCUMENTS = ("summary.json", "metrics.json")


def tables_of(artifact: Artifact) -> Iterator[tuple[str, Callable[[], Iterable[Record]]]]:
    """Each table's name, and a function that gives its rows."""
    for file in artifact.manifest["files"]:
        name, _, kind = file.rpartition(".")
        labels = f"{name.rpartition('/')[0]}/labels"  # of the matrices in that folder
        if kind == "npy" and artifact.has(f"{labels}.jsonl"):
            yield name, partial(_matrix, artifact, name, labels)
        # A table without rows has no columns either, and no reader would open its CSV.
        elif _TABLE.fullmatch(file) and name != labels and artifact.file(file).stat().st_size:
            yield name, partial(artifact.table, name)
        elif file in _DOCUMENTS:
            leaves = flattened(artifact.json(name)).items()
            yield name, [{"key": key, "value": leaf} for key, leaf in leaves].copy
    for part, scores in (artifact.json("metrics") if artifact.has("metrics.json") else {}).items():
        for name, rows in _by_label(scores) if isinstance(scores, dict) else ():
            yield f"{part}_{name}", rows.copy


def _matrix(artifact: Artifact, name: str, labels: str) -> Iterator[Record]:
    """A square array, whose rows and columns are named by a table of one column."""
    rows = artifact.table(labels)
    [corner] = rows[0]
    names = [row[corner] for row in rows]
    for label, row in zip(names, artifact.array(name), strict=True):
        # orjson writes a float32 with the few digits that it has.
        numbers = orjson.loads(orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY))
        yield {corner: label, **dict(zip(names, numbers, strict=True))}


def _by_label(scores: dict[str, Any]) -> Iterator[tuple[str, list[Record]]]:
    """A model's scores for each label, and its confusion matrix: truth by prediction."""
    if isinstance(scores.get("labels"), dict):
        yield "labels", [{"label": label, **own} for label, own in scores["labels"].items()]
    if confusion := scores.get("confusion"):
        labels = confusion["labels"]
        rows = zip(labels, confusion["matrix"], strict=True)
        yield "confusion", [{"true label": t, **dict(zip(labels, n, strict=True))} for t, n in rows]
