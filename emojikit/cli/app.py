"""The typer application, built from the registered steps."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand, TyperGroup

from emojikit.commands.options import Parameter, parameters
from emojikit.commands.registry import STEPS, Step
from emojikit.runtime.version import __version__

HELP = """Study what emoji say: across cultures, and in course forums.

\b
Examples:
  emojikit demo
  emojikit filter tweets/ --lang en | emojikit tokenize | emojikit train-w2v -o en.w2v
  emojikit train-classifier forum.jsonl --labels-from hashtags -o affect
"""
QUIET_HELP = "Print no progress and no summary."
COMPLETIONS_HELP = """Print the completion script for a shell.

\b
Example:
  emojikit completions bash > ~/.local/share/bash-completion/completions/emojikit
  emojikit completions zsh > ~/.zfunc/_emojikit
  emojikit completions fish > ~/.config/fish/completions/emojikit.fish
"""
_ARGUMENT_TYPE = re.compile(r"<(?:str|list\[str\])>")  # as typer adds to an argument's help
Shell = Literal["bash", "zsh", "fish"]

# The order of the help page: each study from start to end, then what serves both.
_ORDER = (
    "filter tokenize train-w2v liwc-project compare profile fetch label train-classifier predict "
    "evaluate cluster stats neighbors export report alerts run demo"
)


def ordered_steps() -> list[Step]:
    return sorted(STEPS.values(), key=lambda step: _ORDER.split().index(step.name))


def build_app(asked_for: str | None) -> typer.Typer:
    """Only the command that is asked for gets its options: building them all slows each start."""
    app = typer.Typer(
        cls=_Program,
        help=HELP,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_options_before_the_command)
    for step in ordered_steps():
        command = _command(step) if step.name == asked_for else lambda: None
        # \b keeps the lines of an example as they are.
        help_text = step.help.replace("\n\nExample", "\n\n\b\nExample")
        summary = step.help.partition("\n")[0]
        app.command(step.name, help=help_text, short_help=summary, cls=_StepCommand)(command)
    app.command("completions", help=COMPLETIONS_HELP)(_print_completions)
    return app


# typer checks every value but a plain switch with pydantic, whose import would be a fifth of each
# start. The options classes check values anyway, so these two classes keep typer from it.


class _Program(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        if option := super().get_help_option(ctx):
            option.default = False
        return option


class _StepCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        typed, extra, _ = self.make_parser(ctx).parse_args(list(args))
        if "help" in typed:
            typer.echo(_ARGUMENT_TYPE.sub(lambda hint: " " * len(hint[0]), self.get_help(ctx)))
            raise typer.Exit
        values = {str(p.name): typed.get(str(p.name)) for p in self.params}
        values = {name: None if value == () else value for name, value in values.items()}
        if extra or any(p.required and not values[str(p.name)] for p in self.params):
            return super().parse_args(ctx, args)  # which says what is wrong
        ctx.params.update(values)
        return []


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"emojikit {__version__}")
        raise typer.Exit


def _options_before_the_command(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help=QUIET_HELP)] = False,
) -> None:
    """Each command looks `quiet` up in its parent context."""


def _print_completions(shell: Annotated[Shell, typer.Argument(help="Your shell.")]) -> None:
    from emojikit.cli.completions import completion_script

    typer.echo(completion_script(shell), nl=False)


def _command(step: Step) -> Callable[..., None]:
    def command(context: typer.Context, quiet: bool | None, **values: Any) -> None:
        from emojikit.cli.running import run_step

        given = {name: value for name, value in values.items() if value is not None}
        run_step(step, given, quiet=quiet or context.find_root().params["quiet"])

    def keyword(name: str, annotation: Any, default: Any) -> inspect.Parameter:
        kind = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(name, kind, annotation=annotation, default=default)

    declared = [
        keyword("context", typer.Context, inspect.Parameter.empty),
        *(keyword(p.name, _text_type(p), _declaration(p)) for p in parameters(step.options_type)),
        keyword("quiet", bool, typer.Option(False, "--quiet", "-q", help=QUIET_HELP)),
    ]
    command.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in declared}
    return command


def flags(parameter: Parameter) -> list[str]:
    """Every spelling of an option. A switch that is not off by default also has --no-."""
    names = [parameter.flag]
    if parameter.item_type is bool and parameter.default is not False:
        names.append("--no-" + parameter.flag.removeprefix("--"))
    return [*names, parameter.option.short] if parameter.option.short else names


def _text_type(parameter: Parameter) -> Any:
    """typer only collects text: the options class converts it, as it does for study files."""
    if parameter.item_type is bool:
        return bool | None
    return list[str] | None if parameter.many or parameter.keyed else str | None


def _declaration(parameter: Parameter) -> Any:
    option, default = parameter.option, parameter.default
    unset = ... if parameter.required or option.required_in_shell else None
    if parameter.positional:
        return typer.Argument(unset, help=option.help, metavar=parameter.flag, show_default=False)
    names, help_text = flags(parameter), option.help
    if not parameter.required and default is not False and default not in (None, (), {}):
        shown = ",".join(map(str, default)) if parameter.many else default
        help_text += f" Default: {'on' if default is True else shown}."
    if parameter.item_type is bool:
        switch = "/".join(name for name in names if name != option.short)
        return typer.Option(unset, switch, help=help_text, show_default=False)
    metavar = value_name(parameter)
    return typer.Option(unset, *names, help=help_text, metavar=metavar, show_default=False)


def value_name(parameter: Parameter) -> str:
    by_type = {int: "N", float: "NUMBER"}.get(parameter.item_type)
    generic = by_type or ("PATH" if parameter.option.path else "TEXT")
    return parameter.option.metavar or "|".join(parameter.choices) or generic
