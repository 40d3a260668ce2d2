"""Write a file, or a folder of them, so that nothing looks finished before it is."""

import logging
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import beside, naming_failures, open_output, sole_writer
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import printable

Content = Callable[[], Iterable[bytes]]


def write_file(
    path: StrPath, content: Content, *, is_binary: bool = False, private: bool = False
) -> Path:
    with open_output(path, private=private) as file:
        if is_binary and file.isatty():
            raise UsageError("this format cannot be shown on a terminal", "Name a file with -o.")
        file.writelines(map(_for_a_terminal, content()) if file.isatty() else content())
    return Path(path)


def _for_a_terminal(lines: bytes) -> bytes:
    """A terminal would obey the escape sequences in a post."""
    return printable(lines.decode("utf-8-sig").replace("\r\n", "\n")).encode()


def write_folder(
    folder: Path, contents: Mapping[str, Content], *, private: bool = False
) -> list[Path]:
    """All files are written in a hidden place first. Others in the folder are kept."""
    if folder.exists() and not folder.is_dir():
        raise EmojikitError(
            f"{folder} is a file", hint="Name a folder, or a file with an extension."
        )
    is_new = not folder.exists()
    target = folder.resolve() if is_new else folder / "export"
    draft = beside(target, "partial")
    with naming_failures(folder), sole_writer(target):
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            for name, content in contents.items():
                write_file(draft / name, content, private=private)
            if is_new:
                draft.rename(target)
            for name in () if is_new else contents:
                (folder / name).parent.mkdir(exist_ok=True)
                (draft / name).replace(folder / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return [folder / name for name in contents]


def warn_of_leftovers(folder: Path, written: list[Path]) -> None:
    """They may be an earlier study's, but are not ours to remove."""
    kinds = {(path.parent, path.suffix) for path in written if path.suffix not in (".txt", ".bin")}
    there = {path for parent, suffix in kinds for path in parent.glob(f"*{suffix}")}
    if others := sorted(path.relative_to(folder).as_posix() for path in there - set(written)):
        listed = ", ".join(others[:5]) + ", …" * (len(others) > 5)
        logging.getLogger(__name__).warning("%s also holds older tables: %s", folder, listed)
