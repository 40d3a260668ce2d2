"""What `report` and `alerts` share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.commands.results import Result
from emojikit.posts.settings import Source
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    import pandas

    from emojikit.forum.loading import Forum

FORUM = "More about a forum"  # a panel of --help


@dataclass(frozen=True, kw_only=True)
class ForumOptions(ReadOptions):
    staff: Annotated[
        StrPath | None,
        Option("The staff's names or ids, one a line.", "FILE", path="input"),
    ] = None
    forum_url: Annotated[
        str | None,
        Option(
            "The forum's address, for links to posts. It may hold {thread} and {id}.", "ADDRESS"
        ),
    ] = None
    labels: Annotated[
        StrPath | None,
        Option("Your answers from `emojikit label`, which overrule a model.", "FILE", path="input"),
    ] = None
    names: Annotated[
        StrPath | None,
        Option("A class list, whose names are masked too.", "FILE", path="input", panel=FORUM),
    ] = None
    affect: Annotated[
        Sequence[str],
        Option(
            "The tags or labels to watch, taken together. Default: a need for help.",
            metavar="LABELS",
            commas=True,
            suggestions=("lost", "question", "lightbulb-moment"),
            panel=FORUM,
        ),
    ] = ()
    min_students: Annotated[
        int,
        Option("How many students it takes for a passage or a topic.", minimum=1, panel=FORUM),
    ] = 3

    def uses_scheduler(self) -> bool:
        return False

    def load_forum(self, source: Source, by: str | None = None) -> "Forum":
        from emojikit.forum.loading import load_forum
        from emojikit.posts.reader import PostReader

        return load_forum(
            PostReader(source, self.read_settings(), for_forum=True),
            staff=self.staff,
            class_list=self.names,
            labels=self.labels,
            forum_url=self.forum_url,
            by=by,
        )


class ForumResult(Result):
    """A quiet forum's tables are empty, but still have their columns."""

    def _row_types(self) -> Mapping[str, type]:
        raise NotImplementedError

    def __getattr__(self, name: str) -> "pandas.DataFrame":
        table = super().__getattr__(name)
        if table.empty and (row_type := self._row_types().get(name)):
            return table.reindex(columns=list(row_type.__annotations__))
        return table
