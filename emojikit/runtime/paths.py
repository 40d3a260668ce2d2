"""Paths as users give them."""

import atexit
import os
import shutil
from pathlib import Path

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"
STANDARD_OUTPUT_NAMES = (STANDARD_STREAM, "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def file_name(path: StrPath) -> str:
    """A file's name as JSON can hold it, whatever its bytes and the locale are."""
    return os.fsencode(Path(path).name).decode(errors="replace")


def or_temporary(output: StrPath | None, name: str) -> Path:
    """The output that was asked for, or else a private place that lasts as long as this process."""
    if output is not None:
        return Path(output)
    from tempfile import mkdtemp

    folder = mkdtemp(prefix="emojikit-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder, name)
