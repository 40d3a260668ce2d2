"""From a block's records to its posts: each source's records go to it, and all are tidied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple, cast

from emojikit.posts.account import ROLES, ReadCounts
from emojikit.posts.blocks import Note, Origin, Unreadable
from emojikit.posts.columns import (
    FIELD_NAMED,
    OWN_MARKS,
    TEXT_NAMES,
    FieldNames,
    Layout,
    NoText,
    check_named_fields,
    is_prose,
    layout_of,
    likely_unused,
    look_up,
    own_title,
    text_column,
)
from emojikit.posts.field_forms import MISSING, identifier, reference
from emojikit.posts.record import (
    DELETED,
    ERROR_FIELD,
    Dropped,
    Post,
    Record,
    names_a_person,
    plain_name,
)
from emojikit.posts.source_reader import Caution, People, SourceReader
from emojikit.posts.sources import SOURCES, plain
from emojikit.posts.tidying import ALL_REPAIRS, Repair, Tidier, withheld
from emojikit.runtime.errors import EmojikitError
from emojikit.text.repairs.escapes import without_escapes
from emojikit.text.repairs.mojibake import without_mojibake

Shape = tuple[str, ...]
_LINES = Note("Read {} of plain text as a post each, with no author or date.", "line")
_TITLES = Note("The title became the first line of {}.")
_NO_TITLES = {*MISSING, *DELETED, "Comment"}  # scripts for Reddit give the last to every comment
_DRAFT_NAMES = FieldNames(text="text")


class EarlierFailure(EmojikitError):
    """The line that a failed command ends with, which may never be set aside."""


class Converted(NamedTuple):
    posts: list[Post]
    indices: Sequence[int]  # of the record that each post comes from
    failures: dict[int, EmojikitError]  # by the index of the record
    counts: ReadCounts


@lru_cache(maxsize=4096)
def source_of(fields: Shape, names: FieldNames, is_table: bool) -> SourceReader | None:
    present = set(fields)
    is_own = "text" in present and not OWN_MARKS.isdisjoint(present)
    if names.text or is_own or names.instead_of_text in present:
        return None
    asked = (one for one in SOURCES if one.in_tables or one.columns or not is_table)
    return next((source for source in asked if source.recognises(present)), None)


class Converter:
    """Converts one block."""

    def __init__(self, origin: Origin, names: FieldNames, for_forum: bool = False) -> None:
        self._origin, self._names, self._for_forum = origin, names, for_forum
        self._counts = ReadCounts()
        self._tidier = Tidier(origin, self._counts, for_forum, {})
        self._failures: dict[int, EmojikitError] = {}
        self._found: list[Record] = []  # what the records hold, once they are unpacked
        self._indices: list[int] = []
        self._plain: list[Record] = []
        self._drafts: defaultdict[tuple[Repair, ...], list[Record]] = defaultdict(list)

    def convert(self, records: list[Any]) -> Converted:
        groups = _by_shape(records)
        indices: Sequence[int] = range(len(records))
        if not self._are_bare_posts(groups):
            self._unpack(records, groups)
            records, indices, groups = self._found, self._indices, _by_shape(self._plain)
        self._tidy_plain(groups)
        for repairs, drafts in self._drafts.items():
            for shape, group in _by_shape(drafts).items():
                self._tidier.tidy(group, layout_of(shape, _DRAFT_NAMES), "text", repairs)
        if self._tidier.rejected:
            records, indices = self._without_rejected(records, indices)
        for record in records if self._origin.file else ():
            record.setdefault("file", self._origin.file)
        if self._failures:
            self._counts.dropped["unreadable"] += len(self._failures)
        self._counts.read = len(records) + self._counts.dropped.total()
        return Converted(cast(list[Post], records), indices, self._failures, self._counts)

    def _are_bare_posts(self, groups: dict[Shape, list[Record]]) -> bool:
        """Whether each of these records is one post, with nothing around it or inside it."""
        return bool(groups) and all(map(self._is_bare, groups, groups.values()))

    def _is_bare(self, shape: Shape, group: list[Record]) -> bool:
        if ERROR_FIELD in shape or source_of(shape, self._names, self._origin.is_table):
            return False
        layout = layout_of(shape, self._names)
        if not layout.needs_text:
            return True
        texts = {column for rank in layout.texts for column in rank}
        kinds = set[type]().union(*(map(type, map(dict.get, group, repeat(c))) for c in texts))
        replies = (record[column] for column in plain.reply_columns(shape) for record in group)
        is_nested = not kinds.isdisjoint((dict, list)) or any(map(plain.is_nested, replies))
        return bool(texts) and not is_nested

    def _unpack(self, records: list[Any], shapes: Iterable[Shape]) -> None:
        sources = {source_of(shape, self._names, self._origin.is_table) for shape in shapes}
        if len(sources) == 1 and (source := sources.pop()):
            self._read_exports(source, records, range(len(records)))
            return
        for index, record in enumerate(records):
            waiting = [record]
            try:
                while waiting:
                    waiting += reversed(self._open(waiting.pop(), index))
            except EmojikitError as error:
                self._failures[index] = error

    def _open(self, record: Any, index: int) -> list[Any]:
        """Add the record's own posts to those found, and return what else it holds."""
        if type(record) is not dict:
            return self._open_other(record, index)
        shape = tuple(record)
        if source := source_of(shape, self._names, self._origin.is_table):
            self._read_exports(source, [record], [index])
            return []
        if ERROR_FIELD in record:
            raise EarlierFailure(f"an earlier command failed ({record[ERROR_FIELD]})")
        layout, replies = layout_of(shape, self._names), []
        if layout.needs_text:
            texts = (c for rank in layout.texts for c in rank)
            text = next((c for c in texts if _is_own_text(record, c)), None)
            lists = plain.reply_lists(record, layout)
            if lists and (text or (not self._names.text and plain.is_headed(record, layout))):
                replies = plain.take_replies(record, layout, text, lists, not self._names.text)
            elif not text and (inside := plain.wrapped_in(record, layout, self._names.text)):
                return inside
            if replies and withheld(record, layout) == "private":
                replies = [reply | {"private": True} for reply in replies]
        self._found.append(record)
        self._indices.append(index)
        self._plain.append(record)
        return replies

    def _open_other(self, record: Any, index: int) -> list[Any]:
        if isinstance(record, Note):
            self._counts.notes[record] += 1
            return []
        if isinstance(record, Unreadable):
            raise EmojikitError(record.cause, record.hint)
        if not isinstance(record, list) or not set(map(type, record)) <= {dict, list}:
            raise NoText(f"expected a JSON object, not {str(record)[:40]!r}")
        if not self._are_bare_posts(_by_shape(record)):
            return record
        self._found += record
        self._plain += record
        self._indices += [index] * len(record)
        return []

    def _read_exports(
        self, source: SourceReader, records: list[Record], indices: Iterable[int]
    ) -> None:
        posts, read, origin, first = self._found, source.read, self._origin, len(self._found)
        has_columns = self._names.fields or _added_columns(source.columns, _fields_in(records))
        for index, record in zip(indices, records, strict=True):
            try:
                found = list(read(record, origin))
            except EmojikitError as error:
                self._failures[index] = error
                continue
            except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
                self._failures[index] = _changed_shape(source, error)
                continue
            # They are about the record's own post, and not its replies.
            added = _added_columns(source.columns, tuple(record)) if has_columns else ()
            for item in found:
                if isinstance(item, dict):
                    post: Record = {k: value for k, value in item.items() if value or k == "text"}
                    if has_columns:
                        self._add_users_columns(post, cast(Record, item), record, added)
                        added = ()
                    posts.append(post)
                    self._indices.append(index)
                else:
                    self._take_account(item)
        # Only a table has been through R or pandas. In a platform's own JSON, escapes were typed.
        is_table = source.in_tables or source.columns
        repairs = (without_escapes, without_mojibake) if is_table else (without_mojibake,)
        self._drafts[repairs] += posts[first:]
        self._counts.sources[source.name] += len(posts) - first

    def _add_users_columns(self, post: Record, draft: Record, record: Record, added: Shape) -> None:
        """People code posts by adding a column to an export."""
        for column in _not_withheld(added, tuple(draft), tuple(post)):
            if type(value := record[column]) not in (dict, list) or column == "label":
                post[column] = value
        for field, column in self._names.fields:
            post[field] = look_up(record, column)

    def _take_account(self, item: Dropped | People | Caution) -> None:
        if isinstance(item, Caution):
            self._counts.cautions[item.message] = None
        elif isinstance(item, People):
            if self._for_forum:
                self._counts.people.update(filter(None, map(reference, filter(None, item.names))))
                self._counts.staff.update(filter(None, map(reference, filter(None, item.staff))))
        else:
            self._counts.dropped[item.reason] += 1
            if self._for_forum and item.reason in ("deleted", "private"):
                names = ((value and identifier(value)) or None for value in item[1:])
                self._counts.withdrawn.append(Dropped(item.reason, *names))

    def _tidy_plain(self, groups: dict[Shape, list[Record]]) -> None:
        textless: list[tuple[list[Record], Layout, EmojikitError]] = []
        layouts = [layout_of(shape, self._names) for shape in groups]
        for layout, group in zip(layouts, groups.values(), strict=True):
            try:
                check_named_fields(layouts)
                text = (
                    self._origin.text_column if self._origin.text_column in layout.columns else None
                )
                if text is None and layout.needs_text:
                    text = text_column(layout, self._names, group)
            except EmojikitError as error:
                textless.append((group, layout, error))
                continue
            if text and not self._names.text and (title := own_title(layout, text)):
                self._put_titles_first(group, title, text)
            self._note_columns(layout, text, group)
            self._tidier.tidy(group, layout, text, ALL_REPAIRS)
        for group, layout, failure in textless:
            # Among posts, a record with an author or a date and no words is a photo or the like.
            are_photos = (
                isinstance(failure, NoText) and layout.known and len(textless) < len(groups)
            )
            for record in group:
                if are_photos and not any(map(is_prose, record.values())):
                    self._tidier.drop(record, "without text")
                else:
                    self._tidier.rejected[id(record)] = failure

    def _put_titles_first(self, group: list[Record], title: str, text: str) -> None:
        for record in group:
            heading, body = look_up(record, title), record[text] or ""
            is_heading = type(heading) is str and heading.strip() not in _NO_TITLES
            is_body = type(body) is str and body not in DELETED
            if is_heading and is_body and not body.startswith(heading):
                record[text] = f"{heading}\n{body}".rstrip()
                self._counts.notes[_TITLES] += 1

    def _note_columns(self, layout: Layout, text: str | None, group: list[Record]) -> None:
        counts = self._counts
        counts.has_table = self._origin.is_table
        if self._origin.is_plain_text:
            counts.notes[_LINES] += len(group)
        for role, field in ROLES.items():
            if column := (text if role == "text" else None) or layout.known.get(field):
                counts.columns[role, column] = None
        if text and OWN_MARKS.isdisjoint(layout.columns):
            unused = likely_unused(layout, text, group)
            if self._names.text:
                unused.pop("text", None)
            counts.unused = unused | counts.unused

    def _without_rejected(
        self, records: list[Record], indices: Sequence[int]
    ) -> tuple[list[Record], list[int]]:
        kept = []
        for position, record in enumerate(records):
            if (verdict := self._tidier.rejected.get(id(record))) is None:
                kept.append(position)
            elif isinstance(verdict, Dropped):
                self._take_account(verdict)
            else:
                self._failures.setdefault(indices[position], verdict)
        return [records[i] for i in kept], [indices[i] for i in kept]


def _changed_shape(source: SourceReader, error: Exception) -> EmojikitError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
    return EmojikitError(
        f"this looks like an export from {source.name}, but its shape has changed: {cause}",
        hint="To read it as a plain record, name its text with --text-field.",
    )


def _fields_in(records: list[Record]) -> frozenset[str]:
    return frozenset().union(*records)


def _by_shape(records: list[Any]) -> dict[Shape, list[Record]]:
    """The records that have the same fields; none unless all are JSON objects."""
    if set(map(type, records)) != {dict}:
        return {}
    if set(map(len, records)) == {len(_fields_in(records))}:
        return {tuple(records[0]): records}
    groups = defaultdict(list)
    for shape, record in zip(map(tuple, records), records, strict=True):
        groups[shape].append(record)
    return groups


def _is_own_text(record: Record, column: str) -> bool:
    value = look_up(record, column)
    if type(value) is str:
        return not (plain.is_nested(value) and plain.reply_columns((column,)))
    return not plain.is_nested(value) and plain_name(column) not in plain.WRAPPERS


@lru_cache(maxsize=1024)
def _added_columns(own: str | None, shape: Iterable[str]) -> Shape:
    if own is None:
        return tuple(column for column in shape if column == "label")
    taken = {*own.split(), *TEXT_NAMES} - {"comments", "tweets", "posts"}
    return tuple(column for column in shape if plain_name(column) not in taken)


@lru_cache(maxsize=1024)
def _not_withheld(added: Shape, drafted: Shape, filled: Shape) -> Shape:
    """What the source left empty, such as an anonymous post's author, no column may give."""
    empty = set(drafted).difference(filled)
    return tuple(
        column
        for column in added
        if column not in drafted
        and FIELD_NAMED.get(plain_name(column)) not in empty
        and ("author" in filled or not names_a_person(column))
    )
