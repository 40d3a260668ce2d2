"""CSV and TSV: find the delimiter, and cut the text into rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from emojikit.posts.blocks import Origin, Records, Unreadable, not_in_encoding
from emojikit.posts.converting import FieldNames
from emojikit.posts.inputs import LONGEST_RECORD
from emojikit.posts.tables import ROWS_SEARCHED, Row, find_header, table_blocks

_UNDECODED = re.compile("[\udc80-\udcff]")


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
        rows = list(islice(csv.reader(lines, delimiter=delimiter), ROWS_SEARCHED))
        index, known = find_header(rows, names)
        width = len(rows[index]) if rows else 0
        alike = sum(len(row) == width for row in rows) if width > 1 else 0
        return (known, alike, width), Layout(delimiter, index, width, known > 0)

    return max(map(rate, ",\t;|"), key=lambda rated: rated[0])[1]


def delimited_blocks(
    chunks: Iterable[tuple[int, bytes] | None], layout: Layout, origin: Origin, names: FieldNames
) -> Iterator[Records | None]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_RECORD))
    texts = (chunk and chunk[1].decode("utf-8-sig", "surrogateescape") for chunk in chunks)
    # A lull is an empty string: `csv` ignores it within a row, and else returns an empty row.
    lines = chain.from_iterable(io.StringIO(t, newline=None) if t else [""] for t in texts)
    rows = _delimited_rows(lines, layout, origin.encoding)
    return table_blocks(islice(rows, layout.header_row, None), layout.delimiter, origin, names)


def _delimited_rows(lines: Iterator[str], layout: Layout, encoding: str) -> Iterator[Row | None]:
    taken: list[str] = []

    def taking() -> Iterator[str]:
        for line in lines:
            if line:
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
        if not taken:
            yield None
            continue
        rows: list[Row] = [(number, cells, "".join(taken))]
        if layout.delimiter == "\t" and (len(taken) > 1 or isinstance(cells, Unreadable)):
            rows = _unquoted_rows(taken, number, layout.width) or rows
        for line, cells, raw in rows:
            if raw and not raw.isascii() and (byte := _UNDECODED.search(raw)):
                cells = not_in_encoding(ord(byte[0]) - 0xDC00, encoding)
            yield line, cells, raw
        number += len(taken)
        taken.clear()


def _unquoted_rows(lines: list[str], first: int, width: int) -> list[Row]:
    """Many programs write TSV without quoting, and a post may well begin with a quotation mark."""
    split = [line.rstrip("\n").split("\t") for line in lines]
    if any(len(cells) != width for cells in split):
        return []
    return list(zip(range(first, first + len(lines)), split, lines, strict=True))
