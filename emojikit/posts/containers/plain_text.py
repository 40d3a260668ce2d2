"""Plain text, a post a line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from emojikit.posts.blocks import Origin, not_in_encoding
from emojikit.posts.chunks import whole_lines
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.record import ERROR_FIELD

_BLANK = b" \t\x1a\xef\xbb\xbf"


@dataclass(frozen=True)
class LineBlock:
    """A record on each line that is not blank."""

    origin: Origin
    first_line: int
    data: bytes

    def records(self) -> list[Any]:
        return [self._record(line) for line in self.data.splitlines() if line.strip(_BLANK)]

    def lines(self) -> list[int]:
        numbered = enumerate(self.data.splitlines(), self.first_line)
        return [number for number, line in numbered if line.strip(_BLANK)]

    def verbatim(self, indices: list[int]) -> list[bytes]:
        numbers, lines = self.lines(), self.data.splitlines(keepends=True)
        return [lines[numbers[index] - self.first_line] for index in indices]

    def _record(self, line: bytes) -> Any:
        try:
            return failure_in(line) or {"text": line.decode().removeprefix("\ufeff")}
        except UnicodeDecodeError as error:
            return not_in_encoding(error.object[error.start], self.origin.encoding)


def failure_in(line: bytes) -> dict[str, str] | None:
    """A failed command's last line, which follows half a post if it was cut off in mid-write."""
    _, found, message = line.partition(b'{"%s":"' % ERROR_FIELD.encode())
    return {ERROR_FIELD: message.decode(errors="replace").removesuffix('"}')} if found else None


def _blocks(opened: Opened) -> Iterator[LineBlock | None]:
    origin = replace(opened.origin, is_plain_text=True)
    for lines in whole_lines(opened.chunks, origin.label):
        yield lines and LineBlock(origin, *lines)


CONTAINER = Container(lambda _: True, _blocks, (".txt",), "text")
