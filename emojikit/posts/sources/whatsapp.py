"""WhatsApp's exported chats, from Android and iOS, in the phone's language and date format."""

import re
from collections.abc import Iterable, Iterator, Set
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import DateOrder
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, ChatLog, Folder, Found, SourceReader
from emojikit.posts.sources import whatsapp_phrases as phrases
from emojikit.runtime.errors import EmojikitError
from emojikit.text.markup import MENTION

_OWN_WORDS = "\u200e"  # iOS puts this mark before whatever WhatsApp itself says
_DIRECTION_MARKS = "\ufeff\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_WITHOUT_MARKS = dict.fromkeys(map(ord, _DIRECTION_MARKS))
_DAY = r"(?P<day>\d{1,4}[\u200e\u200f]?[-/.]\s?\d\d?[\u200e\u200f]?[-/.]\s?\d{1,4}\.?)"
_TIME = (
    r"(?P<before>[^\d\]\-:]{0,16}?)(?P<hour>\d\d?)(?:[:.]|\sh\s)(?P<minute>\d\d)"
    r"(?:(?:[:.]|\smin\s)(?P<second>\d\d))?(?P<after>[^\d\]\-–:]{0,18}?)"
)
# iOS has [stamp], Android has stamp -, and old iPhones have stamp: with seconds.
_STAMPS = [
    rf"[{_DIRECTION_MARKS}]*{layout}"
    for stamp in (rf"{_DAY}(?=\D){_TIME}", rf"{_TIME}\s{_DAY}")
    for layout in (rf"\[{stamp}\]\s?", rf"{stamp}\s[-–]\s", rf"{stamp}(?(second):\s|(?!))")
]
# A notice can quote a group's name that has a colon, but then its quotation mark is still open.
_WRITER = re.compile(r'((?:[^:\n"“„«]{1,80}+|["“„«][^:\n]*?["”“»]){1,3}):(?:\s|$)')
_MENTION = re.compile(r"@\u2068[^\u2069\n]*\u2069|(?<!\w)@\+?\d{7,16}\b")
_CHAT_FILE = re.compile(r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt")
_ATTACHMENT = re.compile(r"\d{8}-|[A-Z]{3}-\d{8}-WA")


class _Entry(NamedTuple):
    line: int
    stamp: re.Match[str]
    lines: list[str]


def bundle(folder: Folder) -> Bundle | None:
    """A chat that was exported with its media, among which may be other people's tables."""
    chats = [path for path in folder.files if _CHAT_FILE.fullmatch(path)]
    return Bundle(chats) if chats and any(map(_ATTACHMENT.match, folder.files)) else None


def is_chat(head: str) -> bool:
    lines = [line for line in head.splitlines() if line.strip()]
    for pattern in map(re.compile, _STAMPS):
        if any(map(pattern.match, lines[:3])):
            stamps = [stamp for stamp in map(pattern.match, lines) if stamp]
            writers = sum(bool(_WRITER.match(stamp.string, stamp.end())) for stamp in stamps)
            # A group's chat may open with a long run of notices.
            return writers * 4 > len(stamps) or bool(phrases.language_of(head))
    return False


def records(lines: Iterator[tuple[int, str]], origin: Origin) -> Iterator[tuple[int, Record]]:
    """Messages wait until some day after the 12th shows whether days or months come first."""
    order, waiting = origin.date_order, []
    for entry in _entries(lines):
        waiting.append(entry)
        if order := order or _evident_order(entry.stamp):
            yield from (_record(entry, order) for entry in waiting)
            waiting.clear()
    if waiting:
        order = _order_by_layout(waiting, origin)
        yield from (_record(entry, order) for entry in waiting)


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[_Entry]:
    """The first stamp fixes the layout, so that most pasted chats stay inside their message."""
    entry, pattern = None, None
    for number, line in lines:
        pattern = pattern or next((p for p in map(re.compile, _STAMPS) if p.match(line)), None)
        if stamp := pattern and pattern.match(line):
            if entry:
                yield entry
            entry = _Entry(number, stamp, [line[stamp.end() :]])
        elif entry:
            entry.lines.append(line)
    if entry:
        yield entry


def _evident_order(stamp: re.Match[str]) -> DateOrder | None:
    first, second, _ = map(int, re.findall(r"\d+", stamp["day"]))
    if first > 31 or (stamp["day"].endswith(".") and phrases.is_east_asian(stamp["before"])):
        return "ymd"
    return "dmy" if first > 12 else "mdy" if second > 12 else None


def _order_by_layout(entries: list[_Entry], origin: Origin) -> DateOrder:
    """For a short chat. Only American phones put the month first, and they write 3/5/24."""
    days = list(dict.fromkeys(entry.stamp["day"] for entry in entries))
    by_day, by_month = ([_day(day, order) for day in days] for order in ("dmy", "mdy"))
    if by_day == by_month or (by_day == sorted(by_day)) != (by_month == sorted(by_month)):
        return "dmy" if by_day == sorted(by_day) else "mdy"
    half_of_day = entries[0].stamp["after"].strip()
    is_american = all(re.fullmatch(r"[1-9]\d?/[1-9]\d?/\d\d", day) for day in days)
    language = phrases.language_of("\n".join(entry.lines[0] for entry in entries))
    if half_of_day in ("AM", "PM"):
        if is_american:
            return "mdy"
    elif half_of_day or language or not is_american:
        return "mdy" if is_american and language == "English" and not half_of_day else "dmy"
    raise EmojikitError(
        f"{origin.label}:{entries[0].line}: the date {days[0]!r} can be read in more than one way",
        hint="Say which with --date-order dmy or mdy.",
    )


@lru_cache(maxsize=64)
def _day(written: str, order: str) -> str:
    parts = dict(zip(order, map(int, re.findall(r"\d+", written)), strict=True))
    year = parts["y"] + (2500 if 50 < parts["y"] < 100 else 2000 if parts["y"] < 100 else 0)
    try:  # Thai phones count Buddhist years
        return date(year - 543 if year > 2500 else year, parts["m"], parts["d"]).isoformat()
    except ValueError:
        return ""


@lru_cache(maxsize=4096)
def _clock(before: str, hour: str, minute: str, after: str) -> str:
    return f"{phrases.hour_of_day(int(hour), before + after):02}:{int(minute):02}"


def _record(entry: _Entry, order: DateOrder) -> tuple[int, Record]:
    written, before, hour, minute, second, after = entry.stamp.group(
        "day", "before", "hour", "minute", "second", "after"
    )
    message, posted = "\n".join(entry.lines), written
    if day := _day(written, order):
        posted = f"{day}T{_clock(before, hour, minute, after)}:{int(second or 0):02}Z"
    return entry.line, {"whatsapp_message": message, "posted": posted, "is_ios": bool(second)}


def recognises(fields: Set[str]) -> bool:
    return "whatsapp_message" in fields


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if not (writer := _WRITER.match(record["whatsapp_message"])):
        yield Dropped("notice")
        return
    message = record["whatsapp_message"][writer.end() :].rstrip()
    text = phrases.without_placeholders(message)
    if "@" in text:
        text = _MENTION.sub(MENTION, text)
    shown = text.strip(f"{_DIRECTION_MARKS} \n")
    if reason := phrases.drop_reason(shown):
        yield Dropped(reason)
    elif record["is_ios"] and text.startswith(_OWN_WORDS) and not text.endswith(("?", "!")):
        yield Dropped("notice")
    else:
        yield {"text": shown, "author": _author(writer[1]), "created_at": record["posted"]}


@lru_cache(maxsize=4096)
def _author(name: str) -> str:
    """A ~ marks somebody who is not among the phone's contacts."""
    return " ".join(name.translate(_WITHOUT_MARKS).removeprefix("~").split())


SOURCE = SourceReader(
    "WhatsApp", recognises, read, bundle=bundle, chat_log=ChatLog(is_chat, records)
)
