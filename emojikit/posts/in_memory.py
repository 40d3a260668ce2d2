"""Dictionaries and DataFrames as records that hold only what JSON could."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, is_dataclass
from datetime import date, time
from itertools import chain, islice
from typing import Any

from emojikit.posts.record import Record, distinct_names
from emojikit.text.repairs.escapes import with_whole_emoji

_RECORDS_A_BLOCK = 4000
_DEEPEST = 240


def record_batches(source: Any) -> Iterator[list[Any]]:
    """The records are new ones, so the caller's own are never changed."""
    if hasattr(source, "iloc"):
        return _batches_of_a_frame(source if source.ndim == 2 else source.to_frame("text"))
    if hasattr(source, "iter_rows"):  # Polars
        source = source.iter_rows(named=True)
    elif hasattr(source, "to_batches"):  # Arrow
        source = chain.from_iterable(b.to_pylist() for b in source.to_batches(_RECORDS_A_BLOCK))
    items = iter([source] if isinstance(source, Mapping) else source)
    return map(_plain_records, iter(lambda: list(islice(items, _RECORDS_A_BLOCK)), []))


def _batches_of_a_frame(frame: Any) -> Iterator[list[Record]]:
    if frame.columns.nlevels > 1:
        levels = (filter(None, map(str, name)) for name in frame.columns)
        frame = frame.set_axis(list(map(".".join, levels)), axis=1)
    if frame.index.dtype.kind == "M" and not frame.index.name:
        frame = frame.rename_axis("datetime")
    if index := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(index)
    frame = frame.set_axis(distinct_names(list(map(str, frame.columns))), axis=1)
    for start in range(0, len(frame), _RECORDS_A_BLOCK):
        part = frame.iloc[start : start + _RECORDS_A_BLOCK]
        yield records_of_columns({name: _values(column) for name, column in part.items()})


def _values(column: Any) -> list[Any]:
    if column.dtype.kind != "M" or column.dtype.type is date:  # Arrow's days have no zone
        return list(column.tolist())
    import numpy  # pandas has loaded it; a Timestamp for each cell would take ten times as long

    in_utc = column.dt.tz_convert(None) if column.dt.tz else column
    stamps = numpy.datetime_as_string(in_utc.to_numpy(), "s", "UTC" if column.dt.tz else "naive")
    return [None if stamp == "NaT" else stamp for stamp in stamps.tolist()]


def records_of_columns(columns: dict[str, list[Any]]) -> list[Record]:
    names = list(columns)
    plain = (cells if _are_plain(cells) else map(_plain, cells) for cells in columns.values())
    return [dict(zip(names, row)) for row in zip(*plain, strict=True)]  # noqa: B905


def _plain_records(items: list[Any]) -> list[Any]:
    are_records = set(map(type, items)) == {dict} and set(map(type, set().union(*items))) == {str}
    if are_records and _are_plain(list(chain.from_iterable(map(dict.values, items)))):
        return list(map(dict, items))
    return list(map(_plain, items))


def _are_plain(values: list[Any], depth: int = 0) -> bool:
    """Whether `_plain` would change nothing, found without a call for each value."""
    kinds = set(map(type, values))

    def those(kind: type) -> list[Any]:
        return values if len(kinds) == 1 else [value for value in values if type(value) is kind]

    if not kinds <= {str, int, float, bool, type(None), list} or depth > 2:
        return False
    if list in kinds and not _are_plain(list(chain.from_iterable(those(list))), depth + 1):
        return False
    if float in kinds and not all(map(math.isfinite, those(float))):
        return False
    if int in kinds and max(map(abs, those(int))) >= 2**63:
        return False
    try:
        "".join(those(str) if str in kinds else ()).encode("utf-16")
    except UnicodeEncodeError:
        return False
    return True


def _plain(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        return value if type(value) is str and value.isascii() else with_whole_emoji(value)
    if value is None or type(value) is bool:
        return value
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**64 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return None if depth > _DEEPEST else _plain_object(value, depth)


def _plain_object(value: Any, depth: int) -> Any:
    if type(value).__name__ in ("NaTType", "NAType"):
        return None
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth + 1) for key, inner in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return _plain(str(value) if value.dtype.kind == "M" else value.tolist(), depth + 1)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, date | time):
        return value.isoformat()
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value), depth + 1)
    if hasattr(value, "_asdict"):
        return _plain(value._asdict(), depth + 1)
    if isinstance(value, list | tuple | set):
        return [_plain(inner, depth + 1) for inner in value]
    return str(value)
