"""Artifacts: folders of arrays and tables, with a manifest that says how they were made."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, overload

import orjson

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import (
    beside,
    describe_file,
    flush_to_disk,
    json_document,
    json_lines,
    naming_failures,
    sole_writer,
)
from emojikit.runtime.paths import StrPath
from emojikit.runtime.version import __version__

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

Row = TypeVar("Row")
Value = TypeVar("Value")

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
_MADE_BY = {
    "embeddings": "`train-w2v` makes embeddings.",
    "projection": "`liwc-project` makes a projection of embeddings.",
    "comparison": "`compare` makes a comparison.",
}


@dataclass(frozen=True)
class TableFile(Generic[Row]):
    """`name`.jsonl and the type of its rows, which its writer and its readers share."""

    name: str


@dataclass(frozen=True)
class JsonFile(Generic[Value]):
    """`name`.json and its type."""

    name: str


@dataclass(frozen=True, repr=False)
class Artifact:
    """A finished artifact. It serves wherever a step takes a path."""

    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: StrPath, *kinds: str) -> "Artifact":
        """The artifact at `path`, which must be of one of the kinds, if any are given."""
        folder = Path(path)
        _restore_previous(folder.resolve())
        if not folder.exists():
            raise EmojikitError(f"{folder}: no such folder")
        manifest = _read_manifest(folder)
        if manifest is None:
            raise EmojikitError(f"{folder} is not an emojikit artifact: it has no valid {MANIFEST}")
        if manifest["format_version"] > FORMAT_VERSION:
            raise EmojikitError(
                f"{folder} is in a newer format ({manifest['format_version']}) than this "
                f"emojikit reads ({FORMAT_VERSION})",
                hint="Upgrade emojikit.",
            )
        if kinds and manifest["kind"] not in kinds:
            raise EmojikitError(
                f"{folder} is of the kind {manifest['kind']!r}; "
                f"this step needs {' or '.join(map(repr, kinds))}",
                hint=_MADE_BY.get(kinds[0]),
            )
        return cls(folder, manifest)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    @property
    def name(self) -> str:
        """What tables call it: us.liwc is "us"."""
        return Path(os.path.abspath(self.path)).stem  # noqa: PTH100 (a link keeps its own name)

    @property
    def kind(self) -> str:
        return str(self.manifest["kind"])

    def __repr__(self) -> str:
        return f"<Artifact: {self.kind} in {self.path}>"

    def names(self, suffix: str) -> list[str]:
        """What its files of one type are called."""
        files = self.manifest["files"]
        return [name.removesuffix(suffix) for name in files if name.endswith(suffix)]

    def copy_to(self, path: StrPath) -> "Artifact":
        with draft_artifact(path, self.kind, {}) as draft:
            for name in self.manifest["files"]:
                shutil.copyfile(self.file(name), draft.place(name))
            return draft.publish_manifest(self.manifest)

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def file(self, name: str) -> Path:
        """The path of one of its files, checked against the hash in the manifest."""
        path = self.path / name
        if not self.has(name):
            stem, dot, suffix = name.rpartition(".")
            known = self.names(dot + suffix)
            raise EmojikitError(
                f"{self.path} has nothing called {stem!r}",
                hint=f"Choose from: {', '.join(known)}." if known else None,
            )
        if not path.is_file() or describe_file(path)["sha256"] != self.manifest["files"].get(name):
            raise EmojikitError(
                f"{self.path} is damaged: {name} is missing or has changed",
                hint="Make it again, or restore a copy.",
            )
        return path

    def array(self, name: str) -> "NDArray[Any]":
        """`name`.npy, memory-mapped."""
        import numpy as np

        return np.asarray(np.load(self.file(f"{name}.npy"), mmap_mode="r", allow_pickle=False))

    @overload
    def read(self, file: TableFile[Row]) -> list[Row]: ...
    @overload
    def read(self, file: JsonFile[Value]) -> Value: ...
    def read(self, file: TableFile[Any] | JsonFile[Any]) -> Any:
        return self.table(file.name) if isinstance(file, TableFile) else self.json(file.name)

    def details(self, declared: type[Value]) -> Value:
        """The manifest, as the type that its kind declares for the keys that it adds."""
        return cast(Value, self.manifest)

    def table(self, name: str) -> list[dict[str, Any]]:
        with self.file(f"{name}.jsonl").open("rb") as lines:
            return [orjson.loads(line) for line in lines]

    def dataframe(self, name: str) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self.table(name))

    def json(self, name: str) -> Any:
        return orjson.loads(self.file(f"{name}.json").read_bytes())


class Draft:
    """An artifact being written. Whatever is in `path` at `publish` becomes part of it."""

    def __init__(self, target: Path, kind: str, options: Mapping[str, Any]) -> None:
        self._target, self._kind, self._options = target, kind, options
        self.path = beside(target, "partial") / "artifact"
        self.scratch = beside(target, "partial") / "scratch"  # removed however the run ends
        self.path.mkdir(parents=True)
        self.scratch.mkdir()

    def save_array(self, name: str, array: "NDArray[Any]") -> None:
        import numpy as np

        np.save(self.place(f"{name}.npy"), array, allow_pickle=False)

    @overload
    def write(self, file: TableFile[Row], content: Iterable[Row]) -> None: ...
    @overload
    def write(self, file: JsonFile[Value], content: Value) -> None: ...
    def write(self, file: TableFile[Any] | JsonFile[Any], content: Any) -> None:
        (self.save_table if isinstance(file, TableFile) else self.save_json)(file.name, content)

    def save_table(self, name: str, rows: Iterable[Any]) -> None:
        self.place(f"{name}.jsonl").write_bytes(json_lines(rows))

    def save_json(self, name: str, value: Any) -> None:
        self.place(f"{name}.json").write_bytes(json_document(value))

    def checkpoints(self, inputs: Any) -> Path:
        """A folder that outlives an unfinished run, for a rerun with these inputs and options."""
        identity = json_lines([__version__, self._kind, self._options, inputs])
        folder = beside(self._target, "checkpoints") / hashlib.sha256(identity).hexdigest()[:16]
        if not folder.exists():
            _remove(folder.parent)
            folder.mkdir(parents=True)
        return folder

    def publish(
        self,
        *,
        inputs: Sequence[Mapping[str, Any]] = (),
        made_from: Sequence[Artifact] = (),
        libraries: Sequence[str] = (),
        **details: Any,
    ) -> Artifact:
        """Write the manifest, with `details` as further keys, and take the target's place."""
        from importlib import metadata

        options = self._options
        files = sorted(path for path in self.path.rglob("*") if path.is_file())
        manifest = {
            "kind": self._kind,
            "format_version": FORMAT_VERSION,
            "emojikit": __version__,
            "options": options,
            "seed": options.get("seed"),
            "libraries": {name: metadata.version(name) for name in sorted({"numpy", *libraries})},
            "inputs": list(inputs),
            **details,
            "files": {
                f.relative_to(self.path).as_posix(): describe_file(f)["sha256"] for f in files
            },
            "made_from": [{"name": parent.name, **parent.manifest} for parent in made_from],
        }
        return self.publish_manifest(manifest)

    def publish_manifest(self, manifest: Mapping[str, Any]) -> Artifact:
        self.save_json("manifest", manifest)
        for path in filter(Path.is_file, self.path.rglob("*")):
            flush_to_disk(path)
        self._replace_target()
        _remove(beside(self._target, "checkpoints"))
        return Artifact.open(self._target)

    def place(self, name: str) -> Path:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        return self.path / name

    def _replace_target(self) -> None:
        previous = beside(self._target, "previous")
        if self._target.exists():
            self._keep_users_files(_replaceable(self._target))
            self._target.rename(previous)
        self.path.rename(self._target)
        _remove(previous)

    def _keep_users_files(self, own_files: set[str]) -> None:
        for path in self._target.rglob("*"):
            name = path.relative_to(self._target).as_posix()
            is_leaf = path.is_symlink() or not path.is_dir()
            if is_leaf and name not in own_files and not (self.path / name).exists():
                shutil.copy2(path, self.place(name), follow_symlinks=False)


@contextmanager
def draft_artifact(path: StrPath, kind: str, options: Mapping[str, Any]) -> Iterator[Draft]:
    """Begin an artifact. Enter this before the work, so that a bad output fails early."""
    target = Path(path).resolve()
    with naming_failures(path), sole_writer(target):
        _restore_previous(target)
        if target.exists():
            _replaceable(target)
        for leftover in "partial", "previous":
            _remove(beside(target, leftover))
        try:
            yield Draft(target, kind, options)
        finally:
            _restore_previous(target)
            _remove(beside(target, "partial"))


def _replaceable(target: Path) -> set[str]:
    """The files of the artifact that is about to be replaced; refuses anything else."""
    if target.is_dir() and not any(target.iterdir()):
        return set()
    manifest = _read_manifest(target)
    if manifest is None and _was_cut_short(target / MANIFEST):
        return {MANIFEST}
    if manifest is None:
        raise EmojikitError(
            f"{target} exists and is not an emojikit artifact, so it was left alone",
            hint="Choose another name for -o.",
        )
    return {MANIFEST, *manifest["files"]}


def _was_cut_short(manifest: Path) -> bool:
    opening = b'{\n  "kind": "'
    if not manifest.is_file() or not opening.startswith(manifest.read_bytes()[: len(opening)]):
        return False
    return not manifest.read_bytes().endswith(b"\n}\n")


def _read_manifest(folder: Path) -> dict[str, Any] | None:
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, orjson.JSONDecodeError):
        return None
    expected = {"emojikit": str, "kind": str, "format_version": int, "files": dict}
    if isinstance(manifest, dict) and all(
        isinstance(manifest.get(k), t) for k, t in expected.items()
    ):
        return manifest
    return None


def _restore_previous(target: Path) -> None:
    """Replacing a folder takes two renames: undo the first if a run was killed between them."""
    if not target.exists() and beside(target, "previous").exists():
        beside(target, "previous").rename(target)


def _remove(folder: Path) -> None:
    if folder.is_dir():
        shutil.rmtree(folder)
    else:
        folder.unlink(missing_ok=True)
