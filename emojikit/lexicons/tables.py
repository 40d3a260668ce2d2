"""The four layouts of a table of words, told apart by its headings and its shape."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, dropwhile, takewhile
from operator import not_

from emojikit.lexicons.collecting import EntryCollector
from emojikit.lexicons.marks import NUMBER, Memberships, share_of_marks
from emojikit.lexicons.sheets import Row, Sheet

_TERM_HEADINGS = {"dicterm", "term", "terms", "word", "words", "entry", "entries", "token"}
_CATEGORY_HEADINGS = {"category", "categories"}
# These may also name a category, so they count only beside a heading for the terms.
_LOOSE_CATEGORY_HEADINGS = {"cat", "class", "label", "emotion", "sentiment", "foundation", "topic"}
_WEIGHT_HEADINGS = {"weight", "value", "score", "association"}
_ROW_NUMBER_HEADINGS = {"", "#", "id", "index", "no", "no."}
_WIDE_HINT = "Start with a row of headings: DicTerm, then the name of each category."
_LONG_HINT = "For a word and its category on each row, head the columns `term` and `category`."


def read_table(sheet: Sheet, collector: EntryCollector) -> None:
    rows = _without_titles(sheet.rows, collector)
    if not rows:
        return
    headings = [cell.casefold() for cell in rows[0].cells]
    term = _column(headings, _TERM_HEADINGS)
    category = _column(headings, _CATEGORY_HEADINGS)
    if category is not None and _only_crosses(rows[1:], category):
        category = None  # a category that is called "category"
    if category is None and ("dicterm" in headings or _holds_marks(rows, term or 0)):
        _read_wide(rows, term or 0, collector)
        return
    if category is None and term is not None:
        category = _column(headings, _LOOSE_CATEGORY_HEADINGS)
    if len(headings) == 2 and (term is None) != (category is None):
        term = 0 if term == 0 or category == 1 else 1
        category = 1 - term
    if term is not None and category is not None:
        body = [row for row in rows if row.cells != rows[0].cells]
        _read_long(body, term, category, _column(headings, _WEIGHT_HEADINGS), collector)
    elif term is not None or category is not None:
        lacking = "terms" if term is None else "categories"
        raise collector.error(
            f"cannot tell which column has the {lacking}", _LONG_HINT, rows[0].line
        )
    else:
        _read_by_shape(Sheet(rows, sheet.tab_separated), collector)


def _without_titles(rows: list[Row], collector: EntryCollector) -> list[Row]:
    """Drop the lines of a single cell above the table, and the columns that only they used."""
    titles = list(takewhile(lambda row: row.filled == 1, rows))
    # R and pandas leave the corner of a table blank.
    if titles and not titles[-1].cells[0] and len(rows[0].cells) == 2:
        titles.pop()
    if not titles or all(row.filled == 1 for row in rows):
        return rows
    collector.warn("ignored the text above the table", titles[0].line)
    rows = rows[len(titles) :]
    used = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    return [Row(row.line, list(compress(row.cells, used))) for row in rows]


def _column(headings: list[str], names: set[str]) -> int | None:
    return next((column for column, heading in enumerate(headings) if heading in names), None)


def _holds_marks(rows: list[Row], term: int) -> bool:
    """Whether the cells beside the terms are marks, but for slips and a column of notes."""
    columns = zip(*(row.cells for row in rows[1:]), strict=True)
    shares = [
        share_of_marks(cells)
        for position, cells in enumerate(columns)
        if position > term or (position < term and not _numbers_rows(rows[0], position))
    ]
    marked = [share > 2 / 3 for share in shares if share is not None]
    return sum(marked) > len(marked) / 2


def _only_crosses(rows: list[Row], column: int) -> bool:
    return {row.cells[column].casefold() for row in rows} - {""} == {"x"}


def _numbers_rows(header: Row, position: int) -> bool:
    return position == 0 and header.cells[0].casefold() in _ROW_NUMBER_HEADINGS


def _read_wide(rows: list[Row], term: int, collector: EntryCollector) -> None:
    """A row a term, a column a category, and a mark where they meet."""
    header = rows[0]
    body = [row for row in rows[1:] if row.cells != header.cells]
    names = _category_columns(header, body, term, collector)
    memberships = Memberships(collector)
    for line, cells in body:
        marks = [(name, cells[position]) for position, name in names.items() if cells[position]]
        for name, cell in marks:
            _require_heading(name, cell, line, collector)
        chosen = [name for name, cell in marks if memberships.says_member(cell, cells[term], line)]
        if chosen or not marks:
            collector.add(cells[term], chosen, line)


def _category_columns(
    header: Row, body: list[Row], term: int, collector: EntryCollector
) -> dict[int, str]:
    if share_of_marks(header.cells[term + 1 :]) == 1:
        raise collector.error("the categories have no names", _WIDE_HINT, header.line)
    if _only_crosses(body, term):
        raise collector.error("there is no column of terms", _WIDE_HINT, header.line)
    names = {}
    for position, name in enumerate(header.cells):
        if position == term or _numbers_rows(header, position):
            continue
        if name and share_of_marks(row.cells[position] for row in body) == 0:
            collector.warn(f"ignored the column {name!r}, which holds no X or number", header.line)
        else:
            names[position] = name and collector.declare(name)
    return names


def _read_long(
    rows: list[Row], term: int, category: int, weight: int | None, collector: EntryCollector
) -> None:
    """A row a pair of term and category."""
    memberships = Memberships(collector)
    for line, cells in rows:
        # Naming a word's category says that it belongs there, unless a weight says otherwise.
        mark = "" if weight is None else cells[weight]
        if not mark or memberships.says_member(mark, cells[term], line):
            collector.add(cells[term], [cells[category]] if cells[category] else [], line)


def _read_by_shape(sheet: Sheet, collector: EntryCollector) -> None:
    """With no heading that we know, a column that keeps repeating itself holds the categories."""
    rows = sheet.rows
    columns = list(zip(*(row.cells for row in rows), strict=True))
    weights = [cell for cell in columns[2][1:] if cell] if len(columns) == 3 else []
    weighted = bool(weights) and all(map(NUMBER.fullmatch, weights))
    repeating = [position for position, column in enumerate(columns) if _repeats(column)]
    if repeating and (len(columns) == 2 or (weighted and repeating[0] < 2)):
        category = min((0, 1), key=lambda position: len(set(columns[position])))
        first = columns[category][0]
        if first not in columns[category][1:]:
            if first.casefold() not in _LOOSE_CATEGORY_HEADINGS:
                collector.warn(f"read {first!r} as a heading, not a category", rows[0].line)
            rows = rows[1:]
        _read_long(rows, 1 - category, category, 2 if weighted else None, collector)
    elif repeating:
        cause = f"column {repeating[0] + 1} repeats itself, so it is no list of words"
        raise collector.error(cause, _LONG_HINT, rows[0].line)
    elif _has_category_rows(sheet, columns, collector):
        _read_category_rows(rows, collector)
    else:
        _read_poster(rows, collector)


def _repeats(column: Sequence[str]) -> bool:
    cells = [cell.casefold() for cell in column[1:] if cell]
    return len(cells) > len(column) / 2 and len(set(cells)) <= len(cells) * 2 / 3


def _has_category_rows(
    sheet: Sheet, columns: Sequence[Sequence[str]], collector: EntryCollector
) -> bool:
    """Lists have no holes, so they run the way that has fewer."""
    if not all(columns[0]):
        return False
    across, down = _holes(row.cells for row in sheet.rows), _holes(columns)
    if across == down:
        by_rows = sheet.tab_separated and len(columns) > len(sheet.rows)
    else:
        by_rows = across < down
    if across == down or (by_rows and not sheet.tab_separated):
        first = sheet.rows[0].cells[0]
        way = "row" if by_rows else "column"
        collector.warn(f"read as one category a {way}, the first named {first!r}")
    return by_rows


def _holes(lists: Iterable[Sequence[str]]) -> int:
    """The empty cells that a filled one follows."""
    return sum(not cell for cells in lists for cell in dropwhile(not_, reversed(cells)))


def _read_category_rows(rows: list[Row], collector: EntryCollector) -> None:
    """Empath's layout: a category's name, then its words, with `_` for a space."""
    for line, (name, *words) in rows:
        for word in filter(None, words):
            _require_heading(name, word, line, collector)
            collector.add(re.sub(r"(?<=\S)_(?=\w)", " ", word), [name], line)


def _read_poster(rows: list[Row], collector: EntryCollector) -> None:
    """A column a category, with its words underneath."""
    header, *body = rows
    for name in filter(None, header.cells):
        collector.declare(name)
    for line, cells in body:
        for name, word in zip(header.cells, cells, strict=True):
            if word:
                _require_heading(name, word, line, collector)
                collector.add(word, [name], line)


def _require_heading(name: str, cell: str, line: int, collector: EntryCollector) -> None:
    if not name:
        hint = "Name its category, or put quotes round a term that holds the delimiter."
        raise collector.error(f"{cell!r} is under no category's name", hint, line)
