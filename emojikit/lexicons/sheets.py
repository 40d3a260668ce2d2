"""Delimited text and workbooks as a rectangle of tidy cells."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from emojikit.lexicons.collecting import EntryCollector, tidy
from emojikit.posts.containers.workbooks import read_sheets

WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")
_DELIMITERS = "\t,;|"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Sheet(NamedTuple):
    """Rows of one length. No row and no column is empty."""

    rows: list[Row]
    tab_separated: bool = False


def parse_delimited(text: str, collector: EntryCollector) -> Sheet:
    lines = text.split("\n")
    # Terms hold commas and semicolons, but only the delimiter is on nearly every line.
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cell.strip().count("\n") and delimiter in cell for cell in cells):
                raise csv.Error("a quotation mark is not closed on its line")
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        hint = 'Write a quotation mark in a term twice, inside quotes: """".'
        raise collector.error(str(error), hint, line) from error
    return Sheet(_rectangle(rows), tab_separated=delimiter == "\t")


def read_workbook(path: Path, collector: EntryCollector) -> Sheet:
    sheets = read_sheets(path.read_bytes(), str(path))
    if len(sheets) > 1:
        raise collector.error(
            f"several sheets hold data: {', '.join(sheets)}", "Save the lexicon's sheet as CSV."
        )
    return Sheet(_rectangle(Row(*row) for rows in sheets.values() for row in enumerate(rows, 1)))


def _rectangle(rows: Iterable[Row]) -> list[Row]:
    tidied = [Row(row.line, list(map(tidy, row.cells))) for row in rows]
    used = sorted({column for row in tidied for column, cell in enumerate(row.cells) if cell})
    return [
        Row(row.line, [row.cells[column] if column < len(row.cells) else "" for column in used])
        for row in tidied
        if row.filled
    ]
