"""Artifacts: folders of arrays and tables, with a manifest that says how they were made."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from numpy.typing import NDArray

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
from emojikit.runtime.options import Options, StrPath
from emojikit.runtime.version import __version__

if TYPE_CHECKING:
    import pandas

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_MADE_BY = {
    "embeddings": "`train-w2v` makes embeddings.",
    "projection": "`liwc-project` makes a projection of embeddings.",
    "comparison": "`compare` makes a comparison of projections.",
}


@dataclass(frozen=True)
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

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def file(self, name: str) -> Path:
        """The path of one of its files, checked against the hash in the manifest."""
        path = self.path / name
        if not path.is_file() or describe_file(path)["sha256"] != self.manifest["files"].get(name):
            raise EmojikitError(
                f"{self.path} is damaged: {name} is missing or has changed",
                hint="Make it again, or restore a copy.",
            )
        return path

    def array(self, name: str) -> NDArray[Any]:
        """`name`.npy, memory-mapped."""
        return np.asarray(np.load(self.file(f"{name}.npy"), mmap_mode="r", allow_pickle=False))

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

    def __init__(self, target: Path, kind: str, options: Options) -> None:
        self._target, self._kind, self._options = target, kind, options
        self.path = beside(target, "partial") / "artifact"
        self.scratch = beside(target, "partial") / "scratch"  # removed however the run ends
        self.path.mkdir(parents=True)
        self.scratch.mkdir()

    def save_array(self, name: str, array: NDArray[Any]) -> None:
        np.save(self._place(f"{name}.npy"), array, allow_pickle=False)

    def save_table(self, name: str, rows: Iterable[Any]) -> None:
        self._place(f"{name}.jsonl").write_bytes(json_lines(rows))

    def save_json(self, name: str, value: Any) -> None:
        self._place(f"{name}.json").write_bytes(json_document(value))

    def checkpoints(self, inputs: Any) -> Path:
        """A folder that outlives an unfinished run, for a rerun with these inputs and options."""
        identity = json_lines([__version__, self._kind, self._options.recorded(), inputs])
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
        options = self._options.recorded()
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
        self.save_json("manifest", manifest)
        for path in [*files, self.path / MANIFEST]:
            flush_to_disk(path)
        self._replace_target()
        _remove(beside(self._target, "checkpoints"))
        return Artifact.open(self._target)

    def _place(self, name: str) -> Path:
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
                shutil.copy2(path, self._place(name), follow_symlinks=False)


@contextmanager
def draft_artifact(path: StrPath, kind: str, options: Options) -> Iterator[Draft]:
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
    if manifest is None:
        raise EmojikitError(
            f"{target} exists and is not an emojikit artifact, so it was left alone",
            hint="Choose another name for -o.",
        )
    return {MANIFEST, *manifest["files"]}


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
