"""The post: a JSON object with `text`, and the known fields in their one spelling."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, cast

from emojikit.runtime.errors import EmojikitError

# A JSON object or a table's row, as an export has it.
Record = dict[str, Any]


class Post(TypedDict, total=False):
    """What is not known is absent, never None. Other fields pass through: see `as_record`."""

    # The reader gives these, each in one form.
    id: str
    text: str
    title: str  # of its thread, whose first post also has it as its first line
    author: str
    author_name: str  # as others see it, where `author` is an id
    role: str  # "staff" or "student"
    created_at: str  # 2014-03-15T08:30:00Z
    source_created_at: Any  # a date that could not be read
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
    prediction: str | list[str]
    probabilities: dict[str, float]
    model: str
    in_training: bool
    label_groups: dict[str, str]
    alert_thresholds: dict[str, float]


DropReason = Literal["deleted", "private", "notice", "without text", "unreadable"]


class Dropped(NamedTuple):
    """Stands for a record that gives no post. The rest says which post was withdrawn."""

    reason: DropReason
    id: str | None = None
    document: str | None = None
    thread: str | None = None
    course: str | None = None


def as_record(post: Post) -> Record:
    """The same object, for a field whose name is known only when the program runs."""
    return cast(Record, post)


ERROR_FIELD = "emojikit_error"  # the one field of the line that a failed command ends with
HELD_BACK = b"}\n"  # of the latest post in a pipe, for as long as more are coming

# Each known field, and the other names that it goes by, in the form that `plain_name` gives.
_TEXT_NAMES = (
    "text fulltext tweet tweets tweettext tweetcontent rawcontent body content contents message "
    "messages post posts posttext comment comments commenttext selftext sentence caption review "
    "正文 微博正文 内容 內容 微博内容 评论内容 文本 本文 ツイート ツイート本文 テキスト"
)
TEXT_NAMES = frozenset(_TEXT_NAMES.split())
OTHER_NAMES = {
    "id": "idstr tweetid postid statusid commentid messageid 微博id",
    "author": "authorid userid uid username screenname userscreenname user "
    "authorname studentid student studentname 用户id 用户昵称",
    "created_at": "createdutc created timestamp datetime date postedat tweetcreated time "
    "日期 时间 发布时间 日時",
    "lang": "language",
    "country": "countrycode",
    "coordinates": "",
    "location": "userlocation",
    "url": "permalink",
    "document": "",
    "anchor": "",
    "thread": "threadid",
    "parent": "parentid",
    "role": "",
    "title": "",
    "channel": "",
    "course": "",
    "reactions": "",
    "labels": "",
    "latitude": "lat 纬度 緯度",
    "longitude": "lon lng long 经度 經度 経度",
}
FIELD_NAMED = {
    name: field
    for field, others in OTHER_NAMES.items()
    for name in (field.replace("_", ""), *others.split())
}
DELETED = ("[deleted]", "[removed]")
_PERSONAL = re.compile(
    r"(?:author|user|student|poster|sender|member|screen|display|nick|full|first|last|real|sur)?"
    r"(?:screen|display|full)?name|(?:author|user|student)?(?:email|emailaddress|handle|avatar)"
    r"|(?:student|poster|sender|account)(?:id)?|姓名|昵称|用户名|名前"
    r"|(?:(?:in)?replyto|retweet(?:ed)?|quoted?|parent)(?:user|author|screen)(?:name|id|idstr)?"
)
_DEGREES = re.compile(
    r"(?:(?P<before>[-−(])|\+)? ?(?P<size>\d*[.,]?\d+(?:[eE][-+]?\d\d?)?)°? ?"
    r"(?:(?P<after>[-SW])|[NE)])?"
)
# A spreadsheet makes 1.51651E+18 of a long id, which then names many things.
is_rounded = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d").fullmatch
_NO = {"", "0", "0.0", "false", "f", "no", "n", "none", "null", "na", "n/a", "nan", "-", "否"}
_NOBODY = {*DELETED, "anonymous", "Anonymous", "ANONYMOUS"}
_STAFF = {"staff", "instructor", "teacher", "ta", "teaching assistant", "tutor", "professor"}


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


def names_a_person(column: str) -> bool:
    name = plain_name(column)
    return FIELD_NAMED.get(name) == "author" or bool(_PERSONAL.fullmatch(name))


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
        value = next(
            (value[key] for key in ("id_str", "id", "username", "name") if key in value), ""
        )
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return str(value).strip()


def _identifier(value: Any) -> str:
    """pandas saves 12 as 12.0 in a column that has gaps, as a column of parents does."""
    name = value.strip() if type(value) is str else as_string(value)
    return name[:-2] if name[-2:] == ".0" and name[:-2].isdecimal() else name


def _reference(value: Any) -> str:
    """An author, a thread or a parent; nothing if many different ones would be taken for one."""
    name = _identifier(value)
    return "" if name in _NOBODY or ("+" in name and is_rounded(name)) else name


def _country(value: Any) -> str:
    country = as_string(value)
    return country.upper().replace("UK", "GB") if len(country) == 2 else country


def _role(value: Any) -> str:
    role = str(value).strip().lower()
    return "staff" if role in _STAFF else "student" if role == "learner" else role


def coordinates(value: Any) -> Any:
    """[longitude, latitude], from that or from GeoJSON. Anything else stays as it came."""
    pair = value.get("coordinates") if isinstance(value, dict) else value
    if isinstance(pair, str) and pair.startswith("["):
        pair = pair.strip("[]").split(",")
    try:
        longitude, latitude = pair if isinstance(pair, list | tuple) else ()
        return [_degrees(longitude), _degrees(latitude)]
    except (TypeError, ValueError):
        return value


def _degrees(value: Any) -> float:
    """Also as spreadsheets and maps write them: 0,6  (0.6)  0.6-  0.6°W."""
    if isinstance(value, str):
        match = _DEGREES.fullmatch(unicodedata.normalize("NFKC", value).strip())
        if match is None:
            raise ValueError(value)
        size = float(match["size"].replace(",", "."))
        return -size if match["before"] or match["after"] else size
    return float(value)


# How each known field is brought to its one form. Dates take more: see `dates`.
TIDIERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("document", "lang"), as_string),
    **dict.fromkeys(("id", "anchor"), _identifier),
    **dict.fromkeys(("author", "thread", "parent"), _reference),
    "country": _country,
    "role": _role,
    "coordinates": coordinates,
}
