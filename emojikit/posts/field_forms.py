"""The one form of each known field. Each function gives "" for a value that says nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import orjson

from emojikit.posts.record import DELETED, as_string, is_rounded, is_set
from emojikit.text.repairs.mojibake import without_mojibake

# How R, pandas, Excel and databases write a gap.
MISSING = frozenset({"", *r"NA N/A #N/A nan NaN NaT None null NULL <NA> \N".split()})
_NOBODY = MISSING | {*DELETED, "anonymous", "Anonymous", "ANONYMOUS"}
_STAFF = {"staff", "instructor", "teacher", "ta", "teaching assistant", "tutor", "professor"}
_LONGEST_NAME = 120
_ID_IN_A_PROFILE = re.compile(r"""\{.*?['"](?:id_str|id|username)['"]: ?['"]?([^'",}]+)""")
_ROUND_NUMBER = re.compile(r"\d(?:\.\d+)?e\+0\d")  # R writes 100000 as 1e+05, and loses nothing
_COUNTED_REACTION = re.compile(r"([^\s,|()]+) ?\((\d+)\)")
_DEGREES = re.compile(
    r"(?:(?P<before>[-−(])|\+)? ?(?P<size>\d*[.,]?\d+(?:[eE][-+]?\d\d?)?)°? ?"
    r"(?:(?P<after>[-SW])|[NE)])?"
)


def are_plain_names(values: Sequence[Any]) -> bool:
    """Whether these ids, authors or threads are in their form already, as nearly all are."""
    try:
        joined = "\0".join(values) + "\0"
    except TypeError:
        return False
    is_odd = not joined.isascii() or "+" in joined or "{" in joined or ".0\0" in joined
    return not is_odd and _NOBODY.isdisjoint(values) and list(map(str.strip, values)) == values


def identifier(value: Any) -> str:
    """pandas saves 12 as 12.0 in a column that has gaps, as a column of parents does."""
    if type(value) is int:
        return str(value)
    name = as_string(value)
    if name.endswith(".0") and name[:-2].isdecimal():
        return name[:-2]
    if name[-4:-1] == "e+0" and _ROUND_NUMBER.fullmatch(name):
        return str(round(float(name)))
    return "" if name in MISSING else name


def reference(value: Any) -> str:
    """An author, a thread or a parent; nothing if many different ones would be taken for one."""
    if type(value) is int:
        return str(value)
    name = identifier(value)
    if name[:1] == "{" and (profile := _ID_IN_A_PROFILE.match(name)):
        name = profile[1]
    return "" if name in _NOBODY or ("+" in name and is_rounded(name)) else without_mojibake(name)


def _words(value: Any) -> str:
    words = as_string(value)
    return "" if words in MISSING else without_mojibake(words)


def _place(value: Any) -> str | None:
    """Some exports call a post's text its document, and `document` may be shown to anyone."""
    name = _words(value)
    is_text = len(name) > _LONGEST_NAME or "\n" in name or re.search(r"<\w[^<>]*>", name)
    return None if is_text or isinstance(value, list) else name


def _flag(value: Any) -> bool | str:
    return "" if value == "" else is_set(value)


def _country(value: Any) -> str:
    country = as_string(value)
    if country in MISSING and country != "NA":  # only its table shows whether NA is Namibia
        return ""
    return country.upper().replace("UK", "GB") if len(country) == 2 else country


def _role(value: Any) -> str:
    role = _words(value).lower()
    return "staff" if role in _STAFF else "student" if role == "learner" else role


def _reactions(value: Any) -> dict[str, int] | str | None:
    """From {"👍": 2}, ["👍", "👍"], [{"emoji": "👍", "count": 2}] or "👍 (2)"."""
    if type(value) is dict and value and all(type(n) is int and n > 0 for n in value.values()):
        return dict(zip(map(without_mojibake, value), value.values(), strict=True))
    if isinstance(value, str):
        if value.strip() in MISSING:
            return ""
        try:
            value = orjson.loads(value.replace("'", '"'))
        except ValueError:
            value = dict(_COUNTED_REACTION.findall(value)) or None
    counts: Counter[str] = Counter()
    try:
        for name, count in value.items() if isinstance(value, dict) else map(_reaction, value):
            counts[without_mojibake(name)] += int(float(count or 0))
    except (TypeError, ValueError, AttributeError, OverflowError):
        return None
    return dict(+counts) or ""


def _reaction(item: Any) -> tuple[Any, Any]:
    if not isinstance(item, dict):
        return item, 1
    name = item.get("emoji") or item.get("reaction") or item.get("name")
    return name.get("name") if isinstance(name, dict) else name, item.get("count", 1)


def coordinates(value: Any) -> Any:
    """[longitude, latitude], from that or from GeoJSON. Anything else stays as it came."""
    pair = value.get("coordinates") if isinstance(value, dict) else value
    if isinstance(pair, str) and (pair.startswith("[") or " | " in pair):
        pair = re.split(r"[,|]", pair.strip("[]"))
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


# None says that the value is something else under that name. Dates take more: see `dates`.
FORMS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("id", "anchor"), identifier),
    **dict.fromkeys(("author", "author_name", "thread", "parent"), reference),
    **dict.fromkeys(("title", "channel", "course", "lang"), _words),
    **dict.fromkeys(("staff_only", "resolved", "verbatim"), _flag),
    "document": _place,
    "country": _country,
    "role": _role,
    "reactions": _reactions,
    "coordinates": coordinates,
}
