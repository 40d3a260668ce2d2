"""The result of a command that yields posts."""

from typing import Self, TypeVar

from emojikit.commands.results import Result, Tables
from emojikit.posts.stream import PostStream
from emojikit.runtime.paths import StrPath

Counts = TypeVar("Counts")


class StreamResult(Result, PostStream[Counts]):
    def tables(self) -> Tables:
        return {"posts": lambda: self}

    def save(self, path: StrPath) -> Self:
        return self.write(path)
