"""JSON that is not a record a line: arrays, indented objects, Twitter's archive.

A small document is one block. A large one is cut between the items of its lists of posts, and each
piece is wrapped as the list was, so that memory stays flat and a source sees its usual shape.
"""

import codecs
import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson

from emojikit.posts.blocks import Origin
from emojikit.posts.chunks import CHUNK_BYTES, LONGEST_RECORD, too_long
from emojikit.posts.containers.container import Container, Opened, undecodable
from emojikit.posts.containers.json_lines import LENIENT_JSON, has_huge_number, whole_characters
from emojikit.posts.record import Record
from emojikit.posts.sources.plain import WRAPPERS, holds_posts, owns_replies
from emojikit.runtime.errors import EmojikitError

LARGE = 4 << 20
_DOCUMENT = re.compile(
    rb"""window\.YTD\. | (?:\[\s*)+(?:[{\]]|$)       # an array of records
       | \{(?:[^\r\n]*[{\[])?[ \t]*[\r\n]+\s*+(?!\{".*\}\s*[\r\n]\{")  # an object that goes on
       | \{[^\r\n]*,[ \t]*[\r\n]+\s*"
    """,
    re.VERBOSE,
)
_GAP = re.compile(r"(?:[\s,;:\ufeff\x1a]+|window\.YTD\.[\w.]+ *=)*")
_GAP_OR_BRACKETS = re.compile(r"(?:[\s,;\[\]\ufeff\x1a]+|window\.YTD\.[\w.]+ *=)*")
_START_OF_NEXT = re.compile(r'\}\s*,\s*\{\s*"[^"]*"')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")

# From the outside in: an object's members so far, and the key under which the rest belongs.
# Without a key, the rest is an item of a list.
Envelope = tuple[tuple[Record, str | None], ...]


@dataclass(frozen=True)
class JsonValues:
    """Whole values with commas or spaces between them. An array among them stands for its items."""

    origin: Origin
    first_line: int
    text: str
    envelope: Envelope = ()

    def records(self) -> list[Any]:
        return [_wrapped(self._values(), self.envelope)] if self.envelope else self._values()

    def lines(self) -> list[int]:
        return [self.first_line] if self.envelope else [line for line, _ in self._walk()]

    def verbatim(self, indices: list[int]) -> list[bytes]:
        records = self.records()
        return [json.dumps(records[index], ensure_ascii=False).encode() for index in indices]

    def _values(self) -> list[Any]:
        data = self.text.strip(" \t\r\n,\ufeff").encode()
        if not has_huge_number(data):
            with suppress(ValueError):
                return _items(orjson.loads(b"[%s]" % data))
        return [value for _, value in self._walk()]

    def _walk(self) -> Iterator[tuple[int, Any]]:
        """The slow way, which knows each value's line and reads what orjson refuses."""
        text, line, end, open_arrays = self.text, self.first_line, 0, 0
        while gap := _GAP_OR_BRACKETS.match(text, end):
            open_arrays += gap[0].count("[") - gap[0].count("]")
            line += gap[0].count("\n")
            if (start := gap.end()) == len(text):
                break
            value, end = _decode(text, start, self.origin.label, line)
            yield line, value
            line += text.count("\n", start, end)
        if open_arrays:
            raise _truncated(self.origin.label)


def _wrapped(value: Any, envelope: Envelope) -> Any:
    for members, key in reversed(envelope):
        value = [value] if key is None else {**members, key: value}
    return value


def _items(values: list[Any]) -> list[Any]:
    while list in set(map(type, values)):
        values = [item for value in values for item in (value if type(value) is list else [value])]
    return values


def _decode(text: str, start: int, label: str, line: int) -> tuple[Any, int]:
    try:
        value, end = LENIENT_JSON.raw_decode(text, start)
        return whole_characters(value) if _SURROGATE_ESCAPE.search(text, start, end) else value, end
    except json.JSONDecodeError as error:
        line += text.count("\n", start, error.pos)
        cause = error.msg.removesuffix(" at")
        is_cut = cause.startswith("Unterminated") or len(text) - error.pos < 32
        kind = _Unfinished if is_cut else EmojikitError
        raise kind(f"{label}:{line}: not valid JSON ({cause})") from error
    except RecursionError as error:
        raise EmojikitError(f"{label}:{line}: the JSON is nested too deeply") from error


class _Unfinished(EmojikitError):
    """A fault at the very end of the text, which more text may mend."""


def _truncated(label: str) -> EmojikitError:
    return EmojikitError(f"{label} is truncated: its JSON does not end", hint="Copy it again.")


_TOO_LARGE = object()
Cutting = Generator[JsonValues | None, None, Any]


class _Cutter:
    """Each method yields the blocks that it has cut, and None for a lull in a pipe."""

    def __init__(self, chunks: Iterator[bytes | None], origin: Origin) -> None:
        self._chunks, self._origin = chunks, origin
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self._text, self._at, self._line = "", 0, 1
        self._has_ended = False

    def blocks(self) -> Cutting:
        yield from self._read(LARGE, until_lull=True)
        if self._has_ended:
            yield JsonValues(self._origin, 1, self._text)
        else:
            yield from self._list((), is_outermost=True)

    def _list(self, envelope: Envelope, is_outermost: bool = False) -> Cutting:
        while (first := (yield from self._next_character())) not in ("]", ""):
            if first == "[":
                self._pass(self._at + 1)
                yield from self._list(envelope)
                continue
            if (end := self._end_of_items()) == self._at:
                value, end = yield from self._value(LARGE if first == "{" else LONGEST_RECORD)
                if value is _TOO_LARGE:
                    yield from self._object((*envelope, ({}, None)) if envelope else ())
                    continue
            yield JsonValues(self._origin, self._line, self._text[self._at : end], envelope)
            self._pass(end)
        if bool(first) == is_outermost:
            raise _truncated(self._origin.label)
        self._pass(self._at + 1)

    def _end_of_items(self) -> int:
        """Where the last whole item ends, of those that have been read."""
        text, end = self._text[self._at : self._at + 2 * CHUNK_BYTES], 0
        with suppress(ValueError, RecursionError):
            end = LENIENT_JSON.raw_decode(text)[1]
            # Items mostly start alike. If all up to the last such start is JSON, it is an item's.
            if start := _START_OF_NEXT.match(text, end - 1):
                with suppress(ValueError):
                    guess = text.rindex(start[0]) + 1
                    orjson.loads(f"[{text[:guess]}]")
                    return self._at + guess
            while text.startswith("{", following := _after_gap(text, end)):
                end = LENIENT_JSON.raw_decode(text, following)[1]
        return self._at + end

    def _object(self, envelope: Envelope) -> Cutting:
        """An object that is too large to be one record."""
        members: Record = {}
        was_cut, line = False, self._line
        self._pass(self._at + 1)
        while (first := (yield from self._next_character())) != "}":
            if not first:
                raise _truncated(self._origin.label)
            key = yield from self._key()
            first = yield from self._next_character()
            # A post's own replies cannot be cut off, or the post would be in every piece.
            may_cut = first in "[{" and not owns_replies(members, key)
            is_posts = may_cut and key in WRAPPERS
            if not (is_posts and first == "["):
                value, end = yield from self._value(LARGE if is_posts else LONGEST_RECORD)
                if value is not _TOO_LARGE:
                    members[key] = value
                    self._pass(end)
                    continue
                if not may_cut:
                    raise too_long(f"{self._origin.label}:{self._line}")
            inside = (*envelope, ({k: v for k, v in members.items() if k not in WRAPPERS}, key))
            self._pass(self._at + (first == "["))
            yield from self._list(inside) if first == "[" else self._object(inside)
            was_cut = True
        self._pass(self._at + 1)
        if not was_cut or holds_posts(members):
            yield JsonValues(self._origin, line, json.dumps(_wrapped(members, envelope)))

    def _key(self) -> Cutting:
        value, end = yield from self._value(LONGEST_RECORD)
        if not isinstance(value, str):
            raise EmojikitError(f"{self._origin.label}:{self._line}: not valid JSON (no key)")
        self._pass(end)
        return value

    def _value(self, limit: int) -> Cutting:
        """The next value and its end."""
        while True:
            size = len(self._text) - self._at
            try:
                value, end = _decode(self._text, self._at, self._origin.label, self._line)
                is_whole = self._text[end - 1] in '}]"' or end + 2 < len(self._text)  # not 1.5e
                if is_whole or self._has_ended:
                    return value, end
            except _Unfinished:
                if self._has_ended:
                    raise
            if size >= limit:
                if self._text[self._at] not in "[{":
                    raise too_long(f"{self._origin.label}:{self._line}")
                return _TOO_LARGE, self._at
            # Waiting for twice the text keeps a large value from being parsed over and over.
            yield from self._read(2 * size, until_lull=size < CHUNK_BYTES)

    def _next_character(self) -> Cutting:
        """After spaces and commas; nothing at the end of the input."""
        while True:
            self._pass(_after_gap(self._text, self._at))
            if self._at < len(self._text) or self._has_ended:
                return self._text[self._at : self._at + 1]
            yield from self._read(1)

    def _pass(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _read(self, size: int, until_lull: bool = False) -> Cutting:
        pieces, count = [self._text[self._at :]], 0
        for chunk in self._chunks:
            if chunk is None:
                yield None
                if until_lull and count:
                    break
                continue
            try:
                pieces.append(self._decode(chunk))
            except UnicodeDecodeError as error:
                line = self._line + "".join(pieces).count("\n")
                raise undecodable(error, self._origin, line) from error
            count += len(pieces[-1])
            if count and count + len(pieces[0]) >= size:
                break
        else:
            self._has_ended = True
        self._text, self._at = "".join(pieces), 0


def _after_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _recognises(opened: Opened) -> bool:
    start = opened.start
    is_one_long_line = len(start) >= LARGE and start[:1] == b"{" and b"\n" not in start[:LARGE]
    return is_one_long_line or bool(_DOCUMENT.match(start))


CONTAINER = Container(
    _recognises,
    lambda opened: _Cutter(opened.chunks, opened.origin).blocks(),
    (".json", ".js"),
    "json",
)
