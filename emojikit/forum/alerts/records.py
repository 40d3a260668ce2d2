"""An alert, as a line of the output has it."""

from typing import Literal, NotRequired, TypedDict


class Where(TypedDict):
    document: str | None
    anchor: str | None
    thread: str | None
    passage: str | None  # in words
    course: str | None


class PostAlert(Where):
    kind: Literal["post"]
    key: str  # that no other alert has
    affect: str
    model: str | None
    id: str | None
    url: str | None
    created_at: str | None
    tagged: bool
    labelled: bool  # a person judged that it needs help
    predicted: bool
    probability: float | None
    threshold: float | None
    has_reply: bool  # from somebody who is not known to be staff
    title: str | None
    text: str | None  # None for a post to the staff only, and for one that may have been withdrawn


class PassageCounts(TypedDict):
    posts: int
    of_posts: int
    share: float
    students: int | None
    ids: list[str]


class PassageAlert(Where):
    kind: Literal["passage"]
    key: str
    affect: str
    model: str | None
    url: NotRequired[str | None]  # of a post there. The alerts that 0.1 stored have none
    raised_by: list[str]
    tagged: PassageCounts
    predicted: PassageCounts


Alert = PostAlert | PassageAlert
