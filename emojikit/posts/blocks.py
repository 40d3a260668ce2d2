"""Blocks of records: what the reading process cuts an input into, and workers parse."""

import codecs
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson

from emojikit.posts.dates import DateOrder
from emojikit.posts.inputs import ENCODING_HINT
from emojikit.posts.record import ERROR_FIELD, HELD_BACK

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_BEYOND_64_BITS = b"0" * 20
_STRAY_HINT = "For a few stray bytes, set their lines aside with --bad-lines FILE."
BAD_LINES_HINT = "Mend the line, or set such lines aside with --bad-lines FILE."


@dataclass(frozen=True)
class Unreadable:
    """Stands for a record that could not be parsed."""

    cause: str
    hint: str = BAD_LINES_HINT


def not_in_encoding(byte: int, encoding: str) -> Unreadable:
    return Unreadable(
        f"the byte 0x{byte:02X} is not {encoding.upper()}", f"{ENCODING_HINT} {_STRAY_HINT}"
    )


@dataclass(frozen=True)
class Origin:
    label: str  # as errors name the input
    stem: str | None = None  # names the document, where an export does not
    encoding: str = "utf-8"
    date_order: DateOrder | None = None
    is_table: bool = False
    path: str = ""  # from the folder that a source claimed: general/2025-01-14.json
    context: Any = None  # what that source took from the folder's other files


@dataclass(frozen=True)
class Lines:
    """Plain text, a post a line."""

    origin: Origin
    first_line: int
    data: bytes

    def records(self) -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(self.data.splitlines(), self.first_line):
            if failure := _failure_in(line):
                yield number, failure
                continue
            try:
                text = line.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                yield number, not_in_encoding(error.object[error.start], self.origin.encoding)
                continue
            if text.strip():
                yield number, {"text": text}

    def verbatim(self, numbers: list[int]) -> list[bytes]:
        lines = self.data.splitlines(keepends=True)
        return [lines[number - self.first_line] for number in numbers]


class JsonLines(Lines):
    def records(self) -> Iterator[tuple[int, Any]]:
        # orjson turns whole numbers beyond 64 bits into floats, without a word.
        has_long_digits = _BEYOND_64_BITS in self.data.translate(_DIGITS_AS_ZERO)
        for number, line in enumerate(self.data.splitlines(), self.first_line):
            try:
                if has_long_digits and _BEYOND_64_BITS in line.translate(_DIGITS_AS_ZERO):
                    raise ValueError
                record = orjson.loads(line)
            except ValueError:
                if not line.strip(b" \t\x1a" + codecs.BOM_UTF8):
                    continue
                record = self._parse_leniently(line)
            yield number, record

    def _parse_leniently(self, line: bytes) -> Any:
        try:
            return whole_characters(LENIENT_JSON.decode(line.decode("utf-8-sig")))
        except UnicodeDecodeError as error:
            return not_in_encoding(error.object[error.start], self.origin.encoding)
        except json.JSONDecodeError as error:
            if self._was_left_open(line):
                return {ERROR_FIELD: "its output stops inside a post, as when it is killed"}
            return _failure_in(line) or Unreadable(
                f"not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno})"
            )
        except RecursionError:
            return Unreadable("the JSON is nested too deeply")

    def _was_left_open(self, line: bytes) -> bool:
        with suppress(ValueError):
            return self.data.endswith(line) and bool(orjson.loads(line + HELD_BACK))
        return False


@dataclass(frozen=True)
class Records:
    """Records that had to be parsed to find where they end, with their lines and source text."""

    origin: Origin
    entries: list[tuple[int, Any, str | None]]

    def records(self) -> Iterator[tuple[int, Any]]:
        return ((number, record) for number, record, _ in self.entries)

    def verbatim(self, numbers: list[int]) -> list[bytes]:
        chosen = set(numbers)
        return [
            orjson.dumps(record, default=str)
            if raw is None
            else raw.encode(errors="surrogateescape")
            for number, record, raw in self.entries
            if number in chosen
        ]


Block = Lines | Records


def _failure_in(line: bytes) -> dict[str, str] | None:
    """A failed command's last line, which follows half a post if it was cut off in mid-write."""
    _, found, message = line.partition(b'{"%s":"' % ERROR_FIELD.encode())
    return {ERROR_FIELD: message.decode(errors="replace").removesuffix('"}')} if found else None


def _exact_integer(digits: str) -> int | str:
    return int(digits) if len(digits) <= 20 and -(2**63) <= int(digits) < 2**64 else digits


# Reads what Python's own json writes and orjson refuses: NaN, and half of a surrogate pair.
LENIENT_JSON = json.JSONDecoder(
    parse_int=_exact_integer, parse_constant=lambda _: None, strict=False
)


def whole_characters(value: Any) -> Any:
    """U+FFFD for each half of an emoji that was cut in two, as happens in shortened tweets."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return LENIENT_JSON.decode(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
