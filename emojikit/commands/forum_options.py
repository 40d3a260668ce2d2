"""What `report`, `alerts` and `label` share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Annotated, cast

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.commands.results import Result
from emojikit.posts.settings import Source
from emojikit.runtime.paths import StrPath, or_temporary

if TYPE_CHECKING:
    import pandas

    from emojikit.forum.loading import Forum

FORUM = "More about a forum"  # a panel of --help


@dataclass(frozen=True, kw_only=True)
class StaffOptions(ReadOptions):
    staff: Annotated[
        StrPath | Iterable[str] | None,
        Option("The staff's names or ids, one a line.", "FILE", path="input"),
    ] = None

    def __post_init__(self) -> None:
        for name in "staff", "names":  # Python may give the people themselves, in place of a file
            people = getattr(self, name, None)
            if isinstance(people, Iterable) and not isinstance(people, str | PathLike):
                file = or_temporary(None, f"{name}.txt")
                file.write_text("\n".join(map(str, people)), "utf-8")
                object.__setattr__(self, name, file)
        super().__post_init__()

    def uses_scheduler(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class ForumOptions(StaffOptions):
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
        StrPath | Iterable[str] | None,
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

    def load_forum(self, source: Source, by: str | None = None) -> "Forum":
        from emojikit.forum.loading import load_forum
        from emojikit.posts.reader import PostReader

        return load_forum(
            PostReader(source, self.read_settings(), for_forum=True),
            staff=cast(StrPath | None, self.staff),
            class_list=cast(StrPath | None, self.names),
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
