"""Records as CSV that R, pandas and Excel all read rightly."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import orjson

from emojikit.runtime.files import json_lines

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NESTED = frozenset({dict, list})
_ROWS_AT_ONCE = 1000


def csv_chunks(records: Iterable[Any]) -> Iterator[bytes]:
    """Any record may bring a new column, so the rows wait on disk until the header is known."""
    columns: dict[str, None] = {}
    rows = map(flattened, records)
    with tempfile.TemporaryFile() as waiting:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            columns |= dict.fromkeys(chain.from_iterable(batch))
            waiting.write(json_lines([batch]))
        waiting.seek(0)
        yield codecs.BOM_UTF8 + _lines([columns])  # the mark from which Excel knows UTF-8
        for line in waiting:
            yield _lines(map(row.get, columns) for row in orjson.loads(line))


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


def flattened(value: Any, key: str = "") -> dict[str, Any]:
    """The leaves of nested data, under dotted keys. A list of plain values is one leaf."""
    if isinstance(value, list) and not _NESTED.isdisjoint(map(type, value)):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {key or "value": value}
    leaves: dict[str, Any] = {}
    for name, inner in value.items():
        path = f"{key}.{name}" if key else str(name)
        if isinstance(inner, (dict, list)):
            leaves |= flattened(inner, path)
        else:
            leaves[path] = inner
    return leaves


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
