"""From the paths that a user names to chunks of whole UTF-8 lines."""

import codecs
import errno
import hashlib
import io
import logging
import os
import select
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from xopen import xopen

from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import COMPRESSIONS
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

CHUNK_BYTES = 1 << 19
LONGEST_RECORD = 32 << 20
_PATIENCE_SECONDS = 0.25  # how long lines from a pipe may wait for more to join them
# Real posts shrink about five times.
_MOST_EXPANSION, _EXPANSION_CHECKED_FROM = 500, 256 << 20
_POST_SUFFIXES = {".jsonl", ".ndjson", ".json", ".js", ".csv", ".tsv", ".txt", ".xlsx", ""}

logger = logging.getLogger(__name__)


def inner_name(path: Path) -> Path:
    """The name without its compression: day1.jsonl for day1.jsonl.zst."""
    return Path(path.stem if path.suffix.lower() in COMPRESSIONS else path.name)


def expand_folders(paths: Iterable[StrPath]) -> list[StrPath]:
    """The files to read, in order. A missing one is an error before any work is done."""
    files: list[StrPath] = []
    for path in paths:
        if path != STANDARD_STREAM and not os.path.exists(path):  # noqa: PTH110
            hint = 'A string names a file. In Python, a post is {"text": ...}.'
            raise EmojikitError(
                f"{path}: {os.strerror(errno.ENOENT)}", hint if " " in str(path) else None
            )
        files += (
            _files_in(Path(path)) if path != STANDARD_STREAM and Path(path).is_dir() else [path]
        )
    return files


def _files_in(folder: Path) -> list[Path]:
    if (folder / "manifest.json").is_file() and b'"emojikit"' in (
        folder / "manifest.json"
    ).read_bytes():
        raise EmojikitError(f"{folder} is an emojikit artifact, and holds no posts")
    found: list[Path] = []
    skipped: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            path = Path(parent, name)
            if not name.startswith((".", "~$")):
                (found if _may_hold_posts(path) else skipped).append(path)
    if not found:
        raise EmojikitError(f"{folder} holds no files of posts")
    if skipped:
        logger.warning("%s: skipped %d other files, such as %s", folder, len(skipped), min(skipped))
    return sorted(found)


def _may_hold_posts(path: Path) -> bool:
    if path.name.lower().startswith(("readme", "license", "licence", "_success")):
        return False
    if path.name.endswith(".funnel.json"):
        return False
    suffix = inner_name(path).suffix.lower()
    return suffix in _POST_SUFFIXES or path.suffix.lower() in COMPRESSIONS


def _raise(error: OSError) -> None:
    raise error


class Input(io.RawIOBase):
    """One file or pipe, which hashes and counts the bytes that are read from it."""

    def __init__(self, file: io.FileIO, label: str) -> None:
        self._file, self.label = file, label
        self._is_live = not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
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
                if expanded > max(_EXPANSION_CHECKED_FROM, _MOST_EXPANSION * self.bytes_read):
                    raise EmojikitError(
                        f"{self.label} expands over {_MOST_EXPANSION} times, as no real posts do",
                        hint="If it is sound, decompress it first.",
                    )
                self.is_waiting = lull
                yield b"".join(pieces)
                if lull:
                    yield None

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


@contextmanager
def open_input(path: StrPath) -> Iterator[Input]:
    if path != STANDARD_STREAM:
        with io.FileIO(path) as file:
            yield Input(file, os.fspath(path))
    elif sys.stdin.isatty():
        raise UsageError("no posts were given", hint="Name a file, or pipe posts in.")
    else:
        yield Input(io.FileIO(sys.stdin.fileno(), closefd=False), "<stdin>")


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


ENCODING_HINT = "Name the file's encoding with --encoding, such as cp1252, gb18030 or utf-16."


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
