"""From an open file to chunks of whole UTF-8 lines."""

import codecs
import hashlib
import io
import os
import select
import stat
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from xopen import xopen

from emojikit.posts.blocks import ENCODING_HINT
from emojikit.runtime.errors import EmojikitError

CHUNK_BYTES = 1 << 19
LONGEST_RECORD = 32 << 20
_PATIENCE_SECONDS = 0.25  # how long lines from a pipe may wait for more to join them
# Real posts shrink about five times.
_MOST_EXPANSION, _EXPANSION_CHECKED_FROM = 500, 256 << 20


class Input(io.RawIOBase):
    """A file, a pipe or a member of an archive, which hashes and counts the bytes it gives."""

    def __init__(self, file: Any, label: str) -> None:
        self._file, self.label = file, label
        is_native = isinstance(file, io.FileIO)
        self._is_on_disk = is_native and stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        # Windows cannot ask a pipe whether it has more.
        self._is_live = is_native and not self._is_on_disk and sys.platform != "win32"
        self.digest = hashlib.sha256()
        self.bytes_read = 0
        self.is_waiting = False  # whether the latest chunk ended because the pipe had no more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer) or 0
        self.digest.update(memoryview(buffer)[:count])
        self.bytes_read += count
        return count

    def chunks(self) -> Iterator[bytes | None]:
        """The decompressed bytes. None follows a chunk when a pipe has nothing more for now."""
        expanded = 0
        with self._naming_damage(), xopen(io.BufferedReader(self), "rb", threads=0) as stream:
            while first := stream.read1(CHUNK_BYTES):  # type: ignore[attr-defined]
                pieces, size, lull = [first], len(first), False
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while (
                    pieces[-1] and size < CHUNK_BYTES and not (lull := self._idle_until(deadline))
                ):
                    pieces.append(stream.read1(CHUNK_BYTES - size))  # type: ignore[attr-defined]
                    size += len(pieces[-1])
                expanded += size
                check_expansion(self.label, self.bytes_read, expanded)
                self.is_waiting = lull
                yield b"".join(pieces)
                if lull:
                    yield None

    @contextmanager
    def as_file(self, chunks: Iterable[bytes | None]) -> Iterator[IO[bytes]]:
        """For a format that is read from its end. `chunks` are all of this input's."""
        pieces = filter(None, chunks)
        start = next(pieces, b"")
        if self._is_on_disk and isinstance(self._file.name, str):
            with io.FileIO(self._file.name) as file:
                if file.read(8) == start[:8]:  # not compressed
                    deque(pieces, maxlen=0)  # for the hash
                    file.seek(0)
                    yield file
                    return
        from tempfile import TemporaryFile

        with TemporaryFile() as copy:
            copy.writelines(chain([start], pieces))
            copy.seek(0)
            yield copy

    def _idle_until(self, deadline: float) -> bool:
        if not self._is_live:
            return False
        remaining = deadline - time.monotonic()
        return remaining <= 0 or not select.select([self._file], [], [], remaining)[0]

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except (EmojikitError, MemoryError):
            raise
        except EOFError as error:
            raise EmojikitError(
                f"{self.label} is truncated: its compressed data ends early", hint="Copy it again."
            ) from error
        except Exception as error:  # each decompressor has its own kind
            raise EmojikitError(f"{self.label} is damaged: {error}") from error


def check_expansion(label: str, packed: int, expanded: int) -> None:
    if expanded > max(_EXPANSION_CHECKED_FROM, _MOST_EXPANSION * packed):
        raise EmojikitError(
            f"{label} expands over {_MOST_EXPANSION} times, as no real posts do",
            hint="If it is sound, decompress it first.",
        )


def as_utf8(chunks: Iterable[bytes | None], encoding: str, label: str) -> Iterator[bytes | None]:
    """Bytes that are wrong for the encoding stay wrong, so that their line can be named."""
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        yield from chunks
        return
    decode = codecs.getincrementaldecoder(encoding)("surrogateescape").decode
    try:
        for chunk in chunks:
            yield chunk and decode(chunk).encode(errors="surrogateescape")
        yield decode(b"", True).encode(errors="surrogateescape")
    except UnicodeError as error:
        raise EmojikitError(f"{label} is not {encoding}: {error}", hint=ENCODING_HINT) from error


def whole_lines(chunks: Iterable[bytes | None], label: str) -> Iterator[tuple[int, bytes] | None]:
    """Chunks that end where a line ends, each with the number of its first line."""
    number, rest = 1, b""
    for chunk in chunks:
        if chunk is None:
            yield None
            continue
        data = rest + chunk
        end = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
        lines, rest = data[:end], data[end:]
        if lines:
            yield number, lines
            number += lines.count(b"\n") or lines.count(b"\r")
        if len(rest) > LONGEST_RECORD:
            raise too_long(f"{label}:{number}")
    if rest:
        yield number, rest


def too_long(where: str) -> EmojikitError:
    return EmojikitError(
        f"{where}: a record is longer than {LONGEST_RECORD >> 20} MiB",
        hint="Write one post a line, or an array of posts.",
    )
