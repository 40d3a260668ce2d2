"""The errors that users see: where, why, and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager


class EmojikitError(Exception):
    """Bad input or a failed step. `hint` says what to do next."""

    exit_code = 1

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message}\n{self.hint}" if self.hint else self.message


class UsageError(EmojikitError):
    """Options that cannot be right, whatever the input is."""

    exit_code = 2


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the import of an optional library, so that its absence names the cure."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise EmojikitError(
            f"{purpose} needs the {extra} extra ({error.name} is not installed)",
            hint=f"In emojikit's folder, run: pip install '.[{extra}]' "
            f"(or install as you did before, with [{extra}] after the name).",
        ) from error


def suggestion(word: str, known: list[str]) -> str:
    """A hint for a word that is not among the known ones."""
    from difflib import get_close_matches

    if close := get_close_matches(word, known, n=1):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(known)}."
