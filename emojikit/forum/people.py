"""Lists of people that the user gives: the staff, and the class."""

import re
from pathlib import Path

from emojikit.posts.record import names_a_person
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath
from emojikit.text.scripts import CJK, fold_forms

_CELLS = re.compile(r"[,;\t，、<>]")
_NO_NAMES = frozenset("id role section teacher instructor professor staff ta tutor".split())
_UNSPACED = re.compile(f"[{CJK}]")


class Roster:
    """Finds a person by an id or a name, in any case, and with the surname first or last."""

    def __init__(self, path: StrPath | None) -> None:
        rows = _rows(path)
        pairs = [" ".join(row[i : i + 2]) for row in rows for i in range(len(row))]
        self._keys = {*map(_key, [*pairs, *(cell for row in rows for cell in row)])}
        self._answers: dict[str | None, bool] = {None: False}

    def lists(self, person: str | None) -> bool:
        if person not in self._answers:
            self._answers[person] = _key(person or "") in self._keys
        return self._answers[person]


def names_in(path: StrPath | None) -> list[str]:
    """The names and ids in a file with a person a line, which may be a CSV file."""
    rows = _rows(path)
    return [cell for row in rows for cell in row] + [" ".join(row) for row in rows if len(row) == 2]


def _rows(path: StrPath | None) -> list[list[str]]:
    try:
        lines = Path(path).read_text("utf-8-sig").splitlines() if path else []
    except UnicodeDecodeError:
        raise EmojikitError(
            f"{path} is not UTF-8 text", hint="Save it as text or CSV, in UTF-8, a person a line."
        ) from None
    rows = ([cell.strip("\"' ").removesuffix(".0") for cell in _CELLS.split(x)] for x in lines)
    return [[*filter(_may_be_a_person, row)] for row in rows]


def _may_be_a_person(cell: str) -> bool:
    """A table also has a header, and perhaps a column of roles."""
    return bool(cell) and not names_a_person(cell) and cell.lower() not in _NO_NAMES


def _key(person: str) -> str:
    words = fold_forms(person).casefold().replace(",", " ").removeprefix("@").split()
    return "".join(words) if _UNSPACED.search(person) else " ".join(sorted(words))
