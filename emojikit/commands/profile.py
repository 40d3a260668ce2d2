"""The `profile` command."""

from emojikit.commands.options import Options
from emojikit.commands.registry import step


@step(Options)
def profile(options: Options) -> None:
    """Not written yet."""
    raise NotImplementedError
