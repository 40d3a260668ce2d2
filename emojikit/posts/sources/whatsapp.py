"""WhatsApp's exported chats, from Android and iOS, in the phone's language and date format."""

import re
from collections.abc import Iterator, Set
from datetime import date
from functools import lru_cache
from itertools import chain, pairwise

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import DateOrder
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, ChatLog, Folder, Found, SourceReader
from emojikit.posts.sources import whatsapp_phrases as phrases
from emojikit.runtime.errors import EmojikitError
from emojikit.text.markup import MENTION

_OWN_WORDS = "\u200e"  # iOS puts this mark before whatever WhatsApp itself says
_DIRECTION_MARKS = "\ufeff\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_BLANK = f"{_DIRECTION_MARKS} \n"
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
_MENTION = re.compile(r"@(?:\u2068[^\u2069\n]*\u2069|(?<!\w@)\+?\d{7,16}\b)")
_CHAT_FILE = re.compile(r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt")
_ATTACHMENT = re.compile(r"\d{8}-|[A-Z]{3}-\d{8}-WA")
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
_DAYS_COMPARED = 20

_Entry = tuple[int, re.Match[str], str]  # a message's line, its stamp, and what follows that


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
    """The first messages wait until their dates show the order of day, month and year."""
    entries, waiting, days = _entries(lines), [], dict[str, None]()
    for entry in entries:
        waiting.append(entry)
        days[entry[1]["day"]] = None
        if len(days) == _DAYS_COMPARED:
            break
    order = origin.date_order or _date_order([*days], waiting, origin)
    for number, stamp, message in chain(waiting, entries):
        posted, second = stamp.group("day", "second")
        if day := _day(posted, order):
            clock = _clock(*stamp.group("before", "hour", "minute", "after"))
            posted = f"{day}T{clock}:{int(second):02}Z" if second else f"{day}T{clock}:00Z"
        yield number, {"whatsapp_message": message, "posted": posted, "is_ios": bool(second)}


def _entries(lines: Iterator[tuple[int, str]]) -> Iterator[_Entry]:
    """The first stamp fixes the layout, so that most pasted chats stay inside their message."""
    stamps = ((n, stamp) for n, line in lines for p in _STAMPS if (stamp := re.match(p, line)))
    start, stamp = next(stamps)  # `is_chat` has seen one
    match, message = stamp.re.match, stamp.string[stamp.end() :]
    for number, line in lines:
        if following := match(line):
            yield start, stamp, message
            start, stamp, message = number, following, line[following.end() :]
        else:
            message += f"\n{line}"
    yield start, stamp, message


def _date_order(days: list[str], entries: list[_Entry], origin: Origin) -> DateOrder:
    """Only American phones put the month first, and they write 3/5/24."""
    line, stamp, _ = entries[0]
    read = {order: [_day(day, order) for day in days] for order in _ORDERS}
    fewest = min(dates.count("") for dates in read.values())
    possible = [order for order in _ORDERS if read[order].count("") == fewest]
    # 24/03/25 may be of 2024 or of 2025. The wrong one makes years of the days between messages.
    is_korean = days[0].endswith(".") and phrases.is_east_asian(stamp["before"])
    if "ymd" in possible and (is_korean or min(possible, key=lambda o: _span(read[o])) == "ymd"):
        return "ymd"
    by_day, by_month = read["dmy"], read["mdy"]
    if by_day == by_month or not {"dmy", "mdy"} <= set(possible):
        return possible[0]
    if (by_day == sorted(by_day)) != (by_month == sorted(by_month)):
        return "dmy" if by_day == sorted(by_day) else "mdy"
    half_of_day = stamp["after"].strip()
    is_american = all(re.fullmatch(r"[1-9]\d?/[1-9]\d?/\d\d", day) for day in days)
    language = phrases.language_of("\n".join(message for _, _, message in entries))
    if half_of_day in ("AM", "PM"):
        if is_american:
            return "mdy"
    elif half_of_day or language or not is_american:
        return "mdy" if is_american and language == "English" and not half_of_day else "dmy"
    raise EmojikitError(
        f"{origin.label}:{line}: the date {days[0]!r} can be read in more than one way",
        hint="Say which with --date-order dmy or mdy.",
    )


def _span(days: list[str]) -> int:
    numbers = [date.fromisoformat(day).toordinal() for day in days if day]
    return sum(abs(later - earlier) for earlier, later in pairwise(numbers))


@lru_cache(maxsize=64)
def _day(written: str, order: str) -> str:
    """Thai phones count Buddhist years. The Persian calendar's 1403 gives no date."""
    parts = dict(zip(order, map(int, re.findall(r"\d+", written)), strict=True))
    year = parts["y"] + (2500 if 50 < parts["y"] < 100 else 2000 if parts["y"] < 100 else 0)
    try:
        day = date(year - 543 if year > 2500 else year, parts["m"], parts["d"])
    except ValueError:
        return ""
    return day.isoformat() if day.year >= 2000 else ""


@lru_cache(maxsize=4096)
def _clock(before: str, hour: str, minute: str, after: str) -> str:
    return f"{phrases.hour_of_day(int(hour), before + after):02}:{int(minute):02}"


def recognises(fields: Set[str]) -> bool:
    return "whatsapp_message" in fields


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if not (writer := _WRITER.match(record["whatsapp_message"])):
        yield Dropped("notice")
        return
    message = record["whatsapp_message"][writer.end() :].rstrip()
    text = _MENTION.sub(MENTION, phrases.without_placeholders(message))
    shown = text.strip(_BLANK)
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
