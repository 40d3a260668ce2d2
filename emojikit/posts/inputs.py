"""From the paths that a user names to the files to read, in folders and in zip archives."""

import errno
import io
import logging
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from posixpath import normpath
from typing import IO, TYPE_CHECKING, Any

from emojikit.posts.chunks import check_expansion
from emojikit.posts.containers import SUFFIXES
from emojikit.posts.containers.json_lines import parse_json
from emojikit.posts.sources import SOURCES
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import COMPRESSIONS
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, file_name
from emojikit.runtime.wording import counted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_HIDDEN = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX)")
_NO_POSTS = re.compile(r"(?:readme|licen[cs]e|_success).*|.*\.funnel\.json", re.IGNORECASE)
# In a platform's export these may be the user's own, so they are not passed over in silence.
_USERS_TABLES = (".csv", ".tsv", ".xlsx", ".ods", ".jsonl", ".parquet", ".zip")
_UTF8_NAMES = 0x800  # a flag of the zip format

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class InputFile:
    label: str  # as errors name it; its path, if it is on disk
    open: Callable[[], IO[bytes]]
    size: int | None  # None for a pipe
    file: str | None = None  # what `--by file` calls it
    path: str = ""  # these two are for `Origin`
    context: Any = None
    may_hold_no_posts: bool = False  # an archive has many such files, which the user cannot pick


def inner_name(path: PurePath) -> PurePath:
    """The name without its compression: day1.jsonl for day1.jsonl.zst."""
    return PurePath(path.stem if path.suffix.lower() in COMPRESSIONS else path.name)


def expand_folders(paths: Iterable[StrPath]) -> list[StrPath]:
    """The paths of the files that would be read."""
    return [STANDARD_STREAM if file.file is None else file.label for file in find_files(paths)]


def find_files(paths: Iterable[StrPath]) -> list[InputFile]:
    """Each file once, in order. A missing one is an error before any work is done."""
    found: dict[str, InputFile] = {}
    for path in paths:
        files = list(_files_at(path))
        real = {os.path.realpath(file.label): file for file in reversed(files)}
        if again := sum(name in found for name in real):
            logger.warning("%s: %s given twice will be read once", path, counted(again, "file"))
        found |= {name: real[name] for name in reversed(real) if name not in found}
    return _with_distinct_names(list(found.values()))


def _files_at(path: StrPath) -> Iterator[InputFile]:
    if path == STANDARD_STREAM:
        yield InputFile("<stdin>", _standard_input, None)
        return
    if not os.path.exists(path):  # noqa: PTH110
        hint = 'A string names a file. In Python, a post is {"text": ...}.'
        raise EmojikitError(
            f"{path}: {os.strerror(errno.ENOENT)}", hint if " " in str(path) else None
        )
    is_folder = Path(path).is_dir()
    root = Path(path) if is_folder else Path(path).parent
    names = _walk(root) if is_folder else [Path(path).name]
    folder = _Folder(root.resolve().name, names, lambda name: (root / name).read_bytes())
    claimed = _claim(folder) if Path(path).is_file() else None
    chosen = _choose(folder, str(path)) if is_folder else claimed or [(names[0], "", None)]
    for name, inner, context in chosen:
        label = os.fspath(root / name if is_folder else path)
        size = Path(label).stat().st_size if Path(label).is_file() else None
        if not (is_folder and _is_unpacked(root / name)):
            yield InputFile(label, partial(io.FileIO, label), size, _stem(label), inner, context)


def _standard_input() -> IO[bytes]:
    if sys.stdin.isatty():
        raise UsageError("no posts were given", hint="Name a file, or pipe posts in.")
    return io.FileIO(sys.stdin.fileno(), closefd=False)


def _walk(root: Path) -> list[str]:
    """What a link leads to is listed once, and under its own name if that is in the folder too."""
    if (root / "manifest.json").is_file() and b'"emojikit"' in (
        root / "manifest.json"
    ).read_bytes():
        raise EmojikitError(f"{root} is an emojikit artifact, and holds no posts")
    names, seen = [], set()
    waiting, links = [root], list[Path]()
    while waiting or links:
        path = waiting.pop() if waiting else links.pop(0)
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if not path.is_dir():
            names.append(path.relative_to(root).as_posix())
            continue
        for child in sorted(path.iterdir()):
            if not _HIDDEN.match(child.name):
                (links if child.is_symlink() else waiting).append(child)
    return sorted(names, key=PurePosixPath)


def _stem(path: str) -> str:
    return inner_name(PurePath(file_name(path))).stem


def _with_distinct_names(files: list[InputFile]) -> list[InputFile]:
    """us/posts.csv and gb/posts.csv are us/posts and gb/posts."""
    for depth in range(2, 8):
        uses = Counter(file.file for file in files)
        files = [
            replace(file, file=_stem_in_folders(file.label, depth)) if uses[file.file] > 1 else file
            for file in files
        ]
    return files


def _stem_in_folders(label: str, depth: int) -> str:
    return "/".join([*map(file_name, PurePath(label).parts[-depth:-1]), _stem(label)]).lstrip("/")


@dataclass(frozen=True)
class _Folder:
    name: str
    files: Sequence[str]
    read: Callable[[str], bytes]
    prefix: str = ""  # from the folder or archive that the user named

    def json(self, path: str) -> Any:
        try:
            data = self.read(normpath(self.prefix + path))
            return parse_json(re.sub(rb"^\s*window\.[\w.]+ *=", b"", data))
        except (OSError, KeyError, ValueError, RecursionError):
            return None


# A file's name in the folder that the user named, then `Origin`'s path and context.
_Chosen = tuple[str, str, Any]


def _claim(folder: _Folder) -> list[_Chosen] | None:
    for source in SOURCES:
        if source.bundle and (bundle := source.bundle(folder)):
            return [(folder.prefix + name, name, bundle.context) for name in bundle.files]
    return None


def _choose(top: _Folder, label: str) -> list[_Chosen]:
    """The files that a source claims as its export, and elsewhere all that may hold posts."""
    chosen: list[_Chosen] = []
    skipped: list[str] = []
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        own = [folder.prefix + name for name in folder.files if "/" not in name]
        if (claimed := _claim(folder)) is not None:
            chosen += claimed
            taken = {name for name, _, _ in claimed}
            skipped += [name for name in own if name.endswith(_USERS_TABLES) and name not in taken]
            continue
        chosen += [(name, "", None) for name in own if _may_hold_posts(PurePosixPath(name))]
        skipped += [name for name in own if not _may_hold_posts(PurePosixPath(name))]
        below: defaultdict[str, list[str]] = defaultdict(list)
        for first, slash, rest in (name.partition("/") for name in folder.files):
            below[first] += [rest] * len(slash)
        waiting += [
            _Folder(name, files, top.read, f"{folder.prefix}{name}/")
            for name, files in below.items()
            if files
        ]
    if not chosen:
        raise EmojikitError(f"{label} holds no files of posts")
    if skipped:
        others = counted(len(skipped), "other file")
        logger.warning("%s: skipped %s, such as %s", label, others, min(skipped))
    return sorted(chosen, key=lambda one: _natural_order(one[0]))


def _natural_order(path: str) -> list[list[str]]:
    """The last export of a post counts, so "a (1).csv" follows a.csv, and night10 night9."""
    padded = re.sub(r"[0-9]+", lambda number: number[0].zfill(20), path)
    return [name.split(".") for name in padded.split("/")]


def _may_hold_posts(path: PurePath) -> bool:
    is_known = inner_name(path).suffix.lower() in (*SUFFIXES, ".zip", "")
    return (is_known or path.suffix.lower() in COMPRESSIONS) and not _NO_POSTS.fullmatch(path.name)


def _is_unpacked(path: Path) -> bool:
    """An archive that lies beside its own contents would give every post twice."""
    if path.suffix.lower() != ".zip":
        return False
    with _archive(str(path)) as archive:
        members = _members(archive) if archive else {}

    def is_in(folder: Path) -> bool:  # names would not do: every WhatsApp archive has _chat.txt
        copies = {folder / name: member.file_size for name, member in members.items()}
        return all(copy.is_file() and copy.stat().st_size == size for copy, size in copies.items())

    if is_unpacked := bool(members) and (is_in(path.parent) or is_in(path.with_suffix(""))):
        logger.warning("skipped %s, because its files are beside it", path)
    return is_unpacked


def unpacked(file: InputFile, is_alone: bool) -> Iterator[InputFile]:
    """The files of posts in a zip archive. Any other file is itself."""
    with _archive(file.label if file.size else None) as archive:
        if file.size == 0 and file.label.lower().endswith((".zip", ".xlsx", ".ods")):
            raise EmojikitError(f"{file.label} is empty", "Download or copy it again.")
        if archive is None:
            yield file
            return
        members = _members(archive)
        for name, member in members.items():
            check_expansion(f"{file.label}/{name}", member.compress_size, member.file_size)
        folder = _Folder(
            str(file.file),
            [*members],
            lambda name: _open(archive, members[name], file.label).read(),
        )
        chosen = _choose(folder, file.label)
        if nested := [name for name, _, _ in chosen if name.lower().endswith(".zip")]:
            raise EmojikitError(f"{file.label} holds {nested[0]}", hint="Unpack the outer archive.")
        files = [
            InputFile(
                f"{file.label}/{name}",
                partial(_open, archive, members[name], file.label),
                members[name].file_size,
                _stem(name) if is_alone else file.file,
                inner,
                context,
                may_hold_no_posts=len(chosen) > 1 and not inner,
            )
            for name, inner, context in chosen
        ]
        yield from _with_distinct_names(files) if is_alone else files


def _open(archive: "ZipFile", member: "ZipInfo", label: str) -> IO[bytes]:
    from zipfile import BadZipFile

    try:
        return archive.open(member)
    except (BadZipFile, RuntimeError) as error:  # damage, a password or a rare compression
        cause = "it needs a password" if member.flag_bits & 1 else error
        raise EmojikitError(f"{label} cannot be unpacked: {cause}", "Unpack it first.") from error


def _members(archive: "ZipFile") -> dict[str, "ZipInfo"]:
    named = {_name_of(member): member for member in archive.infolist() if not member.is_dir()}
    return {name: named[name] for name in sorted(named) if not _HIDDEN.search(name)}


def _name_of(member: "ZipInfo") -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:  # macOS and Slack write UTF-8, and do not say so
        name = name.encode("cp437", "replace").decode(errors="replace")
    return normpath(name.replace("\\", "/")).lstrip("/")


@contextmanager
def _archive(path: str | None) -> Iterator["ZipFile | None"]:
    """None for what is no zip archive, or is a spreadsheet."""
    with io.FileIO(path) if path else io.BytesIO() as file:
        start = file.read(4)
        file.seek(0)  # /dev/stdin may share its position with whoever opens it next
        if start != b"PK\x03\x04" or str(path).lower().endswith((".xlsx", ".ods")):
            yield None
            return
        from zipfile import BadZipFile, ZipFile

        try:
            archive = ZipFile(file)
        except (BadZipFile, NotImplementedError, ValueError) as error:
            raise EmojikitError(f"{path} is a damaged zip archive", "Copy it again.") from error
        is_workbook = {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist())
        yield None if is_workbook else archive
