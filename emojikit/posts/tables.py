"""CSV, TSV and spreadsheets: find the header, then make a record of each row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from statistics import mode
from typing import Any

from emojikit.posts.blocks import Origin, Records, Unreadable, not_in_encoding
from emojikit.posts.dates import evident_order
from emojikit.posts.inputs import LONGEST_RECORD
from emojikit.posts.record import FIELD_NAMED, TEXT_NAMES, as_string, plain_name
from emojikit.posts.sources import FieldNames, recognise, text_column
from emojikit.runtime.errors import EmojikitError

_ROWS_SEARCHED = 30
_ROWS_A_BLOCK = 3000
_UNDECODED = re.compile("[\udc80-\udcff]")

# A row's line, its cells (or why it has none), and its text in the file.
Row = tuple[int, Sequence[str] | Unreadable, str | None]


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header_row: int
    width: int
    names_text: bool  # whether the header has a column that is known to hold text


def find_layout(head: bytes, names: FieldNames) -> Layout:
    """The delimiter that gives the most convincing header."""
    text = head[: 1 << 16].decode("utf-8-sig", "replace")

    def rate(delimiter: str) -> tuple[tuple[int, int, int], Layout]:
        lines = io.StringIO(text, newline="")
        rows = list(islice(csv.reader(lines, delimiter=delimiter), _ROWS_SEARCHED))
        index, known = _find_header(rows, names)
        width = len(rows[index]) if rows else 0
        alike = sum(len(row) == width for row in rows) if width > 1 else 0
        return (known, alike, width), Layout(delimiter, index, width, known > 0)

    return max(map(rate, ",\t;|"), key=lambda rated: rated[0])[1]


def _find_header(rows: Sequence[Sequence[str]], names: FieldNames) -> tuple[int, int]:
    """The header's index, and how many known names it has. Titles may stand above it."""
    text_names = {plain_name(names.text)} if names.text else TEXT_NAMES
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = mode(filter(None, widths)) if any(widths) else 0
    candidates = []
    for index, row in enumerate(rows):
        cells = [plain_name(cell) for cell in row]
        known = sum(cell in text_names or cell in FIELD_NAMED for cell in cells)
        # One known word does not make a header of a row that follows others as wide: 7,comment,Hi.
        opens_a_table = max(widths[:index], default=0) < widths[index] or not widths[index - 1]
        if any(cell in text_names for cell in cells) and (known > 1 or opens_a_table):
            candidates.append((known, widths[index], -index))
    if not candidates:
        return next((index for index, width in enumerate(widths) if width >= usual), 0), 0
    known, _, index = max(candidates)
    return -index, known


def delimited_blocks(
    chunks: Iterable[tuple[int, bytes] | None], layout: Layout, origin: Origin, names: FieldNames
) -> Iterator[Records]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    texts = (chunk[1].decode("utf-8-sig", "surrogateescape") for chunk in chunks if chunk)
    lines = chain.from_iterable(io.StringIO(text, newline=None) for text in texts)
    rows = _delimited_rows(lines, layout, origin.encoding)
    return _blocks(islice(rows, layout.header_row, None), layout.delimiter, origin, names)


def _delimited_rows(lines: Iterator[str], layout: Layout, encoding: str) -> Iterator[Row]:
    taken: list[str] = []

    def taking() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(taking(), delimiter=layout.delimiter, strict=True)
    number = 1
    while True:
        cells: Sequence[str] | Unreadable
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = Unreadable(f"the quotation marks do not pair up ({error})")
        rows: list[Row] = [(number, cells, "".join(taken))]
        # Many programs write TSV without quoting, and a post may well begin with a quotation mark.
        if layout.delimiter == "\t" and (len(taken) > 1 or isinstance(cells, Unreadable)):
            split = [line.rstrip("\n").split("\t") for line in taken]
            if all(len(row) == layout.width for row in split):
                rows = list(zip(range(number, number + len(taken)), split, taken, strict=True))
        for line, cells, raw in rows:
            if raw and not raw.isascii() and (byte := _UNDECODED.search(raw)):
                cells = not_in_encoding(ord(byte[0]) - 0xDC00, encoding)
            yield line, cells, raw
        number += len(taken)
        taken.clear()


def spreadsheet_blocks(data: bytes, origin: Origin, names: FieldNames) -> Iterator[Records]:
    """Every visible sheet that has a text column."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise EmojikitError(
            f"{origin.label} cannot be read as a spreadsheet: {error}",
            hint="If it is a ZIP archive, unpack it first.",
        ) from error
    tables = {
        name: [list(map(_cell, row)) for row in rows] for name, rows in sheets.items() if rows
    }
    headers = {name: _find_header(rows[:_ROWS_SEARCHED], names) for name, rows in tables.items()}
    # A sheet of notes may have "Comments" too: posts are where the header says the most.
    most_known = max((known for _, known in headers.values()), default=0)
    for name, (start, known) in headers.items():
        if known == most_known or known > 1:
            rows = ((n, row, None) for n, row in enumerate(tables[name][start:], start + 1))
            label = f"{origin.label} ({name})" if len(tables) > 1 else origin.label
            yield from _blocks(rows, ",", replace(origin, label=label), names)


def _cell(value: Any) -> str:
    return value.replace("\r\n", "\n") if isinstance(value, str) else as_string(value)


def _blocks(
    rows: Iterator[Row], delimiter: str, origin: Origin, names: FieldNames
) -> Iterator[Records]:
    line, cells, _ = next(rows, (1, [], None))
    if isinstance(cells, Unreadable):
        raise EmojikitError(f"{origin.label}:{line}: {cells.cause}", cells.hint)
    if not any(cells):
        return
    try:
        header = _Header(cells, delimiter, names)
    except EmojikitError as error:
        raise EmojikitError(f"{origin.label}:{line}: {error.message}", error.hint) from error
    origin = replace(origin, is_table=True)
    while batch := list(islice(rows, _ROWS_A_BLOCK)):
        entries = [(n, record, raw) for n, cells, raw in batch if (record := header.record(cells))]
        if origin.date_order is None and header.dates:
            dates = (r[c] for _, r, _ in entries if isinstance(r, dict) for c in header.dates)
            origin = replace(origin, date_order=evident_order(dates))
        yield Records(origin, entries)


class _Header:
    def __init__(self, cells: Sequence[str], delimiter: str, names: FieldNames) -> None:
        self._cells, self._delimiter = cells, delimiter
        given = [cell.strip().strip('"') for cell in cells]
        self._columns = [
            name if name and name not in given[:index] else f"{name or 'column'}_{index + 1}"
            for index, name in enumerate(given)
        ]
        named = tuple(filter(None, given))
        recognise(named, names, is_table=True)  # a header without text fails here, once
        self._text = given.index(text_column(named, names))
        # A post that was split at its commas runs on into the unnamed columns after it.
        later = range(self._text + 1, len(given))
        self._text_end = next((index for index in later if given[index]), len(given))
        self._spills = self._text_end > self._text + 1 or len(given) == 1
        self._is_padded = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
        self._unnamed = [c for c, name in zip(self._columns, given, strict=True) if not name]
        mapped = dict(names.fields).get("created_at")
        self.dates = [
            n for n in named if n == mapped or FIELD_NAMED.get(plain_name(n)) == "created_at"
        ]

    def record(self, cells: Sequence[str] | Unreadable) -> dict[str, str] | Unreadable | None:
        if isinstance(cells, Unreadable):
            return cells
        if cells == self._cells or not any(map(str.strip, cells)):  # files joined with cat
            return None
        cells = [cell.strip() for cell in cells] if self._is_padded else list(cells)
        width = len(self._columns)
        if self._spills:
            end = len(cells) if width == 1 else self._text_end
            parts = cells[self._text : end]
            while len(parts) > 1 and not parts[-1]:
                parts.pop()
            cells[self._text : end] = [self._delimiter.join(parts)] + [""] * (end - self._text - 1)
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                return Unreadable(f"the row has {len(cells)} cells, and the header has {width}")
            cells += [""] * (width - len(cells))
        record = dict(zip(self._columns, cells, strict=False))
        for column in self._unnamed:
            if not record[column]:
                del record[column]
        return record
