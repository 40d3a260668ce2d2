"""Blocks of records: what the reading process cuts an input into, and workers parse."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from emojikit.posts.dates import DateOrder

BAD_LINES_HINT = "Mend the line, or set such lines aside with --bad-lines FILE."
ENCODING_HINT = "Name its encoding with --encoding, such as cp1252, latin-1, gb18030 or utf-16."


@dataclass(frozen=True)
class Origin:
    """What is known of the input that a block comes from."""

    label: str  # as errors name the input
    stem: str | None = None  # names the document, where an export does not
    encoding: str = "utf-8"
    date_order: DateOrder | None = None
    is_table: bool = False
    is_plain_text: bool = False
    text_column: str | None = None  # of a table, chosen once for all its blocks
    file: str | None = None  # what `--by file` calls the input
    path: str = ""  # from the folder that a source claimed: general/2025-01-14.json
    context: Any = None  # what that source took from the folder's other files


class Block(Protocol):
    @property
    def origin(self) -> Origin: ...

    def records(self) -> list[Any]:
        """They are the caller's to change. An `Unreadable` or a `Note` may stand among them."""

    def lines(self) -> Sequence[int]:
        """The line on which each record starts."""

    def verbatim(self, indices: list[int]) -> list[bytes]:
        """These records as the input has them."""


@dataclass(frozen=True)
class Unreadable:
    """Stands for a record that could not be parsed."""

    cause: str
    hint: str = BAD_LINES_HINT


class Note(NamedTuple):
    """Something that was done to the input, which the summary says with its count."""

    sentence: str  # with {} for the count and its noun
    noun: str = "post"


def not_in_encoding(byte: int, encoding: str) -> Unreadable:
    return Unreadable(
        f"the byte 0x{byte:02X} is not {encoding.upper()}, so the file may be in another encoding",
        f"{ENCODING_HINT} For a few stray bytes, set their lines aside with --bad-lines FILE.",
    )


@dataclass(frozen=True)
class Records:
    """Records that are parsed already."""

    origin: Origin
    numbers: Sequence[int]
    items: list[Any]

    def records(self) -> list[Any]:
        return [item.copy() if type(item) is dict else item for item in self.items]

    def lines(self) -> Sequence[int]:
        return self.numbers

    def verbatim(self, indices: list[int]) -> list[bytes]:
        return [json.dumps(self.items[i], default=str).encode() for i in indices]
