"""Print docs/commands.md, from the same declarations as `--help`."""

import re
import sys
import textwrap

from emojikit.cli.app import flags, ordered_steps, value_name
from emojikit.commands.options import parameters
from emojikit.commands.reading import ReadOptions

READING = parameters(ReadOptions)


def table(chosen):
    yield from ("| | | default |", "|---|---|---|")
    for parameter in chosen:
        typed = ", ".join(flags(parameter))
        if not parameter.positional and parameter.item_type is not bool:
            typed += f" {value_name(parameter)}"
        default = parameter.default
        shown = (
            "required"
            if parameter.required
            else ""
            if default in (None, (), {}, "-") or default is False
            else default
        )
        shown = (
            ",".join(map(str, shown))
            if isinstance(shown, tuple)
            else "on"
            if shown is True
            else shown
        )
        cells = f"`{typed}`", parameter.option.help, str(shown)
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    yield ""


def reference():
    yield "# Commands\n"
    yield "Made by `make generated`. Every command takes `--quiet` and `--help`. In Python,"
    yield "`train-w2v --min-count 5` is `emojikit.train_w2v(posts, min_count=5)`.\n"
    for step in ordered_steps():
        description, example = re.split(r"Examples?:\n", step.help)
        yield f"## {step.name}\n\n{description}```sh\n{textwrap.dedent(example)}\n```\n"
        yield from table(p for p in parameters(step.options_type) if p not in READING)
        if issubclass(step.options_type, ReadOptions):
            yield "It also takes the [options for reading posts](#reading-posts).\n"
    yield "## Reading posts\n"
    yield from table(READING)


sys.stdout.buffer.write("\n".join(reference()).encode())
