"""The `label` command."""

from emojikit.commands.options import Options
from emojikit.commands.registry import step


@step(Options)
def label(options: Options) -> None:
    """Not written yet."""
    raise NotImplementedError
