"""The four layouts of a table of words, told apart by its headings and its shape."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, dropwhile, takewhile
from operator import not_

from emojikit.lexicons.collecting import EntryCollector
from emojikit.lexicons.sheets import Row, Sheet

_TERM_HEADINGS = {"dicterm", "term", "terms", "word", "words", "entry", "entries", "token"}
_CATEGORY_HEADINGS = {"category", "categories"}
# These may also name a category, so they count only beside a heading for the terms.
_LOOSE_CATEGORY_HEADINGS = {"cat", "class", "label", "emotion", "sentiment", "foundation", "topic"}
_WEIGHT_HEADINGS = {"weight", "value", "score", "association"}
_MARKS = {
    **dict.fromkeys(["x", "ｘ", "×", "✓", "✔", "○", "y", "yes", "true"], 1.0),
    **dict.fromkeys(["", "-", "n", "no", "false", "na", "n/a"], 0.0),
}
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?")
_LONG_HINT = "For a word and its category on each row, head the columns `term` and `category`."


def read_table(sheet: Sheet, collector: EntryCollector) -> None:
    rows = _without_titles(sheet.rows, collector)
    if not rows:
        return
    headings = [cell.casefold() for cell in rows[0].cells]
    term = _column(headings, _TERM_HEADINGS)
    category = _column(headings, _CATEGORY_HEADINGS)
    if category is None and (headings[0] == "dicterm" or _holds_marks(rows, term or 0)):
        _read_wide(rows, term or 0, collector)
        return
    if category is None and term is not None:
        category = _column(headings, _LOOSE_CATEGORY_HEADINGS)
    if len(headings) == 2 and (term is None) != (category is None):
        term = 0 if term == 0 or category == 1 else 1
        category = 1 - term
    if term is not None and category is not None:
        _read_long(rows[1:], term, category, _column(headings, _WEIGHT_HEADINGS), collector)
    elif len(headings) > 1 and (term is not None or category is not None):
        raise collector.error("cannot tell what the columns hold", _LONG_HINT, rows[0].line)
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


def _weight(cell: str) -> float | None:
    """What a mark or a number says about membership; None for any other text."""
    cell = cell.casefold()
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else _MARKS.get(cell)


def _holds_marks(rows: list[Row], term: int) -> bool:
    cells = [cell for row in rows[1:] for cell in row.cells[term + 1 :] if cell]
    return sum(_weight(cell) is not None for cell in cells) > len(cells) * 2 / 3


class _Memberships:
    """Reads marks and weights. A category vector is an unweighted mean, so only the sign counts."""

    def __init__(self, collector: EntryCollector) -> None:
        self._collector = collector
        self._warned = False

    def says_member(self, cell: str, term: str, line: int) -> bool:
        weight = _weight(cell)
        if weight is None:
            hint = "Mark a word's categories with X, and leave its other cells empty."
            raise self._collector.error(f"{cell!r} is neither X nor a number", hint, line)
        if weight < 0:
            self._collector.skip("negative weight", term, line)
        elif weight not in (0, 1) and not self._warned:
            self._collector.warn("weights are not used: every weight above 0 counts as X", line)
            self._warned = True
        return weight > 0


def _read_wide(rows: list[Row], term: int, collector: EntryCollector) -> None:
    """A row a term, a column a category, and a mark where they meet."""
    header, *body = rows
    names = header.cells[term + 1 :]
    if all(_weight(name) is not None for name in names):
        hint = "Start with a row of headings: DicTerm, then the name of each category."
        raise collector.error("the categories have no names", hint, header.line)
    for name in filter(None, names):
        collector.declare(name)
    memberships = _Memberships(collector)
    for line, cells in body:
        if cells == header.cells:
            continue
        marks = [(name, cell) for name, cell in zip(names, cells[term + 1 :], strict=True) if cell]
        for name, cell in marks:
            _require_heading(name, cell, line, collector)
        chosen = [name for name, cell in marks if memberships.says_member(cell, cells[term], line)]
        if chosen or not marks:
            collector.add(cells[term], chosen, line)


def _read_long(
    rows: list[Row], term: int, category: int, weight: int | None, collector: EntryCollector
) -> None:
    """A row a pair of term and category."""
    memberships = _Memberships(collector)
    for line, cells in rows:
        if weight is None or memberships.says_member(cells[weight], cells[term], line):
            collector.add(cells[term], [cells[category]] if cells[category] else [], line)


def _read_by_shape(sheet: Sheet, collector: EntryCollector) -> None:
    """With no heading that we know, a column that keeps repeating itself holds the categories."""
    rows = sheet.rows
    columns = list(zip(*(row.cells for row in rows), strict=True))
    weighted = len(columns) == 3 and all(map(_NUMBER.fullmatch, columns[2][1:]))
    repeating = [position for position, column in enumerate(columns) if _repeats(column)]
    if repeating and (len(columns) == 2 or (weighted and repeating[0] < 2)):
        category = min((0, 1), key=lambda position: len(set(columns[position])))
        if columns[category][0] not in columns[category][1:]:
            collector.warn(
                f"read {columns[category][0]!r} as the categories' heading", rows[0].line
            )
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
            collector.add(re.sub(r"(?<=\w)_(?=\w)", " ", word), [name], line)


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
