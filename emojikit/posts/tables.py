"""Rows of cells, from any kind of table: find the header, then make a record of each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from statistics import mode
from typing import cast

from emojikit.posts.blocks import Origin, Records, Unreadable
from emojikit.posts.converting import FieldNames, recognise, text_column
from emojikit.posts.dates import evident_order
from emojikit.posts.record import FIELD_NAMED, TEXT_NAMES, plain_name
from emojikit.runtime.errors import EmojikitError

ROWS_SEARCHED = 30
_ROWS_A_BLOCK = 3000

# A row's line, its cells (or why it has none), and its text in the file.
Row = tuple[int, Sequence[str] | Unreadable, str | None]


def find_header(rows: Sequence[Sequence[str]], names: FieldNames) -> tuple[int, int]:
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


def table_blocks(
    rows: Iterator[Row | None], delimiter: str, origin: Origin, names: FieldNames
) -> Iterator[Records | None]:
    """None stands for a lull in a pipe."""
    line, cells, _ = next(filter(None, rows), (1, [], None))
    if isinstance(cells, Unreadable):
        raise EmojikitError(f"{origin.label}:{line}: {cells.cause}", cells.hint)
    if not any(cells):
        return
    try:
        header = _Header(cells, delimiter, names)
    except EmojikitError as error:
        raise EmojikitError(f"{origin.label}:{line}: {error.message}", error.hint) from error
    origin = replace(origin, is_table=True)
    for batch in _batches(rows):
        if batch is None:
            yield None
            continue
        entries = [(n, record, raw) for n, cells, raw in batch if (record := header.record(cells))]
        if origin.date_order is None and header.dates:
            dates = (r[c] for _, r, _ in entries if isinstance(r, dict) for c in header.dates)
            origin = replace(origin, date_order=evident_order(dates))
        yield Records(origin, entries)


def _batches(rows: Iterator[Row | None]) -> Iterator[list[Row] | None]:
    for is_lull, group in groupby(rows, lambda row: row is None):
        while batch := list(islice(group, 1 if is_lull else _ROWS_A_BLOCK)):
            yield None if is_lull else cast(list[Row], batch)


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
        has_text = names.instead_of_text not in named
        self._text = given.index(text_column(named, names)) if has_text else len(given)
        # A post that was split at its commas runs on into the unnamed columns after it.
        later = range(self._text + 1, len(given))
        self._text_end = next((index for index in later if given[index]), len(given))
        self._spills = has_text and (self._text_end > self._text + 1 or len(given) == 1)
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
