"""The result of a command that yields posts."""

import shlex
import time
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from emojikit.commands.options import Inputs
from emojikit.commands.reading import StreamOptions
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Summary, Table
from emojikit.posts.record import Post
from emojikit.posts.settings import Source
from emojikit.posts.stream import PostStream, StreamStep
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import one_line, shortened

if TYPE_CHECKING:
    import pandas

Counts = TypeVar("Counts", covariant=True)

# A display gives up on the summary once it has read this many posts and taken this long.
_POSTS_FOR_A_DISPLAY, _SECONDS_FOR_A_DISPLAY = 1000, 3
_POSTS_SHOWN = 5
_HOW_TO_READ = "Use .posts for a DataFrame, .save(FILE) for a file, or loop over them."


class StreamResult(Result, PostStream[Counts]):
    """A subclass defines `describe`, from `self.summary`."""

    @classmethod
    def of(
        cls, step: StreamStep[Counts], options: StreamOptions, source: Source | None = None
    ) -> Self:
        """The step on the command's posts, written at once if the command has an output."""
        posts = vars(options)["posts"] if source is None else source
        stream = cls(step, posts, options.read_settings())
        return stream if options.output is None else stream.save(options.output)

    @cached_property
    def posts(self) -> "pandas.DataFrame":
        """All the posts, which are then kept. Unlike `pandas.read_json`, it leaves ids alone."""
        return self.dataframe()

    def dataframe(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(list(self))

    def tables(self) -> Tables:
        return {"posts": lambda: self}

    def save(self, path: StrPath) -> Self:
        StreamOptions(output=path)  # which refuses a misleading name
        self._inputs.refuse_as_output(path)
        return self.write(path)

    def inputs_when_read(self) -> Inputs:
        return Inputs([Path(self.path).resolve()]) if self.path else self._inputs

    def followed_by(self, command: str) -> str:
        """A likely next command, with the file of these posts in place of its {}."""
        return command.format(shlex.quote(str(self.path))) if self.path else ""

    def __repr__(self) -> str:
        if self.is_finished:
            return super().__repr__()
        return f"<{type(self).__name__}, not read yet. {_HOW_TO_READ}>"

    def _repr_html_(self) -> str:
        """Showing a stream neither uses up its source nor works through a large one."""
        from emojikit.commands.notebook import as_html

        first = self._first_posts() if self.can_be_read_again else []
        rows = [(shortened(one_line(post["text"]), 100), post.get("lang")) for post in first]
        shown = Table("The first posts", ["text", "language"], rows) if rows else ""
        if not self.is_finished:
            waiting = Summary("These posts have not all been read yet.", [_HOW_TO_READ, shown])
            return as_html(waiting, None, [])
        summary, chart = self.describe(), next(iter(self.charts().values()), None)
        return as_html(Summary(summary.finding, [*summary.parts, shown]), chart, [*self.tables()])

    def _first_posts(self) -> list[Post]:
        """On the way, a small input is read to its end, which gives the summary."""
        first: list[Post] = []
        deadline = time.monotonic() + _SECONDS_FOR_A_DISPLAY
        with closing(self.post_blocks()) as blocks:
            for posts in blocks:
                first += posts[: _POSTS_SHOWN - len(first)]
                is_large = self.reader.counts.read > _POSTS_FOR_A_DISPLAY
                if self.is_finished or (is_large and time.monotonic() > deadline):
                    break
        return first
