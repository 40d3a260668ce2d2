"""Whether a job's outputs are up to date. Each finished job leaves a small record of its files."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import orjson

from emojikit.pipeline.jobs import Job
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import beside, describe_file, json_lines, open_output
from emojikit.runtime.version import __version__
from emojikit.text.tokenizer import Tokenizer

_EDITABLE = (".yaml", ".yml")


class Stamp(NamedTuple):
    size: int
    changed_at: int
    sha256: str


Stamps = dict[str, Stamp]  # by path, from the study's folder


@dataclass(frozen=True)
class Record:
    version: str
    identity: str  # a hash of the job's options
    inputs: Stamps
    outputs: Stamps

    @classmethod
    def load(cls, path: Path) -> Self | None:
        """None also for a damaged record, whose job is simply done again."""
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            saved = orjson.loads(path.read_bytes())
            inputs, outputs = (
                {name: Stamp(*stamp) for name, stamp in saved[side].items()}
                for side in ("inputs", "outputs")
            )
            return cls(saved["version"], saved["identity"], inputs, outputs)
        return None


@dataclass(frozen=True)
class JobRecords:
    folder: Path

    @classmethod
    def of(cls, study: Path) -> Self:
        return cls(beside(study.absolute(), "done"))

    def why_stale(self, job: Job) -> str | None:
        record = Record.load(self._path(job))
        if record is None:
            return "not run yet"
        if not all(path.exists() for path in job.outputs):
            return "its output is missing"
        if record.version != _version():
            return "emojikit's version changed"
        if record.identity != _digest(job.identity()):
            return "its options changed"
        if changed := _changed(record.inputs, _stamps(job, job.inputs, record.inputs)):
            return f"{changed[0]} changed"
        # Groups are there to be edited; any other output that changed is damaged.
        changed = _changed(record.outputs, _stamps(job, job.outputs, record.outputs))
        return next((f"{name} changed" for name in changed if not name.endswith(_EDITABLE)), None)

    @contextmanager
    def recording(self, job: Job) -> Iterator[None]:
        """Wrap a job's run. To run it twice, or to be killed in it, is harmless."""
        before = Record.load(self._path(job))
        inputs = _stamps(job, job.inputs, before.inputs if before else {})  # they may change later
        for manifest in (job.folder / name for name in (before.outputs if before else ())):
            if manifest.name == MANIFEST and manifest.parent in job.outputs:
                _mark_if_damaged(manifest)
        self._path(job).unlink(missing_ok=True)
        yield
        record = Record(_version(), _digest(job.identity()), inputs, _stamps(job, job.outputs, {}))
        with open_output(self._path(job)) as file:
            file.write(orjson.dumps(record, default=list, option=orjson.OPT_APPEND_NEWLINE))

    def _path(self, job: Job) -> Path:
        return self.folder / f"{_digest(os.path.relpath(job.outputs[0], job.folder))[:24]}.json"


def outputs_recorded_in(folder: Path) -> set[Path]:
    """What any study in this folder has made, under whatever name it had then."""
    records = filter(None, map(Record.load, folder.glob(".*.done/*.json")))
    return {Path(os.path.normpath(folder / name)) for record in records for name in record.outputs}


def _mark_if_damaged(manifest: Path) -> None:
    """An empty manifest tells the command that the folder is its own, and may be replaced."""
    try:
        Artifact.open(manifest.parent)
    except EmojikitError:
        with suppress(FileNotFoundError):
            manifest.write_bytes(b"")


def _stamps(job: Job, paths: list[Path], known: Stamps) -> Stamps:
    """A file is hashed again only if its size or its time of change is new."""
    stamps = {}
    for file in (file for path in paths for file in _files_in(path)):
        name, status = os.path.relpath(file, job.folder), file.stat()
        now = status.st_size, status.st_mtime_ns
        is_known = name in known and known[name][:2] == now
        stamps[name] = known[name] if is_known else Stamp(*now, describe_file(file)["sha256"])
    return stamps


def _version() -> str:
    return f"{__version__} {Tokenizer().name}"


def _digest(value: object) -> str:
    return hashlib.sha256(json_lines([value])).hexdigest()


def _changed(before: Stamps, now: Stamps) -> list[str]:
    hashes = [{name: stamp.sha256 for name, stamp in stamps.items()} for stamps in (before, now)]
    changed = sorted(name for name in before | now if hashes[0].get(name) != hashes[1].get(name))
    return changed or ["the order of its inputs"] * (list(before) != list(now))


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.exists() else []
    with suppress(EmojikitError):
        own = (path / name for name in (MANIFEST, *Artifact.open(path).manifest["files"]))
        return [file for file in own if file.exists()]
    found = (
        Path(parent, name) for parent, _, names in os.walk(path, followlinks=True) for name in names
    )
    return sorted(f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts))
