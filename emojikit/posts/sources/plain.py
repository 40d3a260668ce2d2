"""Any other record: a post, a post with its replies inside it, or a wrapper around posts."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from emojikit.posts.columns import TEXT_NAMES, FieldNames, Layout, layout_of, look_up
from emojikit.posts.field_forms import identifier
from emojikit.posts.record import Record, plain_name
from emojikit.posts.sources.drafting import nested

# Under these, services and scripts put a post or a list of posts.
WRAPPERS = frozenset(
    """
    tweet tweets post posts feed data children statuses comments messages latest_posts items
    results records rows weibo list chats orderedItems replies thread threads edges node _source
    """.split()
)
_REPLIES = re.compile(
    r"(?!private|deleted|hidden).*(?:comments|replies)(?:list|full|data)?|(?:comment|reply)list"
    r"|replycomment|children|answers|responses|followups|kommentare|antworten|coment[aá]rios"
    r"|commentaires|commenti|комментарии|(?:评论|評論|回复)(?:列表)?|コメント|返信|댓글|답글"
)
_HEADINGS, _DESCRIPTIONS = ("title", "subject", "question", "headline"), ("desc", "description")
_NEVER_POSTS = {"error", "errors", "warnings", "meta", "metadata"}
_INHERITED = "document", "anchor", "channel", "course"
_DEEPEST_WRAPPING = 8


@lru_cache(maxsize=4096)
def reply_columns(columns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(column for column in columns if _REPLIES.fullmatch(plain_name(column)))


def is_headed(record: Record, layout: Layout) -> bool:
    """Whether a record without a text is a post all the same: a link, a photo or a video."""
    is_dated = "created_at" in layout.known
    return "author" in layout.known or (is_dated and bool(_said_under(_HEADINGS, record)))


def _said_under(names: tuple[str, ...], record: Record) -> str | None:
    values = {plain_name(key): value for key, value in record.items()}
    return next((v for name in names if (v := values.get(name)) and isinstance(v, str)), None)


def reply_lists(record: Record, layout: Layout) -> dict[str, list[Any]]:
    lists = {}
    for column in reply_columns(layout.columns):
        value = record[column]
        if type(value) is str and is_nested(value):
            value = nested(value)
        if isinstance(value, dict):  # {"count": 2, "data": [...]}
            value = next((v for v in value.values() if isinstance(v, list)), None)
        if isinstance(value, list) and (not value or _are_texts(value) or holds_posts(value)):
            lists[column] = value
    return lists


def is_nested(value: Any) -> bool:
    return value.startswith(("[{", "[]")) if type(value) is str else isinstance(value, dict | list)


def take_replies(
    record: Record, layout: Layout, text: str | None, lists: dict[str, list[Any]], titled: bool
) -> list[Record]:
    """The replies inside a post, each with its parent and thread.

    The post is left without them, and if `titled`, with its title as its first line.
    """
    title = _said_under(_HEADINGS, record) if titled else None
    body = look_up(record, text) if text else _said_under(_DESCRIPTIONS, record)
    body = body if body is None else str(body)
    if text is None or (title and text in record and not (body or "").startswith(title)):
        record[text or "text"] = "\n".join(filter(None, (title, body))) or None
    replies = []
    for column, items in lists.items():
        del record[column]
        replies += [{**item} if isinstance(item, dict) else {"text": item} for item in items]
    if not replies:
        return []
    known = {field: look_up(record, column) for field, column in layout.known.items()}
    if known.get("id") in (None, ""):  # replies can point only at an id, the same in every export
        said = repr((known.get("author"), known.get("created_at"), body))
        known["id"] = record["id"] = hashlib.sha256(said.encode()).hexdigest()[:16]
    if not known.get("thread"):
        known["thread"] = record["thread"] = known["id"]
    shared = {field: known[field] for field in ("thread", *_INHERITED) if known.get(field)}
    return [{**shared, **reply, "parent": _parent(reply, known["id"])} for reply in replies]


def _parent(reply: Record, around: Any) -> Any:
    """A flat list of a thread's replies may say which of them each one answers."""
    own = reply.get("parent") or reply.get("parent_id")
    return own if own and identifier(own) not in ("0", "root") else around


def _are_texts(values: list[Any]) -> bool:
    """As opposed to a list of the replies' ids or links."""
    are_strings = all(isinstance(value, str) for value in values)
    return are_strings and any(" " in value or not value.isascii() for value in values)


def wrapped_in(record: Record, layout: Layout, text_field: str | None) -> list[Any] | None:
    """What a record without a text of its own holds, or None if it is no wrapper."""
    if (rows := _rows_of_a_frame(record, layout)) is not None:
        return rows
    named = [v for key, v in record.items() if key in WRAPPERS and isinstance(v, dict | list)]
    if len(named) == 1 and not layout.known and isinstance(named[0], dict):
        return named
    # A post may keep its text a level down, beside its own id, author and date.
    inner = [v for rank in layout.texts for c in rank if isinstance(v := record.get(c), dict)]
    if len(named or inner) == 1 and isinstance(post := (named or inner)[0], dict):
        own = {c: record[c] for c in layout.known.values() if c in record}
        return [{**own, **post}] if holds_posts(post, text_field) else named or None
    if found := [value for value in named if holds_posts(value, text_field)]:
        return found
    if "author" not in layout.known and (found := list(_other_lists(record, text_field))):
        return found
    return [value for value in named if isinstance(value, list)][:1] or None


def _other_lists(record: Record, text_field: str | None) -> Iterator[Any]:
    """Lists of posts under any name, and posts that are keyed by their ids."""
    is_keyed = all(isinstance(value, dict) for value in record.values())
    for key, value in record.items():
        if key.lower() not in _NEVER_POSTS and (is_keyed or isinstance(value, list)):
            yield from [value] if holds_posts(value, text_field) else []


def owns_replies(record: Record, column: str) -> bool:
    """Whether this is a post, and what follows under `column` belongs to it."""
    is_replies = bool(reply_columns((column,)))
    return has_text(record) or (
        is_replies and is_headed(record, layout_of((*record,), FieldNames()))
    )


def has_text(record: Record, text_field: str | None = None) -> bool:
    if text_field:
        return plain_name(text_field.partition(".")[0]) in map(plain_name, record)
    return any(
        type(value) is str and plain_name(key) in TEXT_NAMES for key, value in record.items()
    )


def holds_posts(value: Any, text_field: str | None = None, depth: int = 0) -> bool:
    if isinstance(value, dict):
        if has_text(value, text_field):
            return True
        value = list(value.values())
    is_open = isinstance(value, list) and depth < _DEEPEST_WRAPPING
    return is_open and any(holds_posts(item, text_field, depth + 1) for item in value[:100])


def _rows_of_a_frame(record: Record, layout: Layout) -> list[Record] | None:
    """pandas and R write a table to JSON by its columns, or with its header apart."""
    header, rows = record.get("columns"), record.get("data")
    if isinstance(header, list) and isinstance(rows, list) and all(type(r) is list for r in rows):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows]
    texts = look_up(record, layout.texts[0][0]) if layout.texts else None
    if isinstance(texts, dict) and texts and all(key[:1].isdigit() for key in texts):
        columns = {name: cells for name, cells in record.items() if isinstance(cells, dict)}
        return [{name: cells.get(row) for name, cells in columns.items()} for row in texts]
    if isinstance(texts, list) and texts and all(t is None or type(t) is str for t in texts):
        lists = {n: v for n, v in record.items() if isinstance(v, list) and len(v) == len(texts)}
        if len(lists) == len(record) or plain_name(layout.texts[0][0]).endswith("s"):
            return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return None
