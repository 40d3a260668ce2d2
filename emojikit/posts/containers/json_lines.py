"""JSON, a record a line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from emojikit.posts.blocks import Unreadable, not_in_encoding
from emojikit.posts.chunks import whole_lines
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.containers.plain_text import LineBlock, failure_in
from emojikit.posts.record import ERROR_FIELD, HELD_BACK
from emojikit.text.repairs.escapes import with_whole_emoji

_SUFFIXES = ".jsonl", ".ndjson", ".mongo"
_RECORD_START = re.compile(rb'(?:^|[\r\n])[ \t]*\{\s*(?:"[^"\r\n]*"\s*:|\})')
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_BEYOND_64_BITS = re.compile(b"0" * 20 + rb"(?<=[:\[, -]0{20})0*+\s*[,}\]]")


def _exact_integer(digits: str) -> int | str:
    return int(digits) if len(digits) <= 20 and -(2**63) <= int(digits) < 2**64 else digits


# Reads what Python's own json writes and orjson refuses: NaN, and half of a surrogate pair.
LENIENT_JSON = json.JSONDecoder(
    parse_int=_exact_integer, parse_constant=lambda _: None, strict=False
)


def has_huge_number(data: bytes) -> bool:
    """orjson turns whole numbers beyond 64 bits into floats, without a word."""
    digits = data.translate(_DIGITS_AS_ZERO)
    start = digits.find(b"0" * 20)
    return start >= 0 and bool(_BEYOND_64_BITS.search(digits, start))


def parse_json(data: bytes) -> Any:
    if not has_huge_number(data):
        try:
            return orjson.loads(data)
        except ValueError:
            pass
    return whole_characters(LENIENT_JSON.decode(data.decode("utf-8-sig")))


def whole_characters(value: Any) -> Any:
    """U+FFFD for each half of an emoji that was cut in two, as happens in shortened tweets."""
    return LENIENT_JSON.decode(with_whole_emoji(json.dumps(value, ensure_ascii=False)))


class JsonLines(LineBlock):
    def records(self) -> list[Any]:
        if not has_huge_number(self.data):
            with suppress(ValueError):
                return list(map(orjson.loads, self.data.splitlines()))
        return super().records()

    def _record(self, line: bytes) -> Any:
        try:
            return parse_json(line)
        except UnicodeDecodeError as error:
            return not_in_encoding(error.object[error.start], self.origin.encoding)
        except json.JSONDecodeError as error:
            if self._was_left_open(line):
                return {ERROR_FIELD: "its output stops inside a post, as when it is killed"}
            return failure_in(line) or Unreadable(
                f"not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno})"
            )
        except RecursionError:
            return Unreadable("the JSON is nested too deeply")

    def _was_left_open(self, line: bytes) -> bool:
        with suppress(ValueError):
            return self.data.endswith(line) and bool(orjson.loads(line + HELD_BACK))
        return False


def _recognises(opened: Opened) -> bool:
    start = opened.start
    if _RECORD_START.match(start) or opened.suffix in (*_SUFFIXES, ".json", ".js"):
        return True
    if opened.suffix in (".csv", ".tsv") or opened.names.text or opened.header:
        return False
    # The first line may be the end of a record, as after `tail -c`.
    is_broken = start.startswith(b"{") and opened.suffix != ".txt"
    return is_broken or bool(_RECORD_START.search(start, 0, 4096))


def _blocks(opened: Opened) -> Iterator[LineBlock | None]:
    for lines in whole_lines(opened.chunks, opened.origin.label):
        yield lines and JsonLines(opened.origin, *lines)


CONTAINER = Container(_recognises, _blocks, _SUFFIXES, "jsonl")
