"""What a container declares, and what it is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from emojikit.posts.blocks import Block, Origin
from emojikit.posts.chunks import Input
from emojikit.posts.columns import FieldNames
from emojikit.posts.settings import Format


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


@dataclass(frozen=True)
class Container:
    """A kind of file that records come in."""

    recognises: Callable[[Opened], bool]
    blocks: Callable[[Opened], Iterator[Block | None]]  # which passes lulls on
    suffixes: tuple[str, ...] = ()  # by which its files are taken from a folder
    format: Format | None = None  # its name for --format
    is_binary: bool = False
