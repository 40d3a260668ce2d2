"""What each platform must tell about a course."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from emojikit.forum.fetching.site import Site
from emojikit.posts.record import Record
from emojikit.posts.source_reader import Found


class Discussion(NamedTuple):
    """An entry in the course's list of discussions."""

    key: str
    marker: list[object]  # what the list shows of its state; if that changes, it is read again
    last_active: object  # a date, in any spelling
    listing: Record  # whatever the platform needs in order to read it


class Contents(NamedTuple):
    found: Iterable[Found]
    etag: str | None = None  # with which the site can later say that nothing has changed


class Course(Protocol):
    """Made from the address that a browser shows, a token, and the name of the token's user."""

    site: Site
    id: str
    token_help: str  # how to get a token that works

    def staff(self) -> set[str] | None:
        """Their ids, or None if each post says for itself."""

    def discussions(self) -> Iterator[Discussion]: ...

    def read(
        self, discussion: Discussion, staff: set[str] | None, etag: str | None
    ) -> Contents | None:
        """None if the site says that nothing has changed."""
