"""What a source declares, and what it may yield."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypedDict

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record


class RawPost(TypedDict, total=False):
    """A post as a source finds it. The reader leaves out what is empty, and tidies the rest."""

    id: object
    text: str
    title: object
    author: object  # an id, a name, or a profile that has either
    author_name: object
    role: object
    created_at: object
    lang: object
    country: object
    coordinates: object
    location: object
    url: object
    document: object
    anchor: object
    course: object
    topic: object
    channel: object
    subreddit: object
    thread: object
    parent: object
    repost: bool
    staff_only: bool
    resolved: bool
    tags: list[str]
    reactions: dict[str, int]


class People(NamedTuple):
    """Names that an export lists outside its posts, which quotations must not show."""

    names: Iterable[str | None]
    staff: Iterable[object] = ()  # authors whom it shows to be staff, though not on their posts


class Caution(NamedTuple):
    """A sentence for the user, such as that an export lacks some replies. It is shown once."""

    message: str


Found = RawPost | Dropped | People | Caution


class Folder(Protocol):
    """A folder on disk or in a zip archive. Paths are relative to it, and use /."""

    @property
    def name(self) -> str: ...

    @property
    def files(self) -> Sequence[str]:
        """All files below it, in order of name."""

    def json(self, path: str) -> Any:
        """That file's content, or None if it is missing or not JSON. The path may start with ../"""


class Bundle(NamedTuple):
    """A folder that is one source's export."""

    files: Sequence[str]  # those that hold posts; the others are passed over
    context: Any = None  # becomes `origin.context`, and is sent to the workers with every block


class ChatLog(NamedTuple):
    """Plain text in a source's own layout. `records` is given all of a file's numbered lines."""

    recognises: Callable[[str], bool]  # by the first few thousand characters
    records: Callable[[Iterator[tuple[int, str]], Origin], Iterable[tuple[int, Record]]]


@dataclass(frozen=True)
class SourceReader:
    """A platform's export, or a tool's."""

    name: str  # as a summary says it: "Read 12 posts from Slack"
    recognises: Callable[[Set[str]], bool]  # by a record's fields, or a table's columns
    read: Callable[[Record, Origin], Iterable[Found]]
    # For a source that comes as a table: its own columns, as `plain_name` spells them and with
    # spaces between. Any other column is the user's, and is kept.
    columns: str | None = None
    header: str = ""  # the columns that it reads, as its tool spells them and with commas between
    in_tables: bool = False  # whether a table can be this source; implied by `columns`
    bundle: Callable[[Folder], Bundle | None] | None = None
    chat_log: ChatLog | None = None
