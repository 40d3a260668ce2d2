"""Records as CSV that R, pandas and Excel all read rightly."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any

from emojikit.posts.writers.flat_tables import Columns, as_columns, kept_on_disk

# A spreadsheet would run these. The reader takes one ' off again, so one that is there gets two.
_is_formula = re.compile(r"(?!'-')'*[-=+@\t\r]").match
# Every cell of a table is read as text, so a score or a longitude arrives as text too.
_is_number = re.compile(r"[-+]\d*[.,]?\d+(?:[eE][-+]?\d+)?").fullmatch
_FIRST_OF_A_FORMULA = frozenset("'-=+@\t\r")


def csv_cells(records: Iterable[Any]) -> Columns:
    """Each column as it will stand in the file, so that only the commas are left to add."""
    return {name: list(map(_cell, values)) for name, values in as_columns(records).items()}


def csv_chunks(blocks: Iterable[Columns]) -> Iterator[bytes]:
    """The blocks are those of `csv_cells`."""
    header: dict[str, None] = {}

    def noted(block: Columns) -> Columns:
        header.update(dict.fromkeys(block))
        return block

    with kept_on_disk(map(noted, blocks)) as kept:
        yield _header_line(header)
        for block in filter(None, kept):
            yield _lines(block, header)


def csv_bytes(records: Iterable[Any]) -> bytes:
    block = csv_cells(records)
    return _header_line(block) + (_lines(block, block) if block else b"")


def _header_line(names: Iterable[str]) -> bytes:
    """It starts with the mark from which Excel knows UTF-8."""
    return codecs.BOM_UTF8 + ",".join(map(_cell, names)).encode() + b"\r\n"


def _lines(block: Columns, header: Iterable[str]) -> bytes:
    blank = [""] * len(next(iter(block.values())))
    rows = map(",".join, zip(*(block.get(name, blank) for name in header), strict=True))
    return "".join([f"{row}\r\n" if row else '""\r\n' for row in rows]).encode()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if type(value) is bool:
        return "TRUE" if value else "FALSE"
    if isinstance(value, list):
        value = " | ".join(map(str, value))
    elif not isinstance(value, str):
        return str(value) if isinstance(value, int | float) else _cell(str(value))
    if value[:1] in _FIRST_OF_A_FORMULA and _is_formula(value) and not _is_number(value):
        value = f"'{value}"
    if "," in value or '"' in value or "\n" in value or "\r" in value:
        return '"{}"'.format(value.replace('"', '""'))
    return str(value)
