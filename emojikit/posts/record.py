"""The post: a JSON object with `text`, and the known fields in their one spelling."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, cast

from emojikit.runtime.errors import EmojikitError

# A JSON object or a table's row, as an export has it.
Record = dict[str, Any]


class DrivingWord(TypedDict):
    label: str
    word: str
    weight: float  # what it added to the label's log odds


class Post(TypedDict, total=False):
    """What is not known is absent, never None. Other fields pass through: see `as_record`."""

    synthetic: bool  # made up by `emojikit demo`

    # The reader gives these, each in one form.
    id: str
    text: str
    title: str  # of its thread, whose first post also has it as its first line
    author: str
    author_name: str  # as others see it, where `author` is an id
    role: str  # "staff" or "student"
    created_at: str  # 2014-03-15T08:30:00Z
    source_created_at: Any  # a date that could not be read
    source_document: Any  # a `document` that is not the name of a place
    source_reactions: Any  # such as a bare count
    source_text: Any  # the field called `text`, where another was taken for the text
    verbatim: bool  # the text looks like markup or escapes, but is as its writer meant it
    lang: str
    country: str
    coordinates: list[float]  # longitude, latitude
    location: str
    url: str
    document: str  # the name of a reading, a forum or another place
    anchor: str
    course: str
    topic: str
    channel: str
    subreddit: str
    thread: str
    parent: str
    repost: bool
    staff_only: bool
    resolved: bool  # the platform marks this question as answered
    tags: list[str]
    reactions: dict[str, int]
    file: str  # only under `--by file`
    # Commands add these. In a user's own table they may have any form, so check what you read.
    source_lang: str
    source_country: str
    tokens: list[str]
    emoji: list[str]
    tokenizer: str
    labels: list[str]
    picked: str  # by `label`: "random", or "model" for a post that the model was unsure of
    prediction: str | list[str]
    probabilities: dict[str, float]
    model: str
    in_training: bool
    label_groups: dict[str, str]
    explanation: list[DrivingWord]


DropReason = Literal["deleted", "private", "notice", "without text", "unreadable"]


class Dropped(NamedTuple):
    """Stands for a record that gives no post. The rest says which post was withdrawn."""

    reason: DropReason
    id: str | None = None
    document: str | None = None
    thread: str | None = None
    course: str | None = None


Result = TypeVar("Result")
Job = Callable[[list[Post]], Result]  # what a step does with each block of posts


def as_record(post: Post) -> Record:
    """The same object, for a field whose name is known only when the program runs."""
    return cast(Record, post)


ERROR_FIELD = "emojikit_error"  # the one field of the line that a failed command ends with
HELD_BACK = b"}\n"  # of the latest post in a pipe, for as long as more are coming

DELETED = ("[deleted]", "[removed]")
_PERSONAL = re.compile(
    r"(?:author|user|owner|student|poster|sender|member|commenter)?"
    r"(?:(?:screen|display|nick|full|first|last|real|sur|user)?name|email(?:address)?|handle|avatar)"
    r"|(?:author|user|owner|student|poster|sender|account|commenter|from)(?:channel)?(?:id)?"
    r"|uid|uniqueid|姓名|昵称|作者|用户(?:名|id|昵称)|名前|ユーザー名|작성자|auteur|autor|usu[aá]rio"
    r"|(?:(?:in)?replyto|retweet(?:ed)?|quoted?|parent)(?:user|author|screen)(?:name|id|idstr)?"
)
# A spreadsheet makes 1.51651E+18 of a long id, which then names many things.
is_rounded = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d").fullmatch
_NO = {"", "0", "0.0", "false", "f", "no", "n", "none", "null", "na", "n/a", "nan", "-", "否"}
_NAMES_OF_A_PROFILE = "id_str id $oid username screen_name handle login uniqueId name value".split()


class BadPost(EmojikitError):
    """Raised about one post while a reader hands them out. The reader adds its file and line."""

    def __init__(self, post: Post, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.post = post

    def __reduce__(self) -> tuple[Any, ...]:
        return EmojikitError, (self.message, self.hint)


@lru_cache(maxsize=4096)
def plain_name(column: str) -> str:
    """One spelling for "Created At" and "created_at"."""
    return re.sub(r"[\W_]+", "", column.lower())


def distinct_names(columns: list[str]) -> list[str]:
    """The first of two columns with one name keeps it, and the second is numbered by its place."""
    return [
        name if name and name not in columns[:index] else f"{name or 'column'}_{index + 1}"
        for index, name in enumerate(columns)
    ]


def names_a_person(column: str) -> bool:
    return bool(_PERSONAL.fullmatch(plain_name(column)))


def is_set(flag: Any) -> bool:
    """Whether a yes-or-no field says yes, as JSON or a spreadsheet would spell it."""
    return bool(flag) and str(flag).strip().lower() not in _NO


def are_probabilities(value: Any) -> bool:
    """Whether it gives each of some labels a number from 0 to 1."""
    chances = value.values() if isinstance(value, dict) else ()
    are_numbers = bool(chances) and {int, float}.issuperset(map(type, chances))
    return are_numbers and min(chances) >= 0 and max(chances) <= 1


def as_string(value: Any) -> str:
    if type(value) is str:
        return value.strip()
    if isinstance(value, dict):  # a profile, of which only the id is wanted
        named = (value[key] for key in _NAMES_OF_A_PROFILE if value.get(key) is not None)
        return as_string(next(named, ""))
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return str(value).strip()
