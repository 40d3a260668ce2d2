"""Records as flat columns, for any kind of table file."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from typing import Any

# Each column's name and its values, with None where a record has none.
Columns = dict[str, list[Any]]

_NESTED = frozenset({dict, list})


def as_columns(records: Iterable[Any]) -> Columns:
    rows = [record if type(record) is dict else flattened(record) for record in records]
    columns: Columns = {}
    for name in dict.fromkeys(chain.from_iterable(rows)):
        values = list(map(dict.get, rows, repeat(name)))
        kinds = set(map(type, values))
        items = chain.from_iterable(v for v in values if type(v) is list) if list in kinds else ()
        if dict in kinds or not _NESTED.isdisjoint(map(type, items)):
            columns |= as_columns({} if v is None else flattened(v, str(name)) for v in values)
        else:
            columns[str(name)] = values
    return columns


def flattened(value: Any, key: str = "") -> dict[str, Any]:
    """The leaves of nested data, under dotted keys. A list of plain values is one leaf."""
    if isinstance(value, list) and not _NESTED.isdisjoint(map(type, value)):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {key or "value": value}
    leaves: dict[str, Any] = {}
    for name, inner in value.items():
        path = f"{key}.{name}" if key else str(name)
        if isinstance(inner, dict | list):
            leaves |= flattened(inner, path)
        else:
            leaves[path] = inner
    return leaves


@contextmanager
def kept_on_disk(blocks: Iterable[Any]) -> Iterator[Iterator[Any]]:
    """Any block may bring a new column, so all of them wait until the header is known."""
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        sizes = [file.write(pickle.dumps(block)) for block in blocks]
        file.seek(0)
        yield (pickle.loads(file.read(size)) for size in sizes)
