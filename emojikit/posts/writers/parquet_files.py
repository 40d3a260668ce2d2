"""Records as Parquet, in which numbers, lists and long ids keep their types."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from emojikit.posts.writers.flat_tables import as_columns, kept_on_disk
from emojikit.runtime.errors import needs_extra

_BYTES_A_ROW_GROUP = 32 << 20


def arrow_table(records: Iterable[Any]) -> Any:
    with needs_extra("parquet", "Writing Parquet"):
        import pyarrow

    return pyarrow.table({name: _array(values) for name, values in as_columns(records).items()})


def parquet_chunks(tables: Iterable[Any]) -> Iterator[bytes]:
    """The tables are those of `arrow_table`."""
    with needs_extra("parquet", "Writing Parquet"):
        import pyarrow
        from pyarrow.parquet import ParquetWriter

    types: dict[str, Any] = {}

    def noted(table: Any) -> Any:
        for column in table.schema:
            types[column.name] = _common_type(types.get(column.name, column.type), column.type)
        return table

    with kept_on_disk(map(noted, tables)) as kept:
        schema = pyarrow.schema(types.items())
        file = _Drained()
        with ParquetWriter(file, schema, compression="zstd") as writer:
            for group in _row_groups(_as_schema(table, schema) for table in kept):
                writer.write_table(pyarrow.concat_tables(group))
                yield file.drain()
        yield file.drain()


class _Drained(BytesIO):
    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def _row_groups(tables: Iterable[Any]) -> Iterator[list[Any]]:
    group, size = [], 0
    for table in tables:
        group.append(table)
        if (size := size + table.nbytes) > _BYTES_A_ROW_GROUP:
            yield group
            group, size = [], 0
    if group:
        yield group


def _array(values: list[Any]) -> Any:
    import pyarrow

    try:
        return pyarrow.array(values)
    except (pyarrow.ArrowException, OverflowError):  # values of several kinds
        return _as_texts(values)


def _as_texts(values: list[Any]) -> Any:
    import pyarrow

    joined = (" | ".join(map(str, v)) if isinstance(v, list) else v for v in values)
    return pyarrow.array([None if v is None else str(v) for v in joined], pyarrow.string())


def _common_type(first: Any, second: Any) -> Any:
    import pyarrow

    schemas = [pyarrow.schema([("", kind)]) for kind in (first, second)]
    try:
        return pyarrow.unify_schemas(schemas, promote_options="permissive")[0].type
    except pyarrow.ArrowException:
        return pyarrow.string()


def _as_schema(table: Any, schema: Any) -> Any:
    import pyarrow

    def column(name: str, kind: Any) -> Any:
        if name not in table.column_names:
            return pyarrow.nulls(len(table), kind)
        if kind == pyarrow.string() != table[name].type:
            return _as_texts(table[name].to_pylist())
        return table[name].cast(kind, safe=False)

    return pyarrow.table([column(one.name, one.type) for one in schema], schema=schema)
