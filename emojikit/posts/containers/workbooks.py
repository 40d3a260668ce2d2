"""Spreadsheets as rows of text, and the sheets among them that hold posts."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from emojikit.posts.blocks import Records
from emojikit.posts.chunks import check_expansion
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.containers.tables import (
    ROWS_SEARCHED,
    Row,
    TableLayout,
    find_header,
    without_guards,
)
from emojikit.posts.record import as_string
from emojikit.runtime.errors import EmojikitError

_ROWS_A_BLOCK = 3000
_WIDEST_GAP = 50  # in rows or columns


def read_sheets(data: bytes, label: str) -> dict[str, list[list[str]]]:
    """The visible sheets that hold anything, each from its first row and column."""
    return {name: list(rows) for name, rows in _sheets(data, label)}


def _sheets(data: bytes, label: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_without_wide_gaps(data, label)))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.start is not None:
                    yield about.name, _rows(sheet.iter_rows(), sheet.start[1])
    except CalamineError as error:
        raise EmojikitError(
            f"{label} cannot be read as a spreadsheet: {error}",
            hint="If it is a zip archive, name the file, and do not pipe it in.",
        ) from error


def _rows(rows: Iterator[list[Any]], first_column: int) -> Iterator[list[str]]:
    margin = [""] * first_column
    for row in rows:
        cells = [c.replace("\r\n", "\n") if type(c) is str else as_string(c) for c in row]
        yield without_guards(margin + cells)


def _without_wide_gaps(data: bytes, label: str) -> bytes:
    """calamine holds every cell up to the last, so a stray one at Z1048576 takes a gigabyte."""
    from zipfile import BadZipFile, ZipFile
    from zlib import error as ZlibError

    with suppress(BadZipFile, ZlibError, RuntimeError), ZipFile(io.BytesIO(data)) as book:
        check_expansion(label, len(data), sum(member.file_size for member in book.infolist()))
        sheets = (
            n for n in book.namelist() if re.fullmatch(r"xl/worksheets/.*\.xml|content.xml", n)
        )
        if closed := {name: xml for name in sheets if (xml := _closed_up(book.read(name)))}:
            with ZipFile(packed := io.BytesIO(), "w") as copy:
                for name in book.namelist():
                    copy.writestr(name, closed.get(name) or book.read(name))
            return packed.getvalue()
    return data


def _closed_up(xml: bytes) -> bytes | None:
    """The sheet with its wide gaps narrowed, if it has far more room than content."""
    if b"<office:" in xml[:2000]:  # OpenDocument counts the empty rows and cells in a run
        narrowed, count = re.subn(rb'(-repeated=")\d{4,}"', rb'\g<1>%d"' % _WIDEST_GAP, xml)
        return narrowed if count else None
    place = re.compile(rb' r="([A-Z]*)(\d+)"')
    last = place.search(xml, max(xml.rfind(b"row "), 0))
    width = 26 ** next((n for n in (3, 2) if re.search(rb' r="[A-Z]{%d}' % n, xml)), 1)
    if not last or int(last[2]) * width < 1_000_000 + len(xml):
        return None
    places = place.findall(xml)
    row_at = _narrowed({int(row) for _, row in places})
    letters = [b"", *(bytes([letter]) for letter in range(ord("A"), ord("Z") + 1))]
    names = sorted({a + b + c for a in letters for b in letters for c in letters}, key=_by_length)
    number_of = {name: number for number, name in enumerate(names)}
    column_at = _narrowed({number_of.get(column, 0) for column, _ in places})
    return place.sub(
        lambda m: b' r="%s%d"' % (names[column_at[number_of.get(m[1], 0)]], row_at[int(m[2])]), xml
    )


def _by_length(name: bytes) -> tuple[int, bytes]:
    return len(name), name


def _narrowed(numbers: set[int]) -> dict[int, int]:
    moved, before = {0: 0}, 0
    for number in sorted(numbers):
        moved[number], before = moved[before] + min(number - before, _WIDEST_GAP), number
    return moved


def _blocks(opened: Opened) -> Iterator[Records]:
    """Every sheet that has a text column."""
    origin, names = opened.origin, opened.names
    sheets = {}
    for name, rows in _sheets(b"".join(filter(None, opened.chunks)), origin.label):
        first = list(islice(rows, ROWS_SEARCHED))
        start, known = (-1, 0) if opened.header else find_header(first, names)
        sheets[name] = enumerate(chain(first, rows), 1), start, known
    # A sheet of notes may have "Comments" too: posts are where the header says the most.
    most_known = max((known for _, _, known in sheets.values()), default=0)
    for name, (numbered, start, known) in sheets.items():
        if known < most_known and known <= 1:
            if known:
                logging.getLogger(__name__).warning("%s: skipped the sheet %s", origin.label, name)
            continue
        above: list[Row] = [(1, opened.header)] if opened.header else [*islice(numbered, start + 1)]
        *titles, header = above
        batch = list(islice(numbered, _ROWS_A_BLOCK))
        label = f"{origin.label} ({name})" if len(sheets) > 1 else origin.label
        table = TableLayout(header, batch, ",", replace(origin, label=label), names)
        while batch:
            yield Records(table.origin, *table.numbered_records(batch, titles))
            batch, titles = list(islice(numbered, _ROWS_A_BLOCK)), []


CONTAINER = Container(
    lambda opened: opened.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")),
    _blocks,
    (".xlsx", ".xlsm", ".xls", ".ods"),
    "xlsx",
    is_binary=True,
)
