"""Records as CSV that R, pandas and Excel all read rightly."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from emojikit.runtime.files import json_lines

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_BYTES_AT_ONCE = 1 << 20


def csv_chunks(records: Iterable[Any]) -> Iterator[bytes]:
    """Any record may bring a new column, so the rows wait on disk until the header is known."""
    columns: dict[str, None] = {}
    with tempfile.TemporaryFile() as waiting:
        for record in records:
            row = dict(flattened(record))
            columns |= dict.fromkeys(row)
            waiting.write(json_lines([row]))
        waiting.seek(0)
        yield codecs.BOM_UTF8 + _lines([columns])  # the mark from which Excel knows UTF-8
        while lines := waiting.readlines(_BYTES_AT_ONCE):
            yield _lines(map(row.get, columns) for row in map(orjson.loads, lines))


def csv_bytes(records: Iterable[Any]) -> bytes:
    return b"".join(csv_chunks(records))


def matrix_chunks(labels: Sequence[Mapping[str, str]], matrix: Iterable[Any]) -> Iterator[bytes]:
    """A square array, whose rows and columns are named by a table of one column."""
    [corner] = labels[0]
    names = [label[corner] for label in labels]
    yield codecs.BOM_UTF8 + _lines([[corner, *names]])
    for name, row in zip(names, matrix, strict=True):
        numbers = orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
        yield b"%s,%s\r\n" % (_lines([[name]]).rstrip(), numbers)


def flattened(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of nested data, under dotted keys. A list of plain values is one leaf."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, Mapping):
        yield key or "value", value
        return
    for name, inner in value.items():
        yield from flattened(inner, f"{key}.{name}" if key else str(name))


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, list):
        value = " | ".join(map(str, value))
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
