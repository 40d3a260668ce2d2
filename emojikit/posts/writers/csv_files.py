"""Records as CSV that R, pandas and Excel all read rightly."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any

from emojikit.posts.writers.flat_tables import Columns, as_columns, kept_on_disk

# A spreadsheet would run these. The reader takes one ' off again, so one that is there gets two.
_is_formula = re.compile(r"(?!'-')'*[-=+@\t\r]").match
# Every cell of a table is read as text, so a score or a longitude arrives as text too.
_is_number = re.compile(r"[-+]\d*[.,]?\d+(?:[eE][-+]?\d+)?|-inf").fullmatch
_may_be_formula = re.compile("\0['=+@\t\r-]").search


def csv_cells(records: Iterable[Any]) -> Columns:
    """Each column as it will stand in the file, so that only the commas are left to add."""
    return {name: _cells(values) for name, values in as_columns(records).items()}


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
    return codecs.BOM_UTF8 + ",".join(_cells([*names])).encode() + b"\r\n"


def _lines(block: Columns, header: Iterable[str]) -> bytes:
    blank = [""] * len(next(iter(block.values())))
    rows = map(",".join, zip(*(block.get(name, blank) for name in header), strict=True))
    return "".join([f"{row}\r\n" if row else '""\r\n' for row in rows]).encode()


def _cells(values: list[Any]) -> list[str]:
    """Most columns need neither guards nor quotes, which one look at all of their text shows."""
    cells = values if set(map(type, values)) == {str} else list(map(_as_text, values))
    whole = "\0".join(["", *cells])
    if _may_be_formula(whole):
        cells = [
            f"'{cell}" if _is_formula(cell) and not _is_number(cell) else cell for cell in cells
        ]
    if '"' in whole or "," in whole or "\n" in whole or "\r" in whole:
        return [
            '"' + cell.replace('"', '""') + '"'
            if "," in cell or '"' in cell or "\n" in cell or "\r" in cell
            else cell
            for cell in cells
        ]
    return cells


def _as_text(value: Any) -> str:
    if type(value) is list:
        return " | ".join(map(str, value))
    if type(value) is bool:
        return "TRUE" if value else "FALSE"
    return "" if value is None else str(value)
