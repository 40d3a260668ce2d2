"""Dates as sources and spreadsheets spell them, into ISO 8601 in UTC."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any, Literal
from zoneinfo import ZoneInfo

import orjson

from emojikit.runtime.errors import EmojikitError

DateOrder = Literal["dmy", "mdy", "ymd"]

_HAS_YEAR = re.compile(r"(?<![\d+-])\d{4}(?!\d)|-\d{4}\b|^\d{1,2}-[A-Za-z]{3}-\d\d\b")
_TWITTER = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (\d{4})")
_MONTHS = {
    name: f"{number:02}"
    for number, name in enumerate("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), 1)
}
_NUMERIC = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_CLOCK = re.compile(r",? +(\d\d?):(\d\d)(?::(\d\d))? ?(?:([AaPp])\.? ?[Mm]\.?)?|")
_NUMBER = re.compile(r"(?:\d{5}|\d{9,13}|1\d{15}|1\d{18})(?:[.,]\d+)?")
_CJK_UNITS = str.maketrans("年月日号時时点分秒년월일시분초", "--  :::: -- :: ")
_CJK_WEEKDAY = re.compile(r"(?:星期|周|週)[一二三四五六日天]|\(?.(?:曜日?|요일)\)?|\([^\W\d]\)")
_CJK_HALF_DAY = re.compile(r"(?:(上午|午前|凌晨|早上|오전)|下午|午後|晚上|오후) *([\d:]+)")
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+]?)(1[0-4]|0?\d):?([0-5]\d)?")
# dateutil reads GMT+1 as POSIX does, an hour behind. JavaScript and Java add the zone's name.
_BESIDE_AN_OFFSET = re.compile(r"(?:UTC|GMT) ?(?=[-+]\d)|(?<=\d) ?(?:\(\D{9,}|\[\D+]|Uhr)$")
_WHOLE_SECONDS_IN_UTC = orjson.OPT_OMIT_MICROSECONDS | orjson.OPT_NAIVE_UTC | orjson.OPT_UTC_Z
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Abbreviations that name one offset. CST and IST name several, and make a date unreadable.
_ZONE_HOURS = {
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "JST": 9, "UTC": 0, "GMT": 0, "Z": 0,
    "WET": 0, "WEST": 1, "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "KST": 9,
    "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "HST": -10,
}  # fmt: skip


def utc_timestamp(value: Any, order: DateOrder | None = None, zone: tzinfo = UTC) -> str | None:
    """2014-03-15T08:30:00Z, or None for no whole date. `zone` serves where none is named."""
    while isinstance(value, dict) and len(value) == 1:  # MongoDB's {"$date": ...}
        [value] = value.values()
    text = str(value).strip()
    try:
        # Nearly all dates are in this form already, or are its day alone.
        whole = f"{text}T00:00:00Z" if len(text) == 10 else text
        if len(whole) == 20 and whole[4::3] == "--T::Z":
            datetime.fromisoformat(whole)  # refuses February 30
            return whole
        moment = _parse(text, order)
        is_a_day = ":" not in text and moment.time() == time()
        if moment.tzinfo is None and (zone is UTC or is_a_day):
            return moment.isoformat("T", "seconds") + "Z"
        moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return moment.isoformat("T", "seconds")[:-6] + "Z"


def utc_timestamps(values: Sequence[Any]) -> Sequence[str] | None:
    """The quick way for a whole column, if it is all ISO 8601 or all Unix time."""
    try:
        if str(values[0])[4:8:3] != "--":
            moments = _from_unix(list(map(float, values)))
        else:
            moments = list(map(datetime.fromisoformat, values))
            joined = "".join(values)
            marks = "".join(joined[place::20] for place in (7, 10, 19))
            if marks == "".join(mark * len(values) for mark in "-TZ"):
                return values
            moments = [moment.astimezone(UTC) if moment.tzinfo else moment for moment in moments]
    except (TypeError, ValueError, OverflowError):
        return None
    # orjson spells dates several times faster than `isoformat` does.
    return orjson.loads(orjson.dumps(moments, option=_WHOLE_SECONDS_IN_UTC)) or None


def _from_unix(numbers: list[float]) -> list[datetime]:
    unit = 1000 if numbers[0] > 1e11 else 1
    if min(numbers) < 2e8 * unit or max(numbers) > 9e9 * unit:
        return []
    return [datetime.fromtimestamp(number / unit, UTC) for number in numbers]


def zone_named(name: Any) -> tzinfo:
    """+0200, EST or Europe/Madrid. What names no zone is UTC."""
    text = str(name).strip()
    if text in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text]))
    if offset := _OFFSET.fullmatch(text):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    try:
        return ZoneInfo(text) if "/" in text else UTC
    except (KeyError, ValueError, OSError):
        return UTC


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
        while number > 1e11:  # milliseconds, microseconds or nanoseconds
            number /= 1000
        return datetime.fromtimestamp(number, UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    if (match := _TWITTER.fullmatch(text)) and match[1] in _MONTHS:
        month, day, clock, offset, year = match.groups()
        return datetime.fromisoformat(f"{year}-{_MONTHS[month]}-{day}T{clock}{offset}")
    text = unicodedata.normalize("NFKC", text[:80]).replace("−", "-")
    return _parse_any(_BESIDE_AN_OFFSET.sub("", text), order)


@lru_cache(maxsize=4096)
def _parse_any(text: str, order: DateOrder | None) -> datetime:
    if match := _NUMERIC.match(text):
        order = _only_order(match) or order
        if order is None and (match[1].lstrip("0") != match[3].lstrip("0") or len(match[4]) == 2):
            raise EmojikitError(
                f"the date {text!r} can be read in more than one way",
                hint="Say which with --date-order dmy, mdy or ymd.",
            )
        if order != "ymd" and (clock := _CLOCK.fullmatch(text, match.end())):
            return _from_numbers(match, clock, day_first=order == "dmy")
    elif not _HAS_YEAR.search(text):
        raise ValueError(text)
    day_first, year_first = bool(match) and order == "dmy", bool(match) and order == "ymd"
    if not text.isascii():
        text = re.sub(r"(?<=[-:]) +", "", _CJK_WEEKDAY.sub(" ", text).translate(_CJK_UNITS))
        text = _CJK_HALF_DAY.sub(lambda m: f" {m[2].rstrip(':')} {'AM' if m[1] else 'PM'}", text)
    text = re.sub(r"(?i)\b([ap])\. m\.", r"\1m", text.rstrip(": "))
    from dateutil import parser

    # dateutil fills in what is missing. With two fillings, a date that lacks a part shows.
    first, second = (
        parser.parse(text, default=fill, dayfirst=day_first, yearfirst=year_first, tzinfos=_offset)
        for fill in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second or first.year < 1500:  # 1403 is a year of the Persian calendar
        raise ValueError(text)
    return first


def _from_numbers(date: re.Match[str], clock: re.Match[str], day_first: bool) -> datetime:
    """What spreadsheets and chats write, a hundred times faster than dateutil reads it."""
    month, day = (date[3], date[1]) if day_first else (date[1], date[3])
    year = int(date[4]) + (0 if len(date[4]) == 4 else 2000 if date[4] < "70" else 1900)
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4] in "Pp")
    return datetime(year, int(month), int(day), hour, minute, second)


def _offset(name: str | None, seconds: int | None) -> int | None:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONE_HOURS:
        raise ValueError(name)
    return _ZONE_HOURS[name] * 3600
