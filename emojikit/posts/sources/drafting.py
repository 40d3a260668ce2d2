"""What several sources need in order to draft a post."""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import orjson

from emojikit.posts.record import Record
from emojikit.text.emoji import canonical

_STAFF_ROLE = re.compile(
    r"\b(?:staff|instructor|teacher|lecturer|professor|tutor|mentor|(?:community )?ta|"
    r"teaching|admin(?:istrator)?|mod(?:erator)?)s?\b",
    re.IGNORECASE,
)
_PATHS: dict[str, list[tuple[str, list[str]]]] = {}  # quicker than functools.cache


def pick(record: Record, paths: str) -> Any:
    """The first of these fields that has a value: pick(post, "user.id user_id")."""
    for field, inner_keys in _PATHS.get(paths) or _split(paths):
        if field in record:
            value = record[field]
            for key in inner_keys:
                value = value.get(key) if type(value) is dict else None
            if value and value != "NA":  # as R writes a missing value
                return value
    return None


def _split(paths: str) -> list[tuple[str, list[str]]]:
    _PATHS[paths] = [(keys[0], keys[1:]) for keys in (path.split(".") for path in paths.split())]
    return _PATHS[paths]


def reference(value: Any) -> Any:
    """A parent's id. Platforms write 0 where there is none."""
    return None if value in (0, "0", "0.0", "root") else value


def nested(cell: Any) -> Any:
    """A list or an object, also where a table holds it as JSON or as Python prints it."""
    if not isinstance(cell, str):
        return cell
    if cell.startswith(("[", "{")):
        with suppress(ValueError):
            return orjson.loads(cell)
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return orjson.loads(orjson.dumps(ast.literal_eval(cell)))
    return None


def titled(title: Any, body: Any) -> str:
    """A title is the first line of a thread's first post, unless the body starts with it."""
    if not title:
        return str(body or "")
    title, body = str(title).strip(), str(body or "")
    return body if body.startswith(title) else f"{title}\n{body}".rstrip()


def role_among(roles: Iterable[Any]) -> str:
    return "staff" if any(_STAFF_ROLE.search(str(role)) for role in roles) else "student"


def count_reactions(counts: Iterable[tuple[str, Any]]) -> dict[str, int]:
    """From emoji, or the names of custom ones, and how often each was given."""
    reactions: dict[str, int] = {}
    for name, count in counts:
        emoji = canonical(name) or f":{name.strip(':')}:"
        reactions[emoji] = reactions.get(emoji, 0) + int(count or 1)
    return reactions


def unescape(text: str) -> str:
    """Twitter, Reddit and Slack escape these three in what people wrote, and no others."""
    if "&" not in text:
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
