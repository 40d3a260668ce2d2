"""A step's options, declared once for the command line, the Python API and study files.

A step has a frozen dataclass whose fields are annotated with `Option`. Values arrive as text
from a shell or a study file, or as objects from Python, and are converted and checked here.
"""

import math
import os
import stat
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Self, Union, get_args, get_origin

from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_OUTPUT_NAMES, STANDARD_STREAM, StrPath, file_name

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LARGEST = 10**15  # JSON and NumPy hold any whole number up to here exactly


@dataclass(frozen=True)
class Option:
    """What a field's type does not say about it."""

    help: str
    metavar: str | None = None
    flag: str | None = None  # where it is not the field's name
    short: str | None = None
    minimum: float | None = None
    maximum: float | None = None
    commas: bool = False  # "a,b" is two values
    path: Literal["input", "output", "posts"] | None = None
    suggestions: tuple[str, ...] = ()  # completed in a shell, but not the only values
    or_folder: bool = False  # a name, unless a folder is called so
    recorded: bool = True  # False for what cannot change a result, and for secrets
    panel: str | None = None  # its heading in --help; None for the ten everyday options
    required_in_shell: bool = False  # where Python can do without, as it keeps the result


@dataclass(frozen=True)
class Parameter:
    """One field of an options class, as the command line and study files need it."""

    name: str
    option: Option
    default: Any
    positional: bool
    item_type: Any
    many: bool  # a sequence, or the values of a mapping, of `item_type`
    keyed: bool  # a mapping, typed as NAME=VALUE

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def flag(self) -> str:
        if self.positional:
            return self.option.metavar or self.name.upper()
        return self.option.flag or "--" + self.name.replace("_", "-")

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.item_type) if get_origin(self.item_type) is Literal else ()

    def convert(self, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        if self.option.path == "posts":
            return value  # may be a generator, which only the reader may consume
        if self.keyed:
            return {name: self._convert_items(item) for name, item in self._pairs(value).items()}
        return self._convert_items(value)

    def _pairs(self, value: Any) -> Mapping[str, Any]:
        if isinstance(value, Mapping):
            return value
        pairs: dict[str, str] = {}
        for pair in _as_list(value):
            name, equals, item = (part.strip() for part in str(pair).partition("="))
            if not (name and equals and item):
                raise UsageError(f"{self.flag} takes {self.option.metavar}, not {pair!r}")
            if name in pairs:
                raise UsageError(f"{self.flag} names {name!r} twice")
            pairs[name] = item
        return pairs

    def _convert_items(self, value: Any) -> Any:
        if not self.many:
            return self._convert_item(value)
        items = _as_list(value)
        if self.option.commas:
            parts = [part.strip() for item in items for part in str(item).split(",")]
            if items and not any(parts):
                raise UsageError(f"{self.flag} was given an empty value")
            items = list(filter(None, parts))
        return tuple(map(self._convert_item, items))

    def _convert_item(self, value: Any) -> Any:
        if self.option.path and not isinstance(value, str | os.PathLike):
            raise UsageError(f"{self.flag} takes a path, not a {type(value).__name__}")
        if isinstance(value, list | dict):
            raise UsageError(f"{self.flag} takes a single value, not {value!r}")
        if self.choices:
            if str(value).lower() not in self.choices:
                raise UsageError(f"{self.flag} takes {' or '.join(self.choices)}, not {value!r}")
            return str(value).lower()
        if self.item_type is bool:
            if str(value).lower() not in _BOOLEANS:
                raise UsageError(f"{self.flag} is true or false, not {value!r}")
            return _BOOLEANS[str(value).lower()]
        if self.item_type in (int, float):
            return self._convert_number(value)
        if value == "":
            raise UsageError(f"{self.flag} was given an empty value")
        if self.option.path == "output" and os.fspath(value) in STANDARD_OUTPUT_NAMES:
            if self.option.metavar == "FOLDER":
                raise UsageError(f"{self.flag} takes a folder, which cannot be standard output")
            return STANDARD_STREAM  # so that a failure is passed down the pipe as usual
        return value if self.option.path or self.item_type is not str else str(value)

    def _convert_number(self, value: Any) -> float:
        try:
            number: float = self.item_type(str(value))
        except ValueError:
            number = math.nan
        if number != number or abs(number) == math.inf:
            kind = "a whole number" if self.item_type is int else "a number"
            raise UsageError(f"{self.flag} takes {kind}, not {value!r}")
        if self.option.minimum is not None and number < self.option.minimum:
            raise UsageError(f"{self.flag} must be at least {self.option.minimum}, not {value}")
        if abs(number) > (maximum := self.option.maximum or _LARGEST):
            raise UsageError(f"{self.flag} must be at most {maximum:,}, not {value}")
        return number


@dataclass(frozen=True)
class Inputs:
    """What a step reads, which neither its outputs nor a later `save` may replace."""

    paths: Sequence[Path | int] = ()  # 0 is standard input
    posts: Sequence[Path] = ()  # a file put into such a folder would be read the next time

    def refuse_as_output(self, output: StrPath) -> None:
        target, read = Path(output).resolve(), set(map(_file_identity, self.paths)) - {None}
        if _file_identity(target) in read or set(self.posts).intersection(target.parents):
            raise UsageError(
                f"{output} is among the inputs, so it cannot be an output",
                hint="Write to another place.",
            )


class HasInputs:
    _inputs = Inputs()

    def inputs_when_read(self) -> Inputs:
        """What a step reads if it is given this result."""
        return Inputs()


@dataclass(frozen=True)
class Options:
    """The base of every step's options. Positional fields are the command's arguments."""

    # The defaults that `preset="paper"` changes. What the user gives still wins.
    paper: ClassVar[Mapping[str, Any]] = {}
    prints_by_default: ClassVar[bool] = False  # in a shell, no -o means standard output

    def __post_init__(self) -> None:
        for parameter in parameters(type(self)):
            value = parameter.convert(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)
        self._refuse_to_overwrite_inputs()

    @classmethod
    def build(cls, *arguments: Any, **given: Any) -> Self:
        """The options as given, over the preset's defaults if one is asked for."""
        preset = cls.paper if str(given.get("preset")).lower() == "paper" else {}
        return cls(*arguments, **{**preset, **given})

    def recorded(self) -> dict[str, Any]:
        """The settings for a manifest. Paths are cut to their names: folders tell on people."""
        settings = {}
        for parameter in parameters(type(self)):
            option, value = parameter.option, getattr(self, parameter.name)
            if option.or_folder and value and value not in option.suggestions:
                folder = Path(value).expanduser()
                value = folder.resolve().name if folder.is_dir() else value
            if option.recorded and not parameter.positional and option.path != "output":
                names = list(map(file_name, _paths_in(value))) if option.path else []
                settings[parameter.name] = (
                    (names if parameter.many else names[0])
                    if names
                    else (None if option.path else value)
                )
        return settings

    def paths(self, *roles: str) -> list[Path]:
        """The files and folders that the options with one of these roles name."""
        chosen = (p for p in parameters(type(self)) if p.option.path in roles)
        return [path for parameter in chosen for path in _paths_in(getattr(self, parameter.name))]

    def files_read(self) -> Inputs:
        """In a chain of steps, these include the files of the earlier ones."""
        paths: list[Path | int] = [path.resolve() for path in self.paths("input", "posts")]
        paths += [0] * self._uses_standard_stream("posts")
        posts = [path.resolve() for path in self.paths("posts")]
        for value in vars(self).values():
            if isinstance(value, HasInputs):
                paths += value.inputs_when_read().paths
                posts += value.inputs_when_read().posts
        return Inputs(paths, posts)

    def _refuse_to_overwrite_inputs(self) -> None:
        inputs, outputs = self.files_read(), set[Path]()
        read = set(map(_file_identity, inputs.paths)) - {None}
        if self._uses_standard_stream("output") and _file_identity(1) in read:
            raise UsageError("standard output goes to one of the inputs", "Write to another place.")
        for output in self.paths("output"):
            target = output.resolve()
            if target.is_char_device():
                continue
            inputs.refuse_as_output(output)
            if target in outputs:
                raise UsageError(f"{output} is named for two outputs")
            outputs.add(target)

    def _uses_standard_stream(self, role: str) -> bool:
        values = (getattr(self, p.name) for p in parameters(type(self)) if p.option.path == role)
        firsts = (v[:100] if isinstance(v, list | tuple) else [v] for v in values)
        return any(isinstance(one, str) and one == STANDARD_STREAM for v in firsts for one in v)


def _file_identity(file: Path | int) -> object:
    """The same for every name of a file or folder, and None for a pipe or a terminal."""
    try:
        status = os.stat(file)  # noqa: PTH116 (a descriptor has no path)
    except OSError:
        return file.resolve() if isinstance(file, Path) else None
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else file


REPRODUCING, COMPUTING = "Repeating a result", "Cores and clusters"  # panels of --help
Preset = Annotated[
    Literal["paper"] | None,
    Option("Do this step as its paper did, on the paper's libraries.", panel=REPRODUCING),
]
Seed = Annotated[
    int, Option("The seed of every random choice.", minimum=0, maximum=2**31 - 1, panel=REPRODUCING)
]
Workers = Annotated[
    int | None,
    Option(
        "How many cores to use. Default: all.",
        minimum=1,
        maximum=1024,
        recorded=False,
        panel=COMPUTING,
    ),
]
Scheduler = Annotated[
    str | None,
    Option(
        "Work on the Dask cluster at this address.",
        metavar="ADDRESS",
        recorded=False,
        panel=COMPUTING,
    ),
]
ArtifactOutput = Annotated[
    StrPath | None,
    Option("The folder to write.", "FOLDER", short="-o", path="output", required_in_shell=True),
]


def parameters(options_type: type[Options]) -> tuple[Parameter, ...]:
    """The fields of an options class: its arguments, its own options, then the inherited ones."""
    found = []
    for field in fields(options_type):
        hint, option = get_args(field.type)
        hint = _first_alternative(hint)
        keyed = get_origin(hint) is Mapping
        hint = _first_alternative(get_args(hint)[1]) if keyed else hint
        many = get_origin(hint) is Sequence or option.path == "posts"
        hint = _first_alternative(get_args(hint)[0]) if get_origin(hint) is Sequence else hint
        default = field.default if field.default_factory is MISSING else field.default_factory()
        found.append(Parameter(field.name, option, default, not field.kw_only, hint, many, keyed))
    depth = {
        name: level
        for level, base in reversed(list(enumerate(options_type.__mro__)))
        for name in getattr(base, "__annotations__", {})
    }
    return tuple(sorted(found, key=lambda p: -1 if p.positional else depth[p.name]))


def _first_alternative(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        return next(alternative for alternative in get_args(hint) if alternative is not NoneType)
    return hint


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _paths_in(value: Any) -> list[Path]:
    """The paths in an option's value, which may also be posts, a result or a standard stream."""
    items = value if isinstance(value, list | tuple) else [value]
    if not items or isinstance(items[0], Mapping):
        return []
    return [Path(i) for i in items if isinstance(i, str | os.PathLike) and i != STANDARD_STREAM]
