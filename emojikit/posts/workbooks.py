"""Spreadsheets as rows of text, and the sheets among them that hold posts."""

import io
import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from emojikit.posts.blocks import Origin, Records
from emojikit.posts.converting import FieldNames
from emojikit.posts.record import as_string
from emojikit.posts.tables import ROWS_SEARCHED, find_header, table_blocks
from emojikit.runtime.errors import EmojikitError


def read_sheets(data: bytes, label: str) -> dict[str, list[list[str]]]:
    """The visible sheets that hold anything, each from its first row and column."""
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
            f"{label} cannot be read as a spreadsheet: {error}",
            hint="If it is a ZIP archive, unpack it first.",
        ) from error
    return {name: [list(map(_cell, row)) for row in rows] for name, rows in sheets.items() if rows}


def spreadsheet_blocks(data: bytes, origin: Origin, names: FieldNames) -> Iterator[Records | None]:
    """Every sheet that has a text column."""
    tables = read_sheets(data, origin.label)
    headers = {name: find_header(rows[:ROWS_SEARCHED], names) for name, rows in tables.items()}
    # A sheet of notes may have "Comments" too: posts are where the header says the most.
    most_known = max((known for _, known in headers.values()), default=0)
    for name, (start, known) in headers.items():
        if known == most_known or known > 1:
            rows = ((n, row, None) for n, row in enumerate(tables[name][start:], start + 1))
            label = f"{origin.label} ({name})" if len(tables) > 1 else origin.label
            yield from table_blocks(rows, ",", replace(origin, label=label), names)
        elif known:
            logging.getLogger(__name__).warning("%s: skipped the sheet %s", origin.label, name)


def _cell(value: Any) -> str:
    return value.replace("\r\n", "\n") if isinstance(value, str) else as_string(value)
