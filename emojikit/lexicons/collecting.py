"""What every format's reader shares: which entries are usable, and the account of the rest."""

import logging
import re
import unicodedata
from collections import Counter
from pathlib import Path

from emojikit.lexicons.lexicon import WILDCARD, Lexicon, wildcard_stem
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

CONDITIONAL = "conditional"
NO_CATEGORY = "no category"

# "(did not) shine" and "shine (on)" depend on a neighbour; "(:" is only a smile.
_CONDITIONAL_TERM = re.compile(r"^\(\w[^()]*\) ?\w|[\w*] \(\w[^()]*\)$")
_REGULAR_EXPRESSION = re.compile(r"/.*\w.*/[a-z]*")
# Text pasted from the web carries these, and no token does.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def tidy(text: str) -> str:
    """The text with single plain spaces, and none at its ends."""
    return " ".join(_INVISIBLE.sub("", text).split())


class EntryCollector:
    """Gathers one file's entries. Repeats are united, as are a name's case and width variants."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._spellings: dict[str, str] = {}
        self._categories: dict[str, dict[str, None]] = {}
        self._skipped: Counter[str] = Counter()
        self._first_skipped: dict[str, str] = {}

    def declare(self, category: str) -> str:
        """Give a category its place in the order, even if no entry follows."""
        spelling = unicodedata.normalize("NFKC", category).rstrip(".") or category
        name = self._spellings.setdefault(spelling.casefold(), spelling)
        self._categories.setdefault(name, {})
        return name

    def add(self, entry: str, categories: list[str], line: int | None = None) -> None:
        entry = tidy(entry).replace("＊", WILDCARD)
        names = [self.declare(category) for category in categories]
        if reason := _why_unusable(entry) if names else NO_CATEGORY:
            self.skip(reason, entry, line)
            return
        for name in names:
            self._categories[name][entry] = None

    def skip(self, reason: str, example: str, line: int | None = None) -> None:
        self._skipped[reason] += 1
        self._first_skipped.setdefault(reason, f"{self._place(line)}: skipped {example!r}")

    def warn(self, message: str, line: int | None = None) -> None:
        logger.warning("%s: %s", self._place(line), message)

    def error(self, cause: str, hint: str, line: int | None = None) -> EmojikitError:
        return EmojikitError(f"{self._place(line)}: {cause}", hint=hint)

    def finish(self) -> Lexicon:
        for reason, count in self._skipped.items():
            others = f" and {count - 1} more" if count > 1 else ""
            logger.warning("%s%s (%s)", self._first_skipped[reason], others, reason)
        if not any(self._categories.values()):
            raise self.error(
                "no usable entry", "A lexicon is a .dic, .dicx, table or YAML file of words."
            )
        categories = {name: tuple(entries) for name, entries in self._categories.items()}
        return Lexicon(self._path.name, categories, dict(self._skipped))

    def _place(self, line: int | None) -> str:
        return f"{self._path}:{line}" if line else str(self._path)


def _why_unusable(entry: str) -> str | None:
    if _CONDITIONAL_TERM.search(entry):
        return CONDITIONAL
    if _REGULAR_EXPRESSION.fullmatch(entry):
        return "regular expression"
    if not entry.strip(WILDCARD):
        return "no word"
    stem = wildcard_stem(entry) or entry
    if (WILDCARD in stem or stem.endswith(" ")) and any(map(str.isalnum, stem)):
        return "wildcard not at the end of a word"
    return None
