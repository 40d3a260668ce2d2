"""Rows of cells, from any kind of table: find the header, then make a record of each row."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress, count
from typing import Any

from emojikit.posts.blocks import Note, Origin, Unreadable
from emojikit.posts.columns import (
    FIELD_NAMED,
    TEXT_NAMES,
    FieldNames,
    NoText,
    check_named_fields,
    is_prose,
    layout_of,
    text_column,
)
from emojikit.posts.converting import source_of
from emojikit.posts.dates import evident_order
from emojikit.posts.record import Record, distinct_names, plain_name
from emojikit.posts.sources import SOURCES
from emojikit.runtime.errors import EmojikitError

ROWS_SEARCHED = 30
# What `export` and forums put before a cell that a spreadsheet would run. '-' is a face.
GUARDED_FORMULA = re.compile(r"'(?!-')'*[-=+@\t\r]")
_ROWS_SAMPLED = 200
_REPEATED_HEADER = Note("Skipped {} that repeated the header.", "row")
_TITLE = Note("Skipped {} above the header.", "row")
_QUESTIONS = Note("Skipped {} in which Qualtrics describes its questions.", "row")
_OF_QUALTRICS = frozenset({"startdate", "recordeddate", "responseid"})
_DESCRIPTION = re.compile(r'(?:Start Date|Recorded Date|Response ID)$|\{"ImportId"')
_NAMIBIA = Note("The country NA was read as Namibia in {}. If it means no country, empty the cell.")
_GAPS = frozenset({"NA", "nan", "NaN", "<NA>"})  # each may also be a post, and NA is a country
_CODE = re.compile("[A-Z]{2}|APAC|EMEA")
_SHORT_ROW = Note(
    "The text was missing from {} with too few cells. "
    "A post is cut short like that if it has a line break and no quotation marks around it.",
    "row",
)

# A row's line, and its cells or why it has none.
Row = tuple[int, Sequence[str] | Unreadable]


def find_header(rows: Sequence[Sequence[str]], names: FieldNames) -> tuple[int, int]:
    """The header's index, and how many known names it has. Titles may stand above it."""
    text_names = {plain_name(names.text)} if names.text else TEXT_NAMES
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = max(filter(None, widths), key=widths.count, default=0)
    candidates = []
    for index, row in enumerate(rows):
        cells = [plain_name(cell[:80]) for cell in row]
        known = sum(cell in text_names or cell in FIELD_NAMED for cell in cells)
        # One known word does not make a header of a row that follows others as wide: 7,comment,Hi.
        opens_a_table = max(widths[:index], default=0) < widths[index] or not widths[index - 1]
        if any(cell in text_names for cell in cells) and (known > 1 or opens_a_table):
            candidates.append((known, widths[index], -index))
    for index, row in enumerate(rows) if not candidates else ():
        if widths[index] > 2 and source_of(tuple(_as_its_tool_spells([*row])), names, True):
            return index, widths[index]
    if not candidates:
        # pandas and R leave the first heading empty.
        is_wide = (w >= usual - (w > 1 and not row[0]) for row, w in zip(rows, widths, strict=True))
        return next(compress(count(), is_wide), 0), 0
    known, _, index = max(candidates)
    return -index, known


def _as_its_tool_spells(header: list[str]) -> list[str]:
    """Post Number again for Post.Number or POST_NUMBER, if the table is then a known export."""
    for source in SOURCES:
        spellings = {plain_name(column): column.strip() for column in source.header.split(",")}
        respelled = [spellings.get(plain_name(column)) or column for column in header]
        if source.header and source.recognises(set(respelled)):
            return respelled if len(set(respelled)) == len(set(header)) else header
    return header


def without_guards(cells: Sequence[str]) -> list[str]:
    return [cell[1:] if cell[:1] == "'" and GUARDED_FORMULA.match(cell) else cell for cell in cells]


class TableLayout:
    """A header, and what the first rows under it show: the text's column and the order of dates."""

    def __init__(
        self,
        header: Row,
        rows: Sequence[Row],
        delimiter: str,
        origin: Origin,
        names: FieldNames,
        quotes_words: bool = False,
    ) -> None:
        line, cells = header
        if isinstance(cells, Unreadable):
            raise EmojikitError(f"{origin.label}:{line}: {cells.cause}", cells.hint)
        cells = ["", *cells] if quotes_words and _has_row_names(cells, rows) else cells
        self._cells, self._delimiter = list(cells), delimiter
        given = [cell.strip().strip('"') for cell in cells]
        given = given if names.text else _as_its_tool_spells(given)
        self._columns = distinct_names(given)
        self._unnamed = [c for c, name in zip(self._columns, given, strict=True) if not name]
        self._is_padded = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
        self._text, self._text_end = -1, 0
        self._described, self._zone = _rows_of_qualtrics(given, rows)
        rows = [row for row in rows if row[0] not in self._described]
        layout = layout_of(tuple(self._columns), names)
        sample = [r for r in self._records(rows[:_ROWS_SAMPLED]) if isinstance(r, dict)]
        text = None
        try:
            if layout.needs_text and not source_of(tuple(filter(None, given)), names, True):
                check_named_fields([layout])
                text = text_column(layout, names, sample)
        except EmojikitError as error:
            raise _explained(error, given, f"{origin.label}:{line}") from error
        if text in self._columns:
            # A post that was split at its commas runs on into the unnamed columns after it.
            self._text = self._columns.index(text)
            later = range(self._text + 1, len(given))
            self._text_end = next((index for index in later if given[index]), len(given))
        self._country = layout.known.get("country") if text else None
        self._doubtful = [column for column in (text, self._country) if column in self._columns]
        self._gaps = _gaps_in(sample, [c for c in self._columns if c not in self._doubtful])
        if quotes_words and text:  # as R does, so a bare NA is a gap in any column
            self._doubtful, self._gaps = self._columns, self._gaps | {"NA"}
        places = [self._columns.index(c) for c in layout.dates if c in self._columns]
        filled = (row for _, row in rows if isinstance(row, list) and len(row) >= len(given))
        order = origin.date_order or evident_order(row[i] for row in filled for i in places)
        self.origin = replace(origin, is_table=True, text_column=text, date_order=order)

    def _records(self, rows: Iterable[Row]) -> list[Any]:
        """None for a blank row."""
        columns, width, last = self._columns, len(self._columns), self._cells[-1]
        if self._is_padded or self._text_end > self._text + 1 or width == 1:
            return [self._record(cells) for _, cells in rows]
        return [
            dict(zip(columns, cells))  # noqa: B905
            if type(cells) is list
            and len(cells) == width
            and cells[0].strip()
            and cells[-1] != last
            else self._record(cells)
            for _, cells in rows
        ]

    def numbered_records(
        self, rows: Sequence[Row], titles: Sequence[Row] = (), quoting: Collection[int] = ()
    ) -> tuple[list[int], list[Any]]:
        """Each record's line, and the records.

        `titles` are the rows above the header, and `quoting` the lines of those that quote "NA".
        """
        numbers, records = [number for number, _ in rows], self._records(rows)
        for index, number in enumerate(numbers) if self._described else ():
            if number in self._described:
                records[index] = _QUESTIONS
            elif self._zone and type(records[index]) is dict:
                records[index].setdefault("timezone", self._zone)
        namibian = self._empty_gaps(numbers, records, quoting)
        for column in self._unnamed:
            for record in records:
                if type(record) is dict and not record[column]:
                    del record[column]
        if None in records:
            numbers = [n for n, record in zip(numbers, records, strict=True) if record is not None]
            records = [record for record in records if record is not None]
        for number, cells in rows if self._text > 0 else ():
            if type(cells) is list and len(cells) <= self._text and "".join(cells).strip():
                numbers.append(number)
                records.append(_SHORT_ROW)
        skipped = [n for n, cells in titles if type(cells) is not list or "".join(cells).strip()]
        notes = [_TITLE] * len(skipped) + [_NAMIBIA] * len(namibian)
        return numbers + skipped + namibian, records + notes

    def _empty_gaps(
        self, numbers: list[int], records: list[Any], quoting: Collection[int]
    ) -> list[int]:
        """Where the table shows that it writes a gap so. Returns the lines that stay in doubt."""
        in_doubt = []
        for number, record in zip(numbers, records, strict=True):
            for column in self._doubtful if type(record) is dict else ():
                if record[column] in _GAPS and number not in quoting:
                    if record[column] in self._gaps:
                        record[column] = ""
                    elif column == self._country and record[column] == "NA":
                        in_doubt.append(number)
        return in_doubt

    def _record(self, cells: Sequence[str] | Unreadable) -> Record | Unreadable | Note | None:
        if isinstance(cells, Unreadable):
            return cells
        if not any(map(str.strip, cells)):
            return None
        width = len(self._columns)
        if width > 1 and cells[1:] == self._cells[1:] and self._cells[0] in cells[0]:
            return _REPEATED_HEADER  # of files that were joined with cat
        cells = [cell.strip() for cell in cells] if self._is_padded else list(cells)
        if width == 1:
            cells = [self._delimiter.join(cells).rstrip(self._delimiter) if cells[1:] else cells[0]]
        elif self._text_end > self._text + 1:
            self._join_spilt_text(cells)
        if any(map(str.strip, cells[width:])):
            return Unreadable(f"the row has {len(cells)} cells, and the header has {width}")
        return dict(zip(self._columns, cells + [""] * (width - len(cells)), strict=False))

    def _join_spilt_text(self, cells: list[str]) -> None:
        """Up to a gap of two cells: what stands beyond it is a note in the margin."""
        end = self._text + 1
        while any(cells[end : min(end + 2, self._text_end)]):
            end += 1
        if end > self._text + 1:
            parts = cells[self._text : end]
            cells[self._text : end] = [self._delimiter.join(parts)] + [""] * (len(parts) - 1)


def _gaps_in(sample: Sequence[Record], columns: Sequence[str]) -> frozenset[str]:
    """Among codes such as EU and APAC, NA may be North America."""
    values = ({record[column] for record in sample} for column in columns)
    uncoded = (cells for cells in values if not any(map(_CODE.fullmatch, cells - _GAPS)))
    return _GAPS.intersection(chain.from_iterable(uncoded))


def _has_row_names(header: Sequence[str], rows: Sequence[Row]) -> bool:
    """R's write.table numbers the rows, and gives that column no heading at all."""
    first = [cells for _, cells in rows[:ROWS_SEARCHED] if type(cells) is list and cells]
    are_numbered = all(len(cells) == len(header) + 1 and cells[0].isdecimal() for cells in first)
    return are_numbered and any(cells[-1] for cells in first)


def _rows_of_qualtrics(header: list[str], rows: Sequence[Row]) -> tuple[list[int], str | None]:
    """The lines under the header that word the questions, and the time zone that they name."""
    lines, zone = [], None
    is_survey = not _OF_QUALTRICS.isdisjoint(map(plain_name, header))
    for line, cells in rows[:ROWS_SEARCHED] if is_survey else ():
        if type(cells) is list and any(map(_DESCRIPTION.match, cells)):
            lines.append(line)
            zone = re.search(r'"timeZone":"([^"]+)', "".join(cells))
    return lines, zone[1] if zone else None


def _explained(error: EmojikitError, header: list[str], where: str) -> EmojikitError:
    looks_like_data = any(is_prose(c) or re.match(r"\d[\d:./ T+-]*Z?$|https?:", c) for c in header)
    is_named = any(plain_name(cell) in FIELD_NAMED for cell in header[:1])  # a form's Timestamp
    if not (isinstance(error, NoText) and looks_like_data) or is_named:
        return type(error)(f"{where}: {error.message}", error.hint)
    text = max(header, key=lambda cell: (is_prose(cell), len(re.sub(r"\W|\d", "", cell).encode())))
    guess = ",".join("text" if cell is text else f"c{n}" for n, cell in enumerate(header, 1))
    return NoText(
        f"{where}: the table seems to have no header, as its first row looks like a post",
        hint=f"Name its columns in order, as in --header {guess}. "
        "If that row is the header, name the text with --text-field.",
    )
