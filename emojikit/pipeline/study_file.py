"""Read a study file into a list of steps, each with its options as they were written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from emojikit.commands.options import Parameter, parameters
from emojikit.commands.registry import STEP_NAMES, Step, step_named
from emojikit.runtime.errors import EmojikitError, suggestion
from emojikit.runtime.yaml_files import load_yaml

_NOT_IN_STUDIES = ("run", "demo", "alerts", "fetch", "label")
_MOST_STEPS = 10_000  # YAML's aliases can multiply a few lines without end


@dataclass(frozen=True)
class Entry:
    step: Step
    given: dict[str, Any]  # by the names of the options class's fields
    where: str


def read_study(path: Path) -> list[Entry]:
    study = load_yaml(path)
    _check_keys(study, ["steps"], str(path))
    entries = []
    for entry in _entries(study["steps"], {}, f"{path}: step "):
        entries.append(entry)
        if len(entries) > _MOST_STEPS:
            raise EmojikitError(f"{path} has more than {_MOST_STEPS:,} steps")
    return entries


def _check_keys(mapping: Any, keys: list[str], where: str) -> None:
    for key in mapping if isinstance(mapping, dict) else ():
        if key not in keys:
            raise EmojikitError(f"{where}: unknown key {key!r}", suggestion(key, keys))
    if not isinstance(mapping, dict) or len(mapping) < len(keys):
        raise EmojikitError(f"{where}: expected {' and '.join(f'`{key}:`' for key in keys)}")


def _entries(items: Any, variables: Mapping[str, Any], prefix: str) -> Iterator[Entry]:
    if not isinstance(items, list) or not items:
        raise EmojikitError(f"{prefix}list: expected steps, each beginning with a dash")
    for number, item in enumerate(items, 1):
        where = f"{prefix}{number}"
        if isinstance(item, dict) and {"for_each", "steps"} & set(item):
            _check_keys(item, ["for_each", "steps"], where)
            for name, values in _rounds(item["for_each"], where).items():
                inner = {**variables, "name": name, **values}
                yield from _entries(item["steps"], inner, f"{where}.")
        elif isinstance(item, dict) and len(item) == 1:
            yield _entry(*next(iter(item.items())), variables, where)
        else:
            hint = "Write `- filter:`, with its options indented further on the lines below."
            raise EmojikitError(f"{where}: expected one command", hint)


def _rounds(rounds: Any, where: str) -> dict[str, dict[str, Any]]:
    if isinstance(rounds, list) and all(name and isinstance(name, str) for name in rounds):
        return {name: {} for name in rounds}
    if isinstance(rounds, dict) and all(isinstance(v or {}, dict) for v in rounds.values()):
        return {name: values or {} for name, values in rounds.items()}
    raise EmojikitError(f"{where}: for_each takes names, as [us, uk] or as `us: {{lang: en}}`")


def _entry(command: str, options: Any, variables: Mapping[str, Any], where: str) -> Entry:
    known = [name for name in STEP_NAMES if name not in _NOT_IN_STUDIES]
    if _spelled(command) not in known:
        raise EmojikitError(f"{where}: {command!r} is not a step", suggestion(command, known))
    step = step_named(_spelled(command))
    where = f"{where} ({step.name})"
    if not isinstance(options, dict):
        raise EmojikitError(f"{where}: expected its options, as `name: value`")
    by_key = {_key(parameter): parameter for parameter in parameters(step.options_type)}
    # A command that only prints its result has no such option: the study saves what it prints.
    names = {"output": "output"} | {key: parameter.name for key, parameter in by_key.items()}
    names |= {
        _spelled(p.option.metavar): p.name
        for p in by_key.values()
        if p.positional and p.option.metavar
    }
    names |= {_spelled(name): name for name in names.values()}
    given = {}
    for key, value in options.items():
        if _spelled(key) not in names:
            raise EmojikitError(f"{where}: unknown option {key!r}", suggestion(key, list(names)))
        if names[_spelled(key)] in given:
            raise EmojikitError(f"{where}: {key} is given twice")
        given[names[_spelled(key)]] = _filled(value, variables, f"{where}: {key}")
    needed = [key for key, p in by_key.items() if p.required or (p.positional and p.option.path)]
    if "posts" in given and "projections" in needed:  # `compare` takes either
        needed.remove("projections")
    if missing := [key for key in (*needed, "output") if names[key] not in given]:
        raise EmojikitError(f"{where}: needs {missing[0]}")
    return Entry(step, given, where)


def _key(parameter: Parameter) -> str:
    return _spelled(parameter.name if parameter.positional else parameter.flag)


def _spelled(key: str) -> str:
    return key.lower().replace("_", "-").removeprefix("--")


def _filled(value: Any, variables: Mapping[str, Any], where: str, depth: int = 0) -> Any:
    """The value with each $variable replaced."""
    if isinstance(value, list | dict) and depth > 1:
        raise EmojikitError(f"{where} is nested too deeply", "Quote a value such as '[泪]'.")
    if isinstance(value, list):
        return [_filled(item, variables, where, 2) for item in value]
    if isinstance(value, dict):
        return {key: _filled(item, variables, where, depth + 1) for key, item in value.items()}
    if value == "":
        raise EmojikitError(f"{where} has an empty value", "# starts a comment: write '#lost'.")
    names = Template(value).get_identifiers() if variables else []
    if unknown := [name for name in names if name not in variables]:
        raise EmojikitError(
            f"{where}: ${unknown[0]} is not set", suggestion(unknown[0], list(variables))
        )
    if len(names) == 1 and value in (f"${names[0]}", f"${{{names[0]}}}"):  # may be a list
        return _filled(variables[names[0]], {}, where, depth)
    return Template(value).safe_substitute(variables) if variables else value
