"""Lists of people that the user gives: the staff, and the class."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from emojikit.posts.record import Post, names_a_person
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath
from emojikit.text.scripts import CJK, fold_forms

_CELLS = re.compile(r"[,;\t，、<>]")
_NO_NAMES = frozenset("id role section teacher instructor professor staff ta tutor".split())
_UNSPACED = re.compile(f"[{CJK}]")


def mark_staff(posts: Sequence[Post], known: Collection[str], path: StrPath | None) -> list[str]:
    """Give the staff's posts that role. `known` are the staff that the export lists apart.

    Returns a sentence for the user, if nobody in the file wrote a post.
    """
    listed = _listed_in(path, posts) if path else set()
    # Some exports show a role only on some of a person's posts.
    teachers = {(p.get("course"), p.get("author")) for p in posts if p.get("role") == "staff"}
    for post in posts:
        author = post.get("author")
        is_teacher = author and (author in known or (post.get("course"), author) in teachers)
        if is_teacher or (listed and not listed.isdisjoint(_names_of(post))):
            post["role"] = "staff"
    if path and posts and not listed:
        return ["Nobody in the list of staff wrote a post. It must have the export's names or ids."]
    return []


def _listed_in(path: StrPath, posts: Sequence[Post]) -> set[str]:
    """A writer is found by an id or a name, in any case, and with the surname first or last."""
    rows = _rows(path)
    pairs = [" ".join(row[i : i + 2]) for row in rows for i in range(len(row))]
    keys = {*map(_key, [*pairs, *(cell for row in rows for cell in row)])}
    return {name for name in {n for post in posts for n in _names_of(post)} if _key(name) in keys}


def _names_of(post: Post) -> list[str]:
    return [name for name in (post.get("author"), post.get("author_name")) if isinstance(name, str)]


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
