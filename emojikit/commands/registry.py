"""A step is a function of its options. `@step` makes it a Python call and a command."""

import inspect
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from itertools import chain, islice
from typing import Any, ParamSpec, TypeVar, cast

from emojikit.commands.options import Options
from emojikit.runtime.errors import suggestion
from emojikit.runtime.wording import listed

Arguments = ParamSpec("Arguments")
StepOptions = TypeVar("StepOptions", bound=Options)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Step:
    name: str  # as typed in a shell
    options_type: type[Options]
    run: Callable[[Any], Any]

    @property
    def help(self) -> str:
        return inspect.getdoc(self.run) or ""


STEP_NAMES = """
    compare profile stats fetch report alerts label filter tokenize export train-w2v liwc-project
    neighbors train-classifier predict evaluate cluster run demo
""".split()


def function_named(name: str) -> Any:
    """Each is in the file of its name. Those that run other steps are in the package above."""
    package = "emojikit.pipeline.commands" if name in ("run", "demo") else "emojikit.commands"
    return getattr(import_module(f"{package}.{name}"), name)


def step_named(name: str) -> Step:
    return cast(Step, function_named(name.replace("-", "_")).step)


def step(
    options_type: Callable[Arguments, StepOptions],
) -> Callable[[Callable[[StepOptions], Result]], Callable[Arguments, Result]]:
    """Make a function a step, and give it the signature of its options class."""
    options_class = cast(type[Options], options_type)

    def register(run: Callable[[StepOptions], Result]) -> Callable[Arguments, Result]:
        @wraps(run)
        def call(*arguments: Arguments.args, **given: Arguments.kwargs) -> Result:
            _check_call(run.__name__, options_class, len(arguments), list(map(str, given)))
            named = {name: with_paths_listed(value) for name, value in given.items()}
            options = options_class.build(*map(with_paths_listed, arguments), **named)
            result = run(cast(StepOptions, options))
            vars(result)["_inputs"] = options.files_read()  # which its `save` must spare
            return result

        vars(call)["__wrapped__"] = options_type  # where `help` and notebooks get the signature
        vars(call)["step"] = Step(run.__name__.replace("_", "-"), options_class, run)
        return call

    return register


def with_paths_listed(value: Any) -> Any:
    """What `Path.glob` gives must be known in advance, or an output could replace one of them."""
    if not isinstance(value, Iterator):
        return value
    first = list(islice(value, 1))
    are_paths = first and isinstance(first[0], str | os.PathLike)
    return [*first, *value] if are_paths else chain(first, value)


def _check_call(function: str, options_type: type[Options], count: int, names: list[str]) -> None:
    """Python's own message would name the options class, which the caller has never seen."""
    accepted = inspect.signature(options_type).parameters
    if unknown := [name for name in names if name not in accepted]:
        hint = suggestion(unknown[0], [*accepted])
        raise TypeError(f"{function}() has no option {unknown[0]!r}. {hint}")
    unnamed = [name for name, one in accepted.items() if one.kind is not one.KEYWORD_ONLY]
    if count > len(unnamed):
        raise TypeError(
            f"{function}() takes {listed(unnamed) or 'nothing'} without a name, and was given "
            f"{count} values. Put several inputs in a list, and give options by name."
        )
