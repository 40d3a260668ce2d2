"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from emojikit.posts.blocks import Origin, Records
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.in_memory import records_of_columns
from emojikit.runtime.errors import EmojikitError, needs_extra

_ROWS_A_BLOCK = 4000


@dataclass(frozen=True)
class _Batch:
    origin: Origin
    first_row: int
    batch: Any  # pyarrow's, which goes to a worker as a few buffers

    def records(self) -> list[Any]:
        columns = zip(self.batch.schema.names, self.batch.columns, strict=True)
        return records_of_columns({name: _values(column) for name, column in columns})

    def lines(self) -> range:
        return range(self.first_row, self.first_row + len(self.batch))

    def verbatim(self, indices: list[int]) -> list[bytes]:
        return Records(self.origin, self.lines(), self.records()).verbatim(indices)


def _values(column: Any) -> list[Any]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # which Arrow keeps in UTC
        column = column.cast(pyarrow.timestamp("s"), safe=False).cast(pyarrow.string())
    values: list[Any] = (
        column.to_pylist(maps_as_pydicts="lossy")
        if "map<" in str(column.type)
        else column.to_pylist()
    )
    if pyarrow.types.is_struct(column.type):  # each row has the keys of all, mostly empty
        return [row and {key: v for key, v in row.items() if v is not None} for row in values]
    return values


def _blocks(opened: Opened) -> Iterator[_Batch]:
    with needs_extra("parquet", "Reading Parquet"):
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile

    row = 1
    with opened.input.as_file(opened.chunks) as file:
        try:
            table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            columns = [name for name in table.schema_arrow.names if "__index_level_" not in name]
            for batch in table.iter_batches(_ROWS_A_BLOCK, use_threads=False):
                yield _Batch(opened.origin, row, batch.select(columns))
                row += len(batch)
        except (ArrowException, OSError) as error:
            raise EmojikitError(
                f"{opened.origin.label} is a damaged Parquet file: {error}", hint="Copy it again."
            ) from error


CONTAINER = Container(
    lambda opened: opened.head.startswith(b"PAR1\x15") or opened.suffix == ".parquet",
    _blocks,
    (".parquet",),
    is_binary=True,
)
