"""The kinds of file that tables are written as."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from emojikit.posts.writers.csv_files import csv_cells, csv_chunks
from emojikit.posts.writers.parquet_files import arrow_table, parquet_chunks


class TableWriter(NamedTuple):
    prepare: Callable[[Iterable[Any]], Any]  # a worker's part, for one block of records
    chunks: Callable[[Iterable[Any]], Iterator[bytes]]  # the file, from all prepared blocks


# By the extension of their files.
WRITERS = {
    "csv": TableWriter(csv_cells, csv_chunks),
    "parquet": TableWriter(arrow_table, parquet_chunks),
}
