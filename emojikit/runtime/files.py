"""Files that appear whole or not at all."""

import fcntl
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, file_name

COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


def json_lines(rows: Iterable[Any]) -> bytes:
    """Rows as JSONL. NumPy values are welcome, and NaN becomes null."""
    option = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    lines = bytearray()  # in a list, each line would hold on to orjson's far larger buffer
    for row in rows:
        lines += orjson.dumps(row, option=option)
    return bytes(lines)


def json_document(value: Any) -> bytes:
    option = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_INDENT_2
    return orjson.dumps(value, option=option)


def describe_file(path: StrPath) -> dict[str, Any]:
    """A file's name and hash, as a manifest lists its inputs."""
    with Path(path).open("rb") as file:
        return {"name": file_name(path), "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def beside(target: Path, role: str) -> Path:
    """A hidden sibling. Its name is fixed, so that a rerun reuses what a killed run left."""
    return target.with_name(f".{target.name}.{role}")


@contextmanager
def sole_writer(target: Path, doing: str = "is writing") -> Iterator[None]:
    """Hold the right to write `target`. The system drops it when the process dies."""
    lock = beside(target, "lock")
    target.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("a") as file:
        if not _take_lock(file, lock):
            raise EmojikitError(f"another run {doing} {target}", hint="Wait for it to end.")
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)


def _take_lock(file: IO[str], path: Path) -> bool:
    for _ in range(10):  # the workers of a run that was just killed hold on for a moment
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.05)
        else:
            # The last holder may have removed the file between our opening and locking it.
            return path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat())
    return False


@contextmanager
def open_output(path: StrPath) -> Iterator[IO[bytes]]:
    """A binary file, compressed as its extension says, that takes its place on success only.

    "-" is standard output. Devices and named pipes are written directly.
    """
    if path == STANDARD_STREAM:
        # Under PYTHONUNBUFFERED, sys.stdout drops the rest of a write that a signal cuts short.
        sys.stdout.flush()
        standard_output = os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
        try:
            yield standard_output
        finally:
            standard_output.flush()
        return
    named = Path(path)
    if named.is_dir():
        raise EmojikitError(f"{path} is a folder", hint="Name a file to write.")
    if named.exists() and (not named.is_file() or named.parts[:2] == ("/", "dev")):
        with named.open("ab") as device:
            yield device
        return
    target = named.resolve()
    partial = beside(target, "partial")
    with naming_failures(path), sole_writer(target):
        try:
            with partial.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, partial)
                with _compressing(file, COMPRESSIONS.get(named.suffix.lower())) as output:
                    yield output
            flush_to_disk(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())


@contextmanager
def naming_failures(output: StrPath) -> Iterator[None]:
    """A failed write names no file, or a hidden one: name the output that the user asked for."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.filename and f".{Path(output).name}." not in str(error.filename):
            raise
        raise EmojikitError(f"cannot write {output}: {error.strerror or error}") from error


@contextmanager
def _compressing(file: IO[bytes], compression: str | None) -> Iterator[IO[bytes]]:
    if compression is None:
        yield file
        return
    from xopen import xopen

    with xopen(file, "wb", threads=0, format=compression) as compressed:
        yield compressed
