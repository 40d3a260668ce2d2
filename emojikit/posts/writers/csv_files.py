"""Records as CSV that R, pandas and Excel all read rightly."""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import orjson

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Every cell of a table is read as text, so a score or a longitude arrives as text too.
_is_number = re.compile(r"[-+]\d*[.,]?\d+(?:[eE][-+]?\d+)?").fullmatch
_NESTED = frozenset({dict, list})


class CsvBlock(NamedTuple):
    """Some records as lines of CSV, with the columns that these records have."""

    columns: list[str]
    lines: bytes

    @classmethod
    def of(cls, records: Iterable[Any]) -> Self:
        rows = list(map(flattened, records))
        columns = list(dict.fromkeys(chain.from_iterable(rows)))
        return cls(columns, _lines(map(row.get, columns) for row in rows))

    def under(self, header: list[str]) -> bytes:
        if self.columns == header:
            return self.lines
        csv.field_size_limit(max(csv.field_size_limit(), len(self.lines)))
        places = [self.columns.index(name) if name in self.columns else -1 for name in header]
        rows = csv.reader(io.StringIO(self.lines.decode(), newline=""))
        return _lines_as_they_are(map([*row, ""].__getitem__, places) for row in rows)


def joined_blocks(blocks: Iterable[CsvBlock]) -> Iterator[bytes]:
    """Any block may bring a new column, so the lines wait on disk until the header is known."""
    with tempfile.TemporaryFile() as waiting:
        layouts = [(block.columns, waiting.write(block.lines)) for block in blocks]
        header = list(dict.fromkeys(name for columns, _ in layouts for name in columns))
        yield _header_line(header)
        waiting.seek(0)
        for columns, size in layouts:
            yield CsvBlock(columns, waiting.read(size)).under(header)


def csv_chunks(records: Iterable[Any]) -> Iterator[bytes]:
    block = CsvBlock.of(records)
    yield _header_line(block.columns)
    yield block.lines


def csv_bytes(records: Iterable[Any]) -> bytes:
    return b"".join(csv_chunks(records))


def matrix_chunks(labels: Sequence[Mapping[str, str]], matrix: Iterable[Any]) -> Iterator[bytes]:
    """A square array, whose rows and columns are named by a table of one column."""
    [corner] = labels[0]
    names = [label[corner] for label in labels]
    yield _header_line([corner, *names])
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


def _header_line(columns: list[str]) -> bytes:
    return codecs.BOM_UTF8 + _lines([columns])  # the mark from which Excel knows UTF-8


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    return _lines_as_they_are(map(_cell, row) for row in rows)


def _lines_as_they_are(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, list):
        value = " | ".join(map(str, value))
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS) and not _is_number(value):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return value
