"""A job: one command of a study, which can be shown, or run on any machine that sees its files."""

import os
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from emojikit.commands.options import Options, Parameter, parameters
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step_named
from emojikit.corpus.funnel import Funnel
from emojikit.runtime.files import json_document, open_output


@dataclass(frozen=True)
class Command:
    name: str
    given: dict[str, Any]  # with paths as absolute `Path`s
    folder: Path  # the study's

    @property
    def _parameters(self) -> dict[str, Parameter]:
        return {p.name: p for p in parameters(step_named(self.name).options_type)}

    @property
    def outputs(self) -> list[Path]:
        declared = self._parameters
        names = (n for n in self.given if n == "output" or declared[n].option.path == "output")
        return [self.given[name] for name in names]

    @property
    def inputs(self) -> list[Path]:
        """Secrets apart: nothing may record them, not even as a hash."""
        declared = self._parameters
        values = [v for n, v in self.given.items() if n != "output" and declared[n].option.recorded]
        paths = (p for value in values for p in (value if isinstance(value, list) else [value]))
        return [path for path in paths if isinstance(path, Path) and path not in self.outputs]

    def options(self, **more: Any) -> Options:
        """`more` adds such settings as the step has, and the study file leaves open."""
        options_type = step_named(self.name).options_type
        if more.get("scheduler"):
            alone = self.options()
            if not (isinstance(alone, ReadOptions) and alone.uses_scheduler()):
                del more["scheduler"]
        given = {
            name: value for name, value in (more | self.given).items() if name in self._parameters
        }
        return options_type.build(**given)

    def identity(self) -> Any:
        """All that decides the outputs, but for what the inputs hold."""
        options = self.options()
        identity = [self.name, options.recorded(), [self.relative(path) for path in self.outputs]]
        if getattr(options, "pseudonymize", False) or getattr(options, "key_file", None):
            from emojikit.corpus.pseudonyms import Pseudonyms

            # One more pseudonym tells no more about the key than those in the output do.
            identity.append(Pseudonyms.with_key_from(self.given.get("key_file")).of("study"))
        return identity

    def run(self, **more: Any) -> Any:
        result = step_named(self.name).run(self.options(**more))
        if "output" not in self._parameters:
            with open_output(self.given["output"]) as file:
                file.write(json_document(result))
        return result

    def run_into(self, follower: "Command", **more: Any) -> list[object]:
        """Hand this step's posts straight to the next, and write both outputs in the one pass."""
        stream = replace(self, given=self.given | {"output": None}).run(**more)
        posts = {"posts": stream.also_write(self.given["output"])}
        return [stream, replace(follower, given=follower.given | posts).run(**more)]

    def relative(self, path: Path) -> str:
        inside = path.is_relative_to(self.folder.parent)
        return os.path.relpath(path, self.folder) if inside else str(path)

    def __str__(self) -> str:
        """The same work as a shell command, in the study's folder."""
        given = (
            (p, self.given[name]) for name, p in self._parameters.items() if name in self.given
        )
        ordered = sorted(given, key=lambda pair: pair[0].name == "output")
        words = ["emojikit", self.name, *(w for p, value in ordered for w in self._words(p, value))]
        redirect = (
            ""
            if "output" in self._parameters
            else f" > {shlex.quote(self.relative(self.outputs[0]))}"
        )
        return shlex.join(words) + redirect

    def _words(self, parameter: Parameter, value: Any) -> Iterator[str]:
        if parameter.item_type is bool:
            if parameter.convert(value):
                yield parameter.flag
            elif parameter.default is not False:
                yield "--no-" + parameter.flag.removeprefix("--")
            return
        if isinstance(value, Mapping):
            value = [f"{k}={v if isinstance(v, str) else ','.join(v)}" for k, v in value.items()]
        for item in value if isinstance(value, list) else [value]:
            word = self.relative(item) if isinstance(item, Path) else item
            if parameter.positional:
                yield f"./{word}" if word.startswith("-") else word
            else:
                yield from (parameter.option.short or parameter.flag, word)


@dataclass(frozen=True)
class FunnelSum:
    """Adds up the funnels of a step's shards."""

    inputs: list[Path]
    outputs: list[Path]
    folder: Path = field(repr=False)

    def identity(self) -> Any:
        return ["funnel"]

    def run(self, **more: Any) -> None:
        with open_output(self.outputs[0]) as file:
            file.write(json_document(Funnel.combine(self.inputs).as_json()))

    def __str__(self) -> str:
        return f"# add up the shards' funnels in {os.path.relpath(self.outputs[0], self.folder)!r}"


Job = Command | FunnelSum
