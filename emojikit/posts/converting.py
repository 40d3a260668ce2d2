"""Recognise where a record comes from by its fields, and turn it into posts."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from emojikit.posts.blocks import Origin, Unreadable
from emojikit.posts.record import ERROR_FIELD, Dropped, Post, plain_name
from emojikit.posts.source_reader import Caution, People, SourceReader
from emojikit.posts.sources import SOURCES
from emojikit.posts.sources.plain import FieldNames, PlainRecords, look_up, text_column
from emojikit.runtime.errors import EmojikitError

__all__ = ["Converter", "FieldNames", "recognise", "text_column"]

Convert = Callable[[dict[str, Any], Origin], Iterable[Post | str]]

# Under these, services and scripts wrap a post or a list of posts.
_WRAPPERS = (
    "tweet tweets post posts feed data children statuses comments messages latest_posts items "
    "results records rows weibo"
).split()
_DEEPEST_WRAPPING = 8


class Converter:
    """Turns one block's records into posts. Most have the same fields as the one before."""

    def __init__(self, origin: Origin, names: FieldNames) -> None:
        self._origin, self._names = origin, names
        self._fields: tuple[str, ...] | None = None

    def posts_in(self, record: Any, depth: int = 0) -> Iterable[Post | str]:
        if type(record) is dict:
            if (fields := tuple(record)) != self._fields:
                self._convert, self._wrappers = recognise(
                    fields, self._names, self._origin.is_table
                )
                self._fields = fields
            for key in self._wrappers:
                if _holds_records(record[key]) and depth < _DEEPEST_WRAPPING:
                    return self.posts_in(record[key], depth + 1)
            return self._convert(record, self._origin)
        if isinstance(record, Unreadable):
            raise EmojikitError(record.cause, record.hint)
        if _holds_records(record) and depth < _DEEPEST_WRAPPING:
            return [post for item in record for post in self.posts_in(item, depth + 1)]
        raise EmojikitError(f"expected a JSON object, not {str(record)[:40]!r}")


def _holds_records(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, dict | list) for item in value)
    return isinstance(value, dict)


@lru_cache(maxsize=4096)
def recognise(
    fields: tuple[str, ...], names: FieldNames, is_table: bool
) -> tuple[Convert, tuple[str, ...]]:
    """How to convert records with these fields, and which fields may instead wrap posts."""
    if ERROR_FIELD in fields:
        raise EmojikitError("an earlier command failed")
    present = set(fields)
    if names.text is None and names.instead_of_text not in present:
        for source in SOURCES:
            if (source.in_tables or source.columns or not is_table) and source.recognises(present):
                return _Export(source, fields, names), ()
    has_text = present & {"text", names.text, names.instead_of_text}
    wrappers = () if is_table or has_text else tuple(key for key in _WRAPPERS if key in present)
    if not wrappers:
        return PlainRecords(fields, names), ()
    return lambda record, origin: PlainRecords(fields, names)(record, origin), wrappers


class _Export:
    """A source's own reading, followed by the tidying that every post gets."""

    def __init__(self, source: SourceReader, fields: tuple[str, ...], names: FieldNames) -> None:
        self._name = source.name
        self._read: Convert = source.read
        # People code posts by adding a column to an export.
        own = source.columns
        added = [f for f in fields if (plain_name(f) not in own.split() if own else f == "label")]
        self._mapped = [*zip(added, added, strict=True), *names.fields]

    def __call__(self, record: dict[str, Any], origin: Origin) -> list[Post | str]:
        try:
            found = list(self._read(record, origin))
        except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise EmojikitError(
                f"this looks like a {self._name} export, but its shape has changed: {cause}",
                hint="To read it as a plain record, name its text with --text-field.",
            ) from error
        return [
            self._tidy(post, record, origin)
            if isinstance(post, dict)
            else (post.reason if isinstance(post, Dropped) else post)
            for post in found
            if not isinstance(post, People | Caution)
        ]

    def _tidy(self, post: Post, record: dict[str, Any], origin: Origin) -> Post | str:
        post = {name: value for name, value in post.items() if value or name == "text"}
        post |= {field: look_up(record, column) for field, column in self._mapped}
        convert, _ = recognise(tuple(post), _TIDY, False)
        return next(iter(convert(post, origin)))


_TIDY = FieldNames(text="text")
