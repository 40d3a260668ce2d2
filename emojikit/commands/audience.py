"""Whoever watches a command while it runs: the terminal's user, or in Python nobody."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from emojikit.classify.annotation.questions import Ask
from emojikit.classify.annotation.typed_replies import ask_by_typing
from emojikit.commands.results import Result


class Audience:
    def command(self, line: str) -> None:
        """A study is about to run this command."""

    def result(self, result: Result) -> None:
        """A study's command has given this result."""

    def keyboard(self) -> AbstractContextManager[Ask]:
        """The way to ask about a post."""
        return nullcontext(ask_by_typing)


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
