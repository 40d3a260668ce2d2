"""What a container declares, and what it is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from emojikit.posts.blocks import ENCODING_HINT, Block, Origin, not_in_encoding
from emojikit.posts.chunks import Input
from emojikit.posts.columns import FieldNames
from emojikit.posts.settings import Format
from emojikit.runtime.errors import EmojikitError


@dataclass(frozen=True)
class Opened:
    """An input, decompressed. Unless its container is binary, it is UTF-8 by now."""

    input: Input
    head: bytes  # the first line at least, and of a file the first half megabyte
    chunks: Iterator[bytes | None]  # from the start. None stands for a lull in a pipe
    origin: Origin
    suffix: str
    names: FieldNames
    header: Sequence[str]  # from --header

    @property
    def start(self) -> bytes:
        """The head from its first visible character."""
        return self.head.removeprefix(b"\xef\xbb\xbf").lstrip()


def undecodable(error: UnicodeDecodeError, origin: Origin, first_line: int) -> EmojikitError:
    """For a file whose records span lines, so that none can be set aside."""
    line = first_line + error.object.count(b"\n", 0, error.start)
    cause = not_in_encoding(error.object[error.start], origin.encoding).cause
    return EmojikitError(f"{origin.label}:{line}: {cause}", ENCODING_HINT)


@dataclass(frozen=True)
class Container:
    """A kind of file that records come in."""

    recognises: Callable[[Opened], bool]
    blocks: Callable[[Opened], Iterator[Block | None]]  # which passes lulls on
    suffixes: tuple[str, ...] = ()  # by which its files are taken from a folder
    format: Format | None = None  # its name for --format
    is_binary: bool = False
