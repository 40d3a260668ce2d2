"""CSV and TSV: find the delimiter, and cut the text between rows."""

import codecs
import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from emojikit.posts.blocks import Origin, Unreadable, not_in_encoding
from emojikit.posts.chunks import LONGEST_RECORD, whole_lines
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.containers.tables import (
    GUARDED_FORMULA,
    ROWS_SEARCHED,
    Row,
    TableLayout,
    find_header,
    without_guards,
)
from emojikit.text.repairs.escapes import with_whole_emoji

_UNDECODED = re.compile("[\udc80-\udcff]")
# R wrote each half of an emoji as UTF-8 by itself, which no --encoding reads.
_EMOJI_IN_HALVES = re.compile(rb"(?:\xed[\xa0-\xbf][\x80-\xbf])+")
_LONE_CR = "\ud80d"  # stands in for a carriage return in a post, at which `csv` would end the row


class _Dialect(NamedTuple):
    delimiter: str
    line_end: bytes
    width: int
    header_row: int
    names_text: bool  # whether the header has a column that is known to hold text


def _find_dialect(opened: Opened) -> _Dialect:
    """The delimiter that gives the most convincing header."""
    line_end = b"\r" if re.match(rb"[^\r\n]*\r+[^\r\n]", opened.start) else b"\n"
    text = _with_plain_line_ends(opened.head[: 1 << 16].decode("utf-8-sig", "replace"), line_end)

    def rate(delimiter: str) -> tuple[tuple[int, ...], _Dialect]:
        rows = list(islice(csv.reader(io.StringIO(text), delimiter=delimiter), ROWS_SEARCHED))
        index, known = (0, 0) if opened.header else find_header(rows, opened.names)
        width = len(opened.header) or (len(rows[index]) if rows else 0)
        alike = sum(len(row) == width for row in rows) if width > 1 else 0
        return (known, alike, width), _Dialect(delimiter, line_end, width, index, known > 0)

    return max(map(rate, ",\t;|"), key=lambda rated: rated[0])[1]


def _with_plain_line_ends(text: str, line_end: bytes) -> str:
    if "\r" not in text:
        return text
    # Python on Windows ends rows with \r\r\n.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    return (
        text.replace("\r", "\n") if line_end == b"\r" else text.rstrip("\r").replace("\r", _LONE_CR)
    )


def _joined_halves(match: re.Match[bytes]) -> bytes:
    return with_whole_emoji(match[0].decode(errors="surrogatepass")).encode()


@dataclass(frozen=True)
class _Rows:
    """Whole rows, not yet parsed."""

    origin: Origin
    dialect: _Dialect
    first_line: int
    data: bytes
    table: TableLayout | None = None
    rows_above: int = 0  # the header, and any title

    def records(self) -> list[Any]:
        return self._parsed[1]

    def lines(self) -> list[int]:
        return self._parsed[0]

    def verbatim(self, indices: list[int]) -> list[bytes]:
        is_cr = self.dialect.line_end == b"\r"
        lines = self.data.splitlines(keepends=True) if is_cr else io.BytesIO(self.data).readlines()
        starts = [number - self.first_line for number, _ in self.rows()]
        end_of = dict(zip(starts, [*starts[1:], len(lines)], strict=True))
        chosen = (self.lines()[index] - self.first_line for index in indices)
        return [b"".join(lines[start : end_of[start]]) for start in chosen]

    @cached_property
    def _parsed(self) -> tuple[list[int], list[Any]]:
        assert self.table is not None
        rows = self.rows()
        titles = rows[: self.rows_above][:-1]
        return self.table.numbered_records(rows[self.rows_above :], titles, self._quoting(rows))

    def _quoting(self, rows: list[Row]) -> set[int]:
        """The rows with "NA", which R tells from a gap by the quotation marks that `csv` drops."""
        if b'"NA"' not in self.data:
            return set()
        starts = [number for number, _ in rows]
        lines = enumerate(self.data.split(self.dialect.line_end), self.first_line)
        return {starts[bisect_right(starts, n) - 1] for n, line in lines if b'"NA"' in line}

    def rows(self) -> list[Row]:
        try:
            text, is_damaged = self.data.decode(), False
        except UnicodeDecodeError:
            whole = _EMOJI_IN_HALVES.sub(_joined_halves, self.data)
            text, is_damaged = whole.decode(errors="surrogateescape"), True
        text = _with_plain_line_ends(text, self.dialect.line_end)
        rows = self._split(io.StringIO(text).readlines())
        if _LONE_CR in text:
            rows = [part for row in rows for part in self._with_carriage_returns(row)]
        if is_damaged:
            rows = [(number, self._unless_undecoded(cells)) for number, cells in rows]
        if GUARDED_FORMULA.search(text):
            rows = [
                (
                    n,
                    without_guards(cells)
                    if type(cells) is list and "'" in "".join(cells)
                    else cells,
                )
                for n, cells in rows
            ]
        return rows

    def _split(self, lines: list[str]) -> list[Row]:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
        reader = csv.reader(lines, delimiter=self.dialect.delimiter, strict=True)
        rows: list[Row] = []
        first, start = self.first_line, 0
        while start < len(lines):
            try:
                for cells in reader:
                    end = reader.line_num
                    if end > start + 1 and self.dialect.delimiter == "\t":
                        rows += self._otherwise_quoted(lines, start, end) or [
                            (first + start, cells)
                        ]
                    else:
                        rows.append((first + start, cells))
                    start = end
            except csv.Error as error:
                fault = Unreadable(f"the quotation marks do not pair up ({error})")
                end = reader.line_num
                rows += self._otherwise_quoted(lines, start, end) or [(first + start, fault)]
                start = end
        return rows

    def _otherwise_quoted(self, lines: list[str], start: int, end: int) -> list[Row]:
        """Many programs write TSV without quoting, and R and databases write \\" for a quote."""
        delimiter, chosen = self.dialect.delimiter, lines[start:end]
        if delimiter == "\t":
            split = [line.rstrip("\n").split("\t") for line in chosen]
            if all(len(cells) == self.dialect.width for cells in split):
                return list(enumerate(split, self.first_line + start))
        text = "".join(chosen)
        try:
            [cells] = csv.reader([text.replace('\\"', '""')], delimiter=delimiter, strict=True)
        except (csv.Error, ValueError):
            return []
        is_sound = '\\"' in text and len(cells) == self.dialect.width
        return [(self.first_line + start, cells)] if is_sound else []

    def _with_carriage_returns(self, row: Row) -> list[Row]:
        """A lone one belongs to its post, unless it stands between whole rows."""
        number, cells = row
        if isinstance(cells, Unreadable) or _LONE_CR not in "".join(cells):
            return [row]
        width = self.dialect.width
        if len(cells) > width > 1:
            parts = [part.split("\0") for part in "\0".join(cells).split(_LONE_CR) if part]
            if all(len(part) == width for part in parts):
                return [(number, part) for part in parts]
        return [(number, [cell.replace(_LONE_CR, "\r") for cell in cells])]

    def _unless_undecoded(self, cells: Any) -> Any:
        byte = isinstance(cells, list) and _UNDECODED.search("".join(cells))
        return not_in_encoding(ord(byte[0]) - 0xDC00, self.origin.encoding) if byte else cells


def _cut_between_rows(opened: Opened, dialect: _Dialect) -> Iterator[_Rows | None]:
    """A line break within quotation marks ends no row. They open only at the start of a cell."""
    cell_start = re.escape(dialect.delimiter.encode()) + dialect.line_end + b"\n"
    closed = re.compile(rb'[^"]*+(?:(?:(?<=[^%s])"|(?:"[^"]*+")++(?!"))[^"]*+)*+' % cell_start)
    number, data = 1, b""
    for lines in whole_lines(opened.chunks, opened.origin.label):
        if lines is None:
            yield None
            continue
        data += lines[1].removeprefix(codecs.BOM_UTF8)
        end = len(data)
        # Step back a line from each quotation mark that is still open at the end.
        while len(data) < LONGEST_RECORD and (m := closed.match(data, 0, end)) and m.end() < end:
            end = max(data.rfind(mark, 0, m.end()) for mark in (dialect.line_end, b"\n")) + 1
        if end:
            yield _Rows(opened.origin, dialect, number, data[:end])
            number, data = number + data.count(dialect.line_end, 0, end), data[end:]
    if data:
        yield _Rows(opened.origin, dialect, number, data)


def _blocks(opened: Opened) -> Iterator[_Rows | None]:
    dialect = _find_dialect(opened)
    pieces = _cut_between_rows(opened, dialect)
    above = 0 if opened.header else dialect.header_row + 1
    first = next(filter(None, pieces), None)
    rows = first.rows() if first else []
    while first and len(rows) < above and (more := next(filter(None, pieces), None)):
        rows = (first := replace(first, data=first.data + more.data)).rows()
    if not first or len(rows) < above:
        return
    header = (1, opened.header) if opened.header else rows[above - 1]
    if isinstance(header[1], Unreadable) or any(header[1]):
        quotes_words = first.data.startswith(b'"') and not opened.header
        table = TableLayout(
            header, rows[above:], dialect.delimiter, opened.origin, opened.names, quotes_words
        )
        yield replace(first, origin=table.origin, table=table, rows_above=above)
        for piece in pieces:
            yield piece and replace(piece, origin=table.origin, table=table)


def _recognises(opened: Opened) -> bool:
    if opened.suffix in (".csv", ".tsv") or opened.names.text or opened.header:
        return True
    dialect = _find_dialect(opened)
    lines = opened.head[: 1 << 16].splitlines()[:ROWS_SEARCHED]
    if dialect.names_text and dialect.width > 1:
        # Not "Great post, thanks" or "message, me": a header has a name in every cell, and no more.
        return dialect.delimiter == "\t" or b", " not in lines[dialect.header_row]
    lines = [line for line in lines if line.strip()]
    is_tabbed = len(lines) > 1 and len({line.count(b"\t") for line in lines[:-1]}) == 1
    return is_tabbed and b"\t" in lines[0].strip()


CONTAINER = Container(_recognises, _blocks, (".csv", ".tsv"), "table")
