"""Whether a job's outputs are up to date. Each finished job leaves a small record of its files."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from emojikit.pipeline.jobs import Job
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import describe_file, json_lines, open_output
from emojikit.runtime.version import __version__
from emojikit.text.tokenizer import Tokenizer

Stamps = dict[str, list[Any]]  # by relative path: size, time of change, hash

_EDITABLE = (".yaml", ".yml")


@dataclass(frozen=True)
class Records:
    folder: Path

    def why_stale(self, job: Job) -> str | None:
        record = self._load(job)
        if not all(path.exists() for path in job.outputs):
            return "its output is missing" if record else "not run yet"
        if not record:
            return "not run yet"
        if record["version"] != _version():
            return "emojikit's version changed"
        if record["identity"] != _digest(job.identity()):
            return "its options changed"
        inputs = self.stamps(job, job.inputs, record["inputs"])
        if changed := _changed(record["inputs"], inputs):
            return f"{changed[0]} changed"
        # Groups are there to be edited; any other output that changed is damaged.
        changed = _changed(record["outputs"], self.stamps(job, job.outputs, record["outputs"]))
        return next((f"{name} changed" for name in changed if not name.endswith(_EDITABLE)), None)

    def run(self, job: Job, **settings: Any) -> Any:
        """Run the job and record it. To do so twice, or to be killed in it, is harmless."""
        record = self._load(job) or {"inputs": {}}
        inputs = self.stamps(job, job.inputs, record["inputs"])  # first: they may change meanwhile
        self._path(job).unlink(missing_ok=True)
        result = job.run(**settings)
        outputs = self.stamps(job, job.outputs, {})
        record = {"version": _version(), "identity": _digest(job.identity())}
        with open_output(self._path(job)) as file:
            file.write(json_lines([record | {"inputs": inputs, "outputs": outputs}]))
        return result

    def remove_shards_but(self, jobs: list[Job], folders: list[Path]) -> None:
        """An input that is gone must not live on in its shard. Only recorded shards are removed."""
        wanted = {path for job in jobs for path in job.outputs}
        for path in list(folders[0].glob("*.jsonl.zst")) if folders else ():
            record = self._path_for(path, jobs[0].folder)
            if path not in wanted and record.exists():
                for name in orjson.loads(record.read_bytes())["outputs"]:
                    (jobs[0].folder / name).unlink(missing_ok=True)
                record.unlink()

    def stamps(self, job: Job, paths: list[Path], known: Stamps) -> Stamps:
        """A file is hashed again only if its size or its time of change is new."""
        stamps = {}
        for file in (file for path in paths for file in _files_in(path)):
            name, status = os.path.relpath(file, job.folder), file.stat()
            stamp = [status.st_size, status.st_mtime_ns]
            is_known = name in known and known[name][:2] == stamp
            stamps[name] = known[name] if is_known else [*stamp, describe_file(file)["sha256"]]
        return stamps

    def _load(self, job: Job) -> dict[str, Any] | None:
        with suppress(FileNotFoundError, orjson.JSONDecodeError):
            return dict(orjson.loads(self._path(job).read_bytes()))
        return None

    def _path(self, job: Job) -> Path:
        return self._path_for(job.outputs[0], job.folder)

    def _path_for(self, output: Path, folder: Path) -> Path:
        return self.folder / f"{_digest(os.path.relpath(output, folder))[:24]}.json"


def _version() -> str:
    return f"{__version__} {Tokenizer().name}"


def _digest(value: Any) -> str:
    return hashlib.sha256(json_lines([value])).hexdigest()


def _changed(before: Stamps, now: Stamps) -> list[str]:
    hashes = [{name: stamp[2] for name, stamp in stamps.items()} for stamps in (before, now)]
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
