"""Any other record or table row: known fields are found by their usual names."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import (
    DELETED,
    FIELD_NAMED,
    OTHER_NAMES,
    TEXT_NAMES,
    TIDIERS,
    Post,
    coordinates,
    is_set,
    names_a_person,
    plain_name,
)
from emojikit.runtime.errors import EmojikitError

_PRIVATE = {"myself", "private", "direct"}
_FLAGS = {
    "private",
    "isprivate",
    "deleted",
    "isdeleted",
    "anonymous",
    "isanonymous",
    "anonymity",
    "visibility",
}
# How an emoji or a quotation mark begins once a spreadsheet has opened UTF-8 as another encoding.
_GARBLED = re.compile("ðŸ|â€|â\x9d¤|\uf8ffü|‚Ä|‚ù§")


class FieldNames(NamedTuple):
    """What the user and the step say about a record's fields."""

    text: str | None = None
    fields: tuple[tuple[str, str], ...] = ()  # a known field, and the column that holds it
    instead_of_text: str | None = None


def text_column(columns: Sequence[str], names: FieldNames) -> str:
    if names.text:
        return _find_column(columns, names.text, "--text-field")
    candidates = [column for column in columns if plain_name(column) in TEXT_NAMES]
    if "text" in columns and names.instead_of_text not in columns:
        candidates = ["full_text"] if "full_text" in columns else ["text"]
    preferred = [column for column in candidates if plain_name(column) in ("text", "fulltext")]
    if len(preferred or candidates) == 1:
        return (preferred or candidates)[0]
    problem = f"{' and '.join(candidates)} may each be the text" if candidates else "no text found"
    raise EmojikitError(
        f"{problem}; the fields are {_listed(columns)}", hint="Name the text with --text-field."
    )


def _find_column(columns: Sequence[str], wanted: str, option: str) -> str:
    """As typed, in another letter case, or as a path such as user.name."""
    if wanted in columns or wanted.partition(".")[0] in columns:
        return wanted
    for column in columns:
        if plain_name(column) == plain_name(wanted):
            return column
    raise EmojikitError(
        f"no field {wanted!r}; the fields are {_listed(columns)}", hint=f"Check {option}."
    )


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(column[:40] for column in columns[:40]) or "none"


def look_up(record: Any, column: str) -> Any:
    if column in record:
        return record[column]
    for key in column.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


class PlainRecords:
    """Converts records that have the same fields. All that is not known passes through."""

    def __init__(self, columns: Sequence[str], names: FieldNames) -> None:
        self._text = None if names.instead_of_text in columns else text_column(columns, names)
        sources = _columns_of_known_fields(columns)
        sources |= {
            field: _find_column(columns, column, "--field") for field, column in names.fields
        }
        self._copied = [(field, column) for field, column in sources.items() if field != column]
        # "Created At" is created_at by another spelling; "username" is a field of its own.
        self._moved = {
            c for f, c in self._copied if plain_name(f) == plain_name(c) and c in columns
        }
        self._tidied = [(field, TIDIERS[field]) for field in sources if field in TIDIERS]
        self._is_dated = "created_at" in sources
        self._date_is_named = plain_name(sources.get("created_at", "")) == "createdat" or (
            "created_at" in dict(names.fields)
        )
        self._degrees = "coordinates" not in sources and _columns_of_degrees(columns, names)
        self._flags = {
            plain_name(column): column for column in columns if plain_name(column) in _FLAGS
        }

    def __call__(self, post: dict[str, Any], origin: Origin) -> list[Post | str]:
        if self._text is not None:
            text = post["text"] if self._text == "text" else self._move_text(post, self._text)
            if type(text) is not str or origin.is_table:
                text = post["text"] = _as_text(text, origin)
            if text is None or text in DELETED:
                return ["deleted" if text else "without text"]
        for field, column in self._copied:
            post[field] = post.pop(column) if column in self._moved else look_up(post, column)
        for field, tidy in self._tidied:
            if (value := post[field]) is not None and (value := tidy(value)) != "":
                post[field] = value
            else:
                del post[field]
        if self._is_dated:
            self._tidy_date(post, origin)
        if self._degrees:
            pair = coordinates([look_up(post, column) for column in self._degrees])
            if all(isinstance(degrees, float) for degrees in pair):
                post["coordinates"] = pair
        return [self._withheld(post) or post] if self._flags else [post]

    def _move_text(self, post: Post, column: str) -> Any:
        if "text" in post:
            post["source_text"] = post["text"]
        post["text"] = post.pop(column) if column in post else look_up(post, column)
        return post["text"]

    def _tidy_date(self, post: Post, origin: Origin) -> None:
        given = post["created_at"]
        if given and (timestamp := utc_timestamp(given, origin.date_order)):
            post["created_at"] = timestamp
            return
        del post["created_at"]
        if given and self._date_is_named:
            post["source_created_at"] = given

    def _withheld(self, post: Post) -> str | None:
        flags = {name.removeprefix("is"): post.get(column) for name, column in self._flags.items()}
        if is_set(flags.get("deleted")):
            return "deleted"
        if is_set(flags.get("private")) or str(flags.get("visibility")).lower() in _PRIVATE:
            return "private"
        if is_set(flags.get("anonymous")) or str(flags.get("anonymity")).lower() == "anonymous":
            for column in [column for column in post if names_a_person(column)]:
                del post[column]
        return None


def _columns_of_known_fields(columns: Sequence[str]) -> dict[str, str]:
    by_name = {plain_name(column): column for column in reversed(columns)}
    sources = {}
    for field, others in OTHER_NAMES.items():
        names = (plain_name(field), *others.split())
        column = (
            field if field in columns else next((by_name[n] for n in names if n in by_name), None)
        )
        if column is not None and field not in ("latitude", "longitude"):
            sources[field] = column
    return sources


def _columns_of_degrees(columns: Sequence[str], names: FieldNames) -> list[str] | None:
    found = {FIELD_NAMED.get(plain_name(column)): column for column in columns} | dict(names.fields)
    return (
        [found["longitude"], found["latitude"]] if {"longitude", "latitude"} <= set(found) else None
    )


def _as_text(value: Any, origin: Origin) -> str | None:
    if value is None or (origin.is_table and not value.strip()):
        return None
    if isinstance(value, dict | list | bool):
        raise EmojikitError(f"the text is not a string: {str(value)[:40]}")
    if origin.is_table and _GARBLED.search(value):
        from ftfy import fix_encoding

        return fix_encoding(value)
    return str(value)
