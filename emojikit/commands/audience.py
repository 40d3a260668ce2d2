"""Whoever watches a command while it runs: the terminal's user, or in Python nobody."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from emojikit.commands.results import Result


class Audience:
    def command(self, line: str) -> None:
        """A study is about to run this command."""

    def result(self, result: Result) -> None:
        """A study's command has given this result."""


_audience: ContextVar[Audience | None] = ContextVar("audience", default=None)


def audience() -> Audience:
    return _audience.get() or Audience()


@contextmanager
def watched_by(watcher: Audience) -> Iterator[None]:
    token = _audience.set(watcher)
    try:
        yield
    finally:
        _audience.reset(token)
