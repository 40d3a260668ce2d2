"""A lexicon, whatever file it came from."""

from dataclasses import dataclass, field

WILDCARD = "*"
ENCODING = "utf-8-sig"  # of a lexicon's file, unless the user names another


@dataclass(frozen=True)
class Lexicon:
    """Categories and their entries, both in the file's order.

    `skipped` counts, by reason, what the file holds and word vectors cannot use.
    """

    name: str
    categories: dict[str, tuple[str, ...]]
    skipped: dict[str, int] = field(default_factory=dict)
    builtin: bool = False


def wildcard_stem(entry: str) -> str | None:
    """`drizzl` for `drizzl*`. None for a plain entry, and for an emoticon such as `:-*`."""
    if entry.endswith(WILDCARD) and any(map(str.isalnum, entry)):
        return entry.rstrip(WILDCARD)
    return None
