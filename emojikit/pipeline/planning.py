"""From a study's steps to its jobs. Every option is checked here, before any work is done."""

import glob
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from emojikit.commands.options import Parameter, parameters
from emojikit.commands.reading import StreamOptions
from emojikit.pipeline.jobs import Command, FunnelSum, Job
from emojikit.pipeline.study_file import Entry, read_study
from emojikit.posts.inputs import expand_folders, inner_name
from emojikit.runtime.errors import EmojikitError

_SHARD_SUFFIXES = {
    "output": ".jsonl.zst",
    "funnel": ".funnel.json",
    "rejected": ".jsonl",
    "bad_lines": ".txt",
    "npy": ".npy",
}


@dataclass
class Stage:
    """Jobs that may run side by side, and the folders that hold their shards and nothing else."""

    jobs: list[Job]
    shard_folders: dict[Path, str] = field(default_factory=dict)  # each with its shards' suffix


def plan_study(path: Path) -> list[Stage]:
    planner = _Planner(Path(os.path.abspath(path)).parent)  # noqa: PTH100 (links stay as named)
    stages = []
    for entry in read_study(path):
        try:
            stages += planner.add(entry)
        except EmojikitError as error:
            raise EmojikitError(f"{entry.where}: {error.message}", error.hint) from error
    return stages


class _Planner:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: set[Path] = set()
        self._made: dict[Path, list[Path]] = {}  # each output, with its shards or itself

    def add(self, entry: Entry) -> list[Stage]:
        given = dict(entry.given)
        for parameter in parameters(entry.step.options_type):
            if parameter.name in given and parameter.name != "output":
                given[parameter.name] = self._with_paths(parameter, given[parameter.name])
        given["output"] = self._path(given["output"])
        command = Command(entry.step.name, given, self._folder)
        command.options()
        self._read.update(command.inputs)
        for output in command.outputs:
            if output in self._made or output in self._read:
                raise EmojikitError(f"{command.relative(output)} is used by an earlier step too")
            self._made[output] = [output]
        is_stream = issubclass(entry.step.options_type, StreamOptions)
        return (
            self._shards(command)
            if is_stream and entry.given["output"].endswith("/")
            else [Stage([command])]
        )

    def _with_paths(self, parameter: Parameter, value: Any) -> Any:
        if parameter.option.path == "output":
            return self._path(value)
        if value in parameter.option.suggestions:  # a name, such as that of the built-in model
            return value
        if not parameter.option.path:
            may_be_folder = parameter.option.or_folder
            return self._path(value) if may_be_folder and self._path(value).is_dir() else value
        patterns = value if isinstance(value, list) else [value]
        paths = [path for pattern in patterns for path in self._matching(pattern)]
        if not parameter.many and len(paths) != 1:
            raise EmojikitError(f"{parameter.name} takes one path, not {len(paths)}")
        return paths if parameter.many else paths[0]

    def _path(self, written: Any) -> Path:
        if not isinstance(written, str) or written == "-" or "\0" in written:
            raise EmojikitError(f"expected a path, not {written!r}")
        return Path(os.path.normpath(self._folder / os.path.expanduser(written)))  # noqa: PTH111

    def _matching(self, pattern: Any) -> list[Path]:
        """The files that are there, or that an earlier step will have made."""
        path = self._path(pattern)
        if path.exists() or self._made.keys() & {path, *path.parents}:
            return [path]
        escaped = os.path.join(glob.escape(str(self._folder)), os.path.relpath(path, self._folder))  # noqa: PTH118
        found = {Path(os.path.normpath(name)) for name in glob.glob(escaped, recursive=True)}  # noqa: PTH207
        found |= {made for made in self._made if made.match(os.path.normpath(escaped))}
        if not found:
            raise EmojikitError(f"{pattern} does not exist, and no earlier step makes it")
        return sorted(found)

    def _shards(self, command: Command) -> list[Stage]:
        """A job for each input file, so that a new file is the only one to be done."""
        posts = command.given["posts"]
        files = [Path(f) for path in posts for f in self._made.get(path) or expand_folders([path])]
        options = command.options()
        # Whether a post is a duplicate, or over its author's cap, depends on all files before it.
        needs_all = getattr(options, "dedupe", False) or getattr(options, "max_per_author", None)
        groups = {"all": files} if needs_all else _by_shard_name(files, posts)
        folders = {name: command.given[name] for name in _SHARD_SUFFIXES if name in command.given}
        if "funnel" in folders:
            folders["funnel"] = folders["output"] / ".funnels"
        shards = {
            role: [folder / f"{name}{_SHARD_SUFFIXES[role]}" for name in groups]
            for role, folder in folders.items()
        }
        self._made[folders["output"]] = shards["output"]
        jobs: list[Job] = [
            Command(
                command.name,
                command.given | {"posts": group} | {role: shards[role][index] for role in shards},
                self._folder,
            )
            for index, group in enumerate(groups.values())
        ]
        stages = [Stage(jobs, {folder: _SHARD_SUFFIXES[role] for role, folder in folders.items()})]
        if "funnel" in folders:
            stages.append(
                Stage([FunnelSum(shards["funnel"], [command.given["funnel"]], self._folder)])
            )
        return stages


def _by_shard_name(files: list[Path], named: list[Path]) -> dict[str, list[Path]]:
    """A shard is called as its input is, with the subfolders below what the study names."""
    groups: dict[str, list[Path]] = {}
    for file in files:
        root = next((path for path in named if path in file.parents), file.parent)
        name = "-".join([*file.parent.relative_to(root).parts, inner_name(file).stem])
        groups.setdefault(name, []).append(file)
    return groups
