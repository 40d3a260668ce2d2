"""What the reader can be given, and how it can be told to read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from emojikit.runtime.paths import StrPath

# Files and folders, "-" for standard input, another step's stream, or records in memory.
Source = StrPath | Sequence[StrPath] | Iterable[Mapping[str, Any]]
Format = Literal["jsonl", "json", "table", "xlsx", "text"]


@dataclass(frozen=True, kw_only=True)
class ReadSettings:
    text_field: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict)  # a known field → its column
    format: Format | None = None
    encoding: str = "utf-8"
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    header: Sequence[str] = ()  # the columns of a table that does not name them
    bad_lines: StrPath | None = None
    workers: int | None = None
    scheduler: str | None = None
    adds_file: bool = False  # whether each post gets the name of its file, as `file`
