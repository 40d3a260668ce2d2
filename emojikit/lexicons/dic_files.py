"""LIWC's `.dic` layout: numbered categories between two `%` lines, then a term a line."""

import re
from collections import Counter

from emojikit.lexicons.collecting import CONDITIONAL, EntryCollector, tidy

_ID = r"\d{1,9}"
_CATEGORY_LINE = re.compile(rf"({_ID}) (.+)")
_LABEL = re.compile(r"(?<=\S) ?\(.*\)$")
# LIWC 2007 writes "(02 134)125/464" and "<of>131/125" among a term's ids.
_CONDITION = re.compile(r"(?:\([^()]*\)|<[^<>]*>)\d+(?:/\d+)?")
_LAST_FIELD = re.compile(rf" (?:{_CONDITION.pattern}|{_ID})$")
_QUOTED = re.compile(r'"(.+)"')
_LAYOUT = "A .dic has a % line, `id<TAB>name` lines, a % line, then `term<TAB>id<TAB>id` lines."


def has_dic_header(text: str) -> bool:
    return len(_marker_positions(text.split("\n"))) >= 2


def read_dic(text: str, collector: EntryCollector) -> None:
    lines = text.split("\n")
    markers = _marker_positions(lines)
    if len(markers) < 2:
        line = markers[0] + 1 if markers else None
        raise collector.error("the categories are not between two % lines", _LAYOUT, line)
    numbered = list(enumerate(lines, 1))
    opening, closing = markers[:2]
    if preamble := _filled(numbered[:opening]):
        collector.warn("ignored the text before the first % line", preamble[0][0])
    names = _read_header(_filled(numbered[opening + 1 : closing]), collector)
    for number, content in _filled(numbered[closing + 1 :]):
        _read_term(content, number, names, collector)


def _marker_positions(lines: list[str]) -> list[int]:
    return [position for position, line in enumerate(lines) if tidy(line) == "%"]


def _filled(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    return [(number, line.strip()) for number, line in lines if tidy(line)]


def _read_header(lines: list[tuple[int, str]], collector: EntryCollector) -> dict[int, str]:
    names: dict[int, str] = {}
    for number, line in lines:
        parts = _CATEGORY_LINE.fullmatch(tidy(line))
        if not parts:
            raise collector.error(f"{tidy(line)!r} is not an id and a name", _LAYOUT, number)
        category_id, name = int(parts[1]), _unquoted(parts[2])
        if names.setdefault(category_id, name) != name:
            raise collector.error(
                f"id {category_id} is both {names[category_id]!r} and {name!r}",
                "Give each category an id of its own.",
                number,
            )
    # "posemo (Positive Emotions)" is posemo, unless only the label tells two categories apart.
    uses = Counter(_LABEL.sub("", name).casefold() for name in set(names.values()))
    for category_id, name in names.items():
        short = _LABEL.sub("", name)
        names[category_id] = collector.declare(short if uses[short.casefold()] == 1 else name)
    return names


def _read_term(line: str, number: int, names: dict[int, str], collector: EntryCollector) -> None:
    term, fields = _split_term(line)
    fields, conditions = _CONDITION.subn(" ", tidy(fields))
    categories = []
    for field in fields.split():
        if not re.fullmatch(_ID, field):
            raise collector.error(f"{field!r} is not a category id", _LAYOUT, number)
        if int(field) in names:
            categories.append(names[int(field)])
        else:
            collector.skip("id not in the header", field, number)
    if conditions:
        collector.skip(CONDITIONAL, tidy(line), number)
    if categories or not (conditions or fields):
        collector.add(_unquoted(term), categories, number)


def _split_term(line: str) -> tuple[str, str]:
    """Terms may hold spaces, so a tab ends one. Without a tab, ids come off the right."""
    term, tab, fields = line.partition("\t")
    term = tidy(term)
    # "catch 22<TAB>3" is a phrase, but no number after a wildcard belongs to the term.
    if not tab or "* " in term:
        while last := _LAST_FIELD.search(term):
            term, fields = term[: last.start()], f"{last[0]} {fields}"
    return term, fields


def _unquoted(text: str) -> str:
    """A spreadsheet that saves the file quotes what holds a comma."""
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text
