"""Files that appear whole or not at all."""

import hashlib
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import orjson

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, file_name

COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}
_OWNER_ONLY = 0o600
# A file that the shell has opened. Replacing it would cut the shell's other writers off.
_names_a_descriptor = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+").fullmatch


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


def format_suffix(path: StrPath) -> str:
    """In lower case and without the compression: .json for a.JSON.gz."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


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
    from filelock import FileLock, Timeout

    path = beside(target, "lock")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:  # the workers of a run that was just killed hold on for a moment
        held = FileLock(path, timeout=0.5, thread_local=False).acquire()
    except Timeout:
        raise EmojikitError(f"another run {doing} {target}", hint="Wait for it to end.") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # on Windows, filelock removes it once it is closed
                path.unlink()


@contextmanager
def open_output(path: StrPath, *, private: bool = False) -> Iterator[IO[bytes]]:
    """A binary file, compressed as its extension says, that takes its place on success only.

    "-" is standard output. Devices and named pipes are written directly. Only its owner can read
    a private file, whatever the permissions of the file that it replaces.
    """
    named = Path(path)
    if path == STANDARD_STREAM:
        # Under PYTHONUNBUFFERED, sys.stdout drops the rest of a write that a signal cuts short.
        sys.stdout.flush()
        opened = os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
    elif named.is_dir():
        raise EmojikitError(f"{path} is a folder", hint="Name a file to write.")
    elif _names_a_descriptor(str(named)) or (named.exists() and not named.is_file()):
        opened = named.open("ab")
    else:
        with (
            naming_failures(path),
            _replacing(named.resolve(), private) as file,
            _compressing(file, COMPRESSIONS.get(named.suffix.lower())) as output,
        ):
            yield output
        return
    with opened:
        if private and sys.platform != "win32" and stat.S_ISREG(os.fstat(opened.fileno()).st_mode):
            os.fchmod(opened.fileno(), _OWNER_ONLY)
        yield opened


@contextmanager
def _replacing(target: Path, private: bool) -> Iterator[IO[bytes]]:
    partial = beside(target, "partial")
    with sole_writer(target):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(_OWNER_ONLY if private or target.exists() else 0o666)
            with partial.open("wb") as file:
                yield file
            flush_to_disk(partial)
            if target.exists() and not private:
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only what is open for writing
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
