"""JSON that is not a record a line: arrays, indented objects, Twitter's archive."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator

from emojikit.posts.blocks import LENIENT_JSON, Origin, Records, not_in_encoding, whole_characters
from emojikit.posts.inputs import ENCODING_HINT, LONGEST_RECORD, too_long
from emojikit.runtime.errors import EmojikitError

_BETWEEN_VALUES = re.compile(r"(?:[\s,;\[\]\ufeff\x1a]+|window\.YTD\.[\w.]+ *=)*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def json_blocks(chunks: Iterable[bytes | None], origin: Origin) -> Iterator[Records | None]:
    """The elements of top-level arrays are parsed one by one, so that memory stays flat."""
    scanner = _Scanner(origin)
    for chunk in chunks:
        yield None if chunk is None else scanner.feed(chunk)
    yield scanner.feed(b"", final=True)


class _Scanner:
    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self._text, self._line, self._open_arrays = "", 1, 0
        self._retry_at = 0

    def feed(self, chunk: bytes, *, final: bool = False) -> Records:
        try:
            self._text += self._decode(chunk, final)
        except UnicodeDecodeError as error:
            line = self._line + self._text.count("\n") + error.object.count(b"\n", 0, error.start)
            fault = not_in_encoding(error.object[error.start], self._origin.encoding)
            raise EmojikitError(
                f"{self._origin.label}:{line}: {fault.cause}", ENCODING_HINT
            ) from error
        block = Records(self._origin, [])
        if final or len(self._text) >= self._retry_at:
            self._scan(block, final)
        if final and self._open_arrays:
            raise EmojikitError(f"{self._origin.label} is truncated: its array does not end")
        return block

    def _scan(self, block: Records, final: bool) -> None:
        text, position = self._text, 0
        while True:
            gap = _BETWEEN_VALUES.match(text, position)
            assert gap is not None
            self._open_arrays += gap[0].count("[") - gap[0].count("]")
            self._line += gap[0].count("\n")
            position = gap.end()
            if position == len(text):
                break
            try:
                record, end = LENIENT_JSON.raw_decode(text, position)
            except json.JSONDecodeError as error:
                self._unless_unfinished(error, position, final)
                break
            except RecursionError as error:
                where = f"{self._origin.label}:{self._line}"
                raise EmojikitError(f"{where}: the JSON is nested too deeply") from error
            if _SURROGATE_ESCAPE.search(text, position, end):
                record = whole_characters(record)
            block.entries.append((self._line, record, None))
            self._line += text.count("\n", position, end)
            position = end
        self._text = text[position:]
        # Waiting for twice the text keeps one huge record from being parsed over and over.
        self._retry_at = 2 * len(self._text) if len(self._text) > 1 << 16 else 0

    def _unless_unfinished(self, error: json.JSONDecodeError, start: int, final: bool) -> None:
        at_the_end = error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 32
        if final or not at_the_end:
            line = self._line + error.doc.count("\n", start, error.pos)
            cause = error.msg.removesuffix(" at")
            raise EmojikitError(f"{self._origin.label}:{line}: not valid JSON ({cause})") from error
        if len(error.doc) - start > LONGEST_RECORD:
            raise too_long(f"{self._origin.label}:{self._line}")
