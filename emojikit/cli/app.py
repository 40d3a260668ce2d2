"""The typer application, built from the registered steps."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from emojikit.cli.help import (
    COMMAND_PANELS,
    COMPLETIONS_HELP,
    HELP,
    QUIET_HELP,
    Shell,
    as_typed,
    described,
    flags,
    option_panels,
    ordered_steps,
)
from emojikit.commands.options import Parameter, parameters
from emojikit.commands.registry import STEP_NAMES, Step, step_named
from emojikit.runtime.version import __version__
from emojikit.runtime.wording import listed


def build_app(asked_for: str | None) -> typer.Typer:
    """Only the command that is asked for is built, since building them all slows each start."""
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
    for step in [step_named(asked_for)] if asked_for in STEP_NAMES else ordered_steps():
        command = _command(step) if step.name == asked_for else lambda: None
        # \b keeps the lines of an example as they are.
        help_text = step.help.replace("\n\nExample", "\n\n\b\nExample")
        summary = step.help.partition("\n")[0]
        app.command(step.name, help=help_text, short_help=summary, cls=_StepCommand)(command)
    app.command("completions", help=COMPLETIONS_HELP)(_print_completions)
    return app


class _Program(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, names in COMMAND_PANELS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name, self.commands[name].get_short_help_str(100)) for name in names.split()]
                )


class _StepCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading, members in option_panels(step_named(str(self.name))).items():
            with formatter.section(heading):
                formatter.write_dl([(as_typed(one), described(one)) for one in members])
        with formatter.section("For every command"):
            formatter.write_dl([("-q, --quiet", QUIET_HELP), ("-h, --help", "Show this help.")])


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

        run_step(step, _given(step, values), quiet=quiet or context.find_root().params["quiet"])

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


def _given(step: Step, values: dict[str, Any]) -> dict[str, Any]:
    given = {}
    for parameter in parameters(step.options_type):
        value = values[parameter.name]
        if isinstance(value, list) and not (parameter.many or parameter.keyed):
            if len(set(value)) > 1:
                raise typer.BadParameter(
                    f"it takes one value, but was given {listed(map(repr, value))}",
                    param_hint=parameter.flag,
                )
            value = value[0]
        if value is not None:
            given[parameter.name] = value
    return given


def _text_type(parameter: Parameter) -> Any:
    """typer only collects text: the options class converts it, as it does for study files."""
    if parameter.item_type is bool:
        return bool | None
    if parameter.positional and not parameter.many:
        return str | None
    return list[str] | None  # even for a single value, so that a second is not dropped in silence


def _declaration(parameter: Parameter) -> Any:
    unset = ... if parameter.required or parameter.option.required_in_shell else None
    if parameter.positional:
        return typer.Argument(unset, metavar=parameter.flag)
    if parameter.item_type is bool:
        switches = (name for name in flags(parameter) if name != parameter.option.short)
        return typer.Option(unset, "/".join(switches))
    return typer.Option(unset, *flags(parameter))
