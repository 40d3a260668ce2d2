"""Dates as sources and spreadsheets spell them, into ISO 8601 in UTC."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, Literal

from emojikit.runtime.errors import EmojikitError

DateOrder = Literal["dmy", "mdy", "ymd"]

_HAS_YEAR = re.compile(r"(?<![\d+-])\d{4}(?!\d)|-\d{4}\b|^\d{1,2}-[A-Za-z]{3}-\d\d\b")
_TWITTER = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (\d{4})")
_MONTHS = {
    name: f"{number:02}"
    for number, name in enumerate("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), 1)
}
_NUMERIC = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?|\d{9,13}(?:[.,]\d+)?")
_CJK_UNITS = str.maketrans("年月日号時时点分秒", "--  :::: ")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Abbreviations that name one offset. CST and IST name several, and make a date unreadable.
_ZONE_HOURS = {
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "JST": 9, "UTC": 0, "GMT": 0, "Z": 0,
}  # fmt: skip


def utc_timestamp(value: Any, order: DateOrder | None = None, zone: tzinfo = UTC) -> str | None:
    """2014-03-15T08:30:00Z, or None for no whole date. `zone` serves where none is named."""
    text = str(value).strip()
    try:
        # Nearly all dates are in this form already, or are its day alone.
        whole = f"{text}T00:00:00Z" if len(text) == 10 else text
        if len(whole) == 20 and whole[4::3] == "--T::Z":
            datetime.fromisoformat(whole)  # refuses February 30
            return whole
        moment = _parse(text, order)
        if moment.tzinfo is None and (zone is UTC or ":" not in text):
            return moment.isoformat("T", "seconds") + "Z"
        moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return moment.isoformat("T", "seconds")[:-6] + "Z"


def evident_order(values: Iterable[Any]) -> DateOrder | None:
    """Whether days or months come first, if some of these dates leave no doubt."""
    orders = {_only_order(match) for v in values if (match := _NUMERIC.match(str(v).strip()))}
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _only_order(match: re.Match[str]) -> DateOrder | None:
    first, second = int(match[1]), int(match[3])
    if first > 31:
        return "ymd"
    if first > 12 and (len(match[4]) == 4 or int(match[4]) > 31):
        return "dmy"
    return "mdy" if second > 12 else None


def _parse(text: str, order: DateOrder | None) -> datetime:
    if text[4:5] != "-" and _NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if number < 100_000:
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    if (match := _TWITTER.fullmatch(text)) and match[1] in _MONTHS:
        month, day, time, offset, year = match.groups()
        return datetime.fromisoformat(f"{year}-{_MONTHS[month]}-{day}T{time}{offset}")
    return _parse_any(unicodedata.normalize("NFKC", text[:80]), order)


def _parse_any(text: str, order: DateOrder | None) -> datetime:
    from dateutil import parser

    if match := _NUMERIC.match(text):
        order = _only_order(match) or order
        if order is None and (match[1].lstrip("0") != match[3].lstrip("0") or len(match[4]) == 2):
            raise EmojikitError(
                f"the date {text!r} can be read in more than one way",
                hint="Say which with --date-order dmy, mdy or ymd.",
            )
    elif not _HAS_YEAR.search(text):
        raise ValueError(text)
    day_first, year_first = bool(match) and order == "dmy", bool(match) and order == "ymd"
    text = text.translate(_CJK_UNITS).rstrip(": ")
    # dateutil fills in what is missing. With two fillings, a date that lacks a part shows.
    first, second = (
        parser.parse(text, default=fill, dayfirst=day_first, yearfirst=year_first, tzinfos=_offset)
        for fill in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:
        raise ValueError(text)
    return first


def _offset(name: str | None, seconds: int | None) -> int | None:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONE_HOURS:
        raise ValueError(name)
    return _ZONE_HOURS[name] * 3600
