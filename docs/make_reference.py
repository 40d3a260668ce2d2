"""Print docs/commands.md, from the same declarations as `--help`."""

import re
import sys
import textwrap

from emojikit.cli.help import as_typed, described, option_panels, ordered_steps
from emojikit.commands.options import parameters
from emojikit.commands.reading import ReadOptions

READING = parameters(ReadOptions)


def table(heading, members):
    yield from (f"| {heading} | |", "|---|---|")
    for parameter in members:
        cells = f"`{as_typed(parameter)}`", described(parameter)
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    yield ""


def reference():
    yield "# Commands\n"
    yield "This page lists every command with its options, as `--help` does. Each also takes"
    yield "`--quiet`, and is a Python function too: `train-w2v --min-count 5` is"
    yield "`emojikit.train_w2v(posts, min_count=5)`.\n"
    for step in ordered_steps():
        description, example = re.split(r"Examples?:\n", step.help)
        yield f"## {step.name}\n\n{description}```console\n{textwrap.dedent(example)}\n```\n"
        for heading, members in option_panels(step).items():
            if own := [parameter for parameter in members if parameter not in READING]:
                yield from table(heading, own)
        if issubclass(step.options_type, ReadOptions):
            yield "It also takes the [options for reading posts](#reading-posts).\n"
    yield "## Reading posts\n"
    yield from table("Options", READING)


sys.stdout.buffer.write("\n".join(reference()).encode())
