"""How commands and options are described: in --help, in completions and in the reference."""

from typing import Literal

from emojikit.commands.options import Parameter, parameters
from emojikit.commands.registry import STEP_NAMES, Step, step_named

HELP = """Study what emoji say: across cultures, and in course forums.

\b
Examples:
  emojikit demo
  emojikit compare tweets.csv --by country -o countries
  emojikit report forum.json -o course.html
"""
QUIET_HELP = "Print no progress and no summary."
COMPLETIONS_HELP = """Print the completion script for a shell.

\b
Example:
  emojikit completions bash > ~/.local/share/bash-completion/completions/emojikit
  emojikit completions zsh > ~/.zfunc/_emojikit
  emojikit completions fish > ~/.config/fish/completions/emojikit.fish
"""
Shell = Literal["bash", "zsh", "fish"]

COMMAND_PANELS = {
    "Compare how groups use emoji": "compare profile stats",
    "Help a course forum": "fetch report alerts label",
    "Prepare and export posts": "filter tokenize export",
    "Word vectors, as in the cultures study": "train-w2v liwc-project neighbors",
    "Classifiers, as in the forum study": "train-classifier predict evaluate cluster",
    "Whole studies, and your shell": "run demo completions",
}


def ordered_steps() -> list[Step]:
    return list(map(step_named, STEP_NAMES))


def option_panels(step: Step) -> dict[str, list[Parameter]]:
    """A command's arguments, its everyday options, and then the others under their headings."""
    panels: dict[str, list[Parameter]] = {"Arguments": [], "Options": []}
    for parameter in parameters(step.options_type):
        heading = "Arguments" if parameter.positional else parameter.option.panel or "Options"
        panels.setdefault(heading, []).append(parameter)
    return {heading: members for heading, members in panels.items() if members}


def flags(parameter: Parameter) -> list[str]:
    """Every spelling of an option. A switch that is not off by default also has --no-."""
    names = [parameter.flag]
    if parameter.item_type is bool and parameter.default is not False:
        names.append("--no-" + parameter.flag.removeprefix("--"))
    return [*names, parameter.option.short] if parameter.option.short else names


def as_typed(parameter: Parameter) -> str:
    """Such as "-o, --output FOLDER"."""
    if parameter.positional:
        return parameter.flag
    names = ", ".join(sorted(flags(parameter), key=lambda name: name.startswith("--")))
    if parameter.item_type is bool:
        return names
    by_type = {int: "N", float: "NUMBER"}.get(parameter.item_type)
    generic = by_type or ("PATH" if parameter.option.path else "TEXT")
    return f"{names} {parameter.option.metavar or '|'.join(parameter.choices) or generic}"


def described(parameter: Parameter) -> str:
    """An option's help, with its default."""
    option, default = parameter.option, parameter.default
    if parameter.positional:
        return option.help
    if parameter.required or option.required_in_shell:
        return f"{option.help} Required."
    if default is False or default in (None, (), {}) or "Default:" in option.help:
        return option.help
    shown = ",".join(map(str, default)) if parameter.many else default
    return f"{option.help} Default: {'on' if default is True else shown}."
