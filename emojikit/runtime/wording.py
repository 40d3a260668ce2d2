"""Numbers, lists and users' text, as a sentence needs them."""

import re
from collections.abc import Iterable
from datetime import date

# What XML forbids, what a terminal would obey, and what would turn the rest of a line round.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return "\n".join(_CONTROLS.sub(" ", line) for line in text.split("\n"))


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def shortened(text: str, length: int) -> str:
    """Cut at a space, if the text has one near the end."""
    if len(text) <= length:
        return text
    kept = text[: length - 1]
    return kept[: space if (space := kept.rfind(" ")) > 0.7 * length else None].rstrip(",.;:") + "…"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = [*items] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def decimal(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    if 0 < share < 0.005 or 0.995 <= share < 1:  # "0%" and "100%" would be untrue
        return "<1%" if share < 0.5 else ">99%"
    return f"{round(100 * share)}%".replace("-", "−")


def interval(low: float | None, high: float | None) -> str:
    """A clause to follow a number, or nothing where there is no interval."""
    return "" if low is None else f" (95% interval {decimal(low)} to {decimal(high)})"


def quoted(label: str) -> str:
    """A hashtag or an emoji stands out by itself; a label such as "true" does not."""
    return f"“{label}”" if label[:1].isalnum() else label


def day(when: date | str) -> str:
    when = date.fromisoformat(when[:10]) if isinstance(when, str) else when
    return f"{when.day} {when:%B %Y}"
