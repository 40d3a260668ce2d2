"""Records that have the same fields, made into posts in place.

The work goes a column at a time. A column that is in its form already, as all are in emojikit's own
records, is checked without a loop in Python and left untouched.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, repeat
from operator import eq, itemgetter
from typing import Any

import orjson

from emojikit.posts.account import ReadCounts
from emojikit.posts.blocks import Note, Origin
from emojikit.posts.columns import POST_FIELDS, Layout, look_up
from emojikit.posts.dates import evident_order, utc_timestamp, utc_timestamps, zone_named
from emojikit.posts.field_forms import (
    FORMS,
    MISSING,
    are_plain_names,
    coordinates,
    identifier,
    reference,
)
from emojikit.posts.record import DELETED, Dropped, DropReason, Record, is_set, names_a_person
from emojikit.runtime.errors import EmojikitError
from emojikit.text.repairs import screening
from emojikit.text.repairs.escapes import has_escapes, without_escapes
from emojikit.text.repairs.html import without_html
from emojikit.text.repairs.mojibake import without_mojibake

Repair = Callable[[str], str]

_PRIVATE = {"myself", "private", "direct"}
_DAY_ZERO = re.compile(r"^(?:1899-12-3[01]|19(?:00|04|70)-01-01)[T ]")
_DELETED = frozenset(DELETED)
_REPAIRS: dict[Repair, Note] = {
    without_escapes: Note("Escapes, as R and Python write them for emoji, were decoded in {}."),
    without_mojibake: Note("Text that a wrong encoding had garbled was mended in {}."),
    without_html: Note("HTML was turned into text in {}."),
}
_TYPED_ESCAPES = Note("Escapes that people seem to have typed were left as they are in {}.")
ALL_REPAIRS = tuple(_REPAIRS)


@dataclass(frozen=True)
class Tidier:
    origin: Origin
    counts: ReadCounts
    for_forum: bool
    rejected: dict[int, Dropped | EmojikitError]  # by the `id()` of the record

    def tidy(
        self, records: list[Record], layout: Layout, text: str | None, repairs: Sequence[Repair]
    ) -> None:
        self._rename(records, layout, text)
        for field in layout.known.keys() | layout.spread.keys():
            if field in FORMS:
                _bring_to_form(records, field)
        if layout.dates:
            self._date(records, layout)
        if {"longitude", "latitude"} <= layout.known.keys() and "coordinates" not in layout.known:
            _locate(records, layout.known["longitude"], layout.known["latitude"])
        self._check_other_fields(records, layout, text)
        if self.for_forum:
            columns = [c for c in {*layout.columns, *layout.known} if names_a_person(c)]
            names = (record.get(column) for column in columns for record in records)
            self.counts.people.update(filter(None, (reference(n) for n in names if type(n) is str)))
        if text is not None:
            self._tidy_texts(records, () if "tokenizer" in layout.columns else repairs)
        for record in records if layout.flags else ():
            self._withhold(record, layout)

    def _rename(self, records: list[Record], layout: Layout, text: str | None) -> None:
        for record in records if text not in (None, "text") else ():
            if "text" in record:
                record["source_text"] = record["text"]
            record["text"] = record.pop(text) if text in record else look_up(record, str(text))
        for field, column in layout.known.items():
            if column in layout.moved and field != column:
                for record in records:
                    record[field] = record.pop(column, None)
            elif field in POST_FIELDS and (field != column or column == text):
                for record in records:
                    record[field] = look_up(record, column)
        for field, columns in layout.spread.items():
            for record in records:
                _gather(record, field, columns)

    def _date(self, records: list[Record], layout: Layout) -> None:
        given = _column(records, "created_at")
        stamps = utc_timestamps(given)
        if stamps is given and layout.dates[0] == "created_at":
            return
        if stamps and not layout.clock and not layout.zone:
            for record, stamp in zip(records, stamps, strict=True):
                record["created_at"] = stamp
            return
        order = self.origin.date_order or evident_order(given)
        for record, value in zip(records, given, strict=True):
            try:
                timestamp = _timestamp(record, value, layout, order)
            except EmojikitError as error:
                self.rejected[id(record)] = error
                continue
            if timestamp:
                record["created_at"] = timestamp
                continue
            del record["created_at"]
            if value and value is not True and str(value).strip() not in MISSING:
                self.counts.undated += 1
                self.counts.unread_date = self.counts.unread_date or str(value)[:40]
                if layout.is_date_named:
                    record["source_created_at"] = value

    def _check_other_fields(self, records: list[Record], layout: Layout, text: str | None) -> None:
        for column in layout.columns:
            if (
                column in FORMS
                or column in ("text", "created_at", text)
                or column not in records[0]
            ):
                continue
            kinds = set(map(type, map(itemgetter(column), records)))
            if type(None) in kinds and column in POST_FIELDS:
                for record in records:
                    if record[column] is None:
                        del record[column]
            is_nested = not kinds.isdisjoint((list, dict)) and column not in ("tokens", "emoji")
            if is_nested and not _can_be_written(list(map(dict.get, records, repeat(column)))):
                too_deep = EmojikitError(f"the field {column} is nested too deeply")
                deep = (r for r in records if not _can_be_written([r.get(column)]))
                self.rejected.update(dict.fromkeys(map(id, deep), too_deep))

    def _tidy_texts(self, records: list[Record], repairs: Sequence[Repair]) -> None:
        texts = _column(records, "text")
        if set(map(type, texts)) != {str} or (
            self.origin.is_table and not all(map(str.strip, texts))
        ):
            texts = list(map(self._as_text, records))
        # Comparing lengths first saves hashing every text.
        if 9 in map(len, texts) and not _DELETED.isdisjoint(texts):
            for record in records:
                if record["text"] in DELETED:
                    self.drop(record, "deleted")
        if repairs and (indices := screening.suspects(texts)):
            self._repair([records[i] for i in indices], repairs)

    def _as_text(self, record: Record) -> str:
        value = record["text"]
        if isinstance(value, dict | list | bool):
            self.rejected[id(record)] = EmojikitError(
                f"the text is not a string: {str(value)[:40]}"
            )
        elif value is None or (self.origin.is_table and not str(value).strip()):
            self.drop(record, "without text")
        else:
            record["text"] = str(value)
            return str(value)
        return ""

    def _repair(self, suspects: list[Record], repairs: Sequence[Repair]) -> None:
        suspects = [record for record in suspects if not is_set(record.get("verbatim"))]
        for repair in repairs:
            for record in suspects:
                if (text := repair(record["text"])) != record["text"]:
                    record["text"] = text
                    self.counts.notes[_REPAIRS[repair]] += 1
        # The next command of a pipe must not take what is left for markup.
        for index in screening.suspects(left := _column(suspects, "text")):
            if screening.looks_damaged(left[index]):
                suspects[index]["verbatim"] = True
                if without_escapes in repairs and has_escapes(left[index]):
                    self.counts.notes[_TYPED_ESCAPES] += 1

    def _withhold(self, record: Record, layout: Layout) -> None:
        if reason := withheld(record, layout):
            self.drop(record, reason)
            return
        flags = {name: record.get(column) for name, column in layout.flags.items()}
        if is_set(flags.get("anonymous")) or str(flags.get("anonymity")).lower() == "anonymous":
            for column in [
                c for c in record if names_a_person(c) or c == layout.known.get("author")
            ]:
                del record[column]

    def drop(self, record: Record, reason: DropReason) -> None:
        self.rejected[id(record)] = Dropped(reason, *map(record.get, Dropped._fields[1:]))


def withheld(record: Record, layout: Layout) -> DropReason | None:
    flags = {name: record.get(column) for name, column in layout.flags.items()}
    if is_set(flags.get("deleted")):
        return "deleted"
    is_private = is_set(flags.get("private")) or str(flags.get("visibility")).lower() in _PRIVATE
    return "private" if is_private else None


def _column(records: list[Record], name: str) -> list[Any]:
    return list(map(itemgetter(name), records))


def _bring_to_form(records: list[Record], field: str) -> None:
    form, values = FORMS[field], _column(records, field)
    if form in (identifier, reference):
        if are_plain_names(values):
            return
    elif form is coordinates:
        are_pairs = set(map(type, values)) == {list} and set(map(len, values)) == {2}
        if are_pairs and set(map(type, chain.from_iterable(values))) == {float}:
            return
    elif field != "document" or not any(map(eq, values, map(dict.get, records, repeat("text")))):
        with suppress(TypeError):  # languages, countries and the like have few distinct values
            if all(value and form(value) == value for value in set(values)):
                return
    for record, value in zip(records, values, strict=True):
        tidied = "" if value is None else form(value)
        if tidied is None or (field == "document" and tidied == record.get("text")):
            record[f"source_{field}"] = record.pop(field)
        elif tidied == "":
            del record[field]
        else:
            record[field] = tidied


def _gather(record: Record, field: str, columns: list[str]) -> None:
    """`export` spreads a dictionary of numbers over columns."""
    cells = {column[len(field) + 1 :]: record.pop(column) for column in columns}
    numbers = {}
    for name, cell in cells.items():
        with suppress(TypeError, ValueError):
            numbers[name] = float(cell.replace(",", ".") if isinstance(cell, str) else cell)
    if numbers or field in FORMS:
        record[field] = numbers


def _timestamp(record: Record, first: Any, layout: Layout, order: Any) -> str | None:
    for value in (first, *map(record.get, layout.dates[1:])):
        if not value:
            continue
        if value is first and str(value)[10::9] == "TZ" and layout.dates[0] == "created_at":
            return utc_timestamp(value)
        zone = zone_named(layout.zone and record.get(layout.zone))
        stamp = utc_timestamp(value, order)
        # A spreadsheet keeps a time on its day zero, which R's readxl shows.
        clock = layout.clock and _DAY_ZERO.sub("", str(record.get(layout.clock)))
        if stamp and clock and ":" in clock and stamp.endswith("T00:00:00Z"):
            whole = utc_timestamp(f"{stamp[:10]} {clock}", order, zone) if len(clock) < 16 else None
            return whole or utc_timestamp(clock, order, zone) or stamp
        if stamp:
            return utc_timestamp(value, order, zone) if layout.zone else stamp
    return None


def _locate(records: list[Record], longitude: str, latitude: str) -> None:
    for record in records:
        pair = coordinates([look_up(record, longitude), look_up(record, latitude)])
        if all(isinstance(degrees, float) for degrees in pair):
            record["coordinates"] = pair


def _can_be_written(values: list[Any]) -> bool:
    """orjson reads a thousand levels of nesting, and writes a quarter of that."""
    try:
        orjson.dumps([[values]])
    except TypeError:
        return False
    return True
