"""Whether two records with one id are one post. Ids may start again in each export."""

from typing import Protocol


class Version(Protocol):
    """A post as one export shows it. What is not known is empty."""

    @property
    def author(self) -> str | None: ...
    @property
    def created_at(self) -> str | None: ...
    @property
    def course(self) -> str: ...
    @property
    def document(self) -> str: ...
    @property
    def digest(self) -> str: ...


def is_same_post(old: Version, new: Version) -> bool:
    """A post may be edited, moved or made anonymous, but most of what is known about it stays."""
    author, course = _agree(old.author, new.author), _agree(old.course, new.course)
    if author is False or course is False:
        return False
    facts = [author, _agree(old.created_at, new.created_at), _agree(old.document, new.document)]
    if False not in facts and True in facts:
        return True
    facts.append(_agree(old.digest, new.digest) is not False)
    return facts.count(True) > facts.count(False)


def _agree(old: str | None, new: str | None) -> bool | None:
    return old == new if old and new else None
