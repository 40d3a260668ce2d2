"""What became of an input's records, and how its columns were understood."""

from collections import Counter
from dataclasses import dataclass, field
from shlex import quote
from typing import Self

from emojikit.posts.blocks import Note
from emojikit.posts.record import Dropped
from emojikit.runtime.wording import counted, listed

# What a summary calls each field whose column it names.
ROLES = {"text": "text", "author": "author", "date": "created_at"}


@dataclass
class ReadCounts:
    """Of the posts `read`, those `dropped` never reach the step."""

    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    undated: int = 0  # kept, but with a date that could not be read
    unread_date: str = ""  # the first such date
    sources: Counter[str] = field(default_factory=Counter)  # the posts of each recognised source
    columns: dict[tuple[str, str], None] = field(default_factory=dict)  # (role, column), in order
    unused: dict[str, str] = field(default_factory=dict)  # a role → a column that looks like it
    has_table: bool = False
    notes: Counter[Note] = field(default_factory=Counter)
    cautions: dict[str, None] = field(default_factory=dict)
    # These three are kept only for a reader that is `for_forum`.
    people: set[str] = field(default_factory=set)  # every name that the export lists
    staff: set[str] = field(default_factory=set)
    withdrawn: list[Dropped] = field(default_factory=list)

    def __iadd__(self, other: Self) -> Self:
        self.read += other.read
        self.dropped += other.dropped
        self.undated += other.undated
        self.unread_date = self.unread_date or other.unread_date
        self.sources += other.sources
        self.columns |= other.columns
        self.unused = other.unused | self.unused
        self.has_table |= other.has_table
        self.notes += other.notes
        self.cautions |= other.cautions
        self.people |= other.people
        self.staff |= other.staff
        self.withdrawn += other.withdrawn
        return self

    def describe(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.most_common())
        return f"Read {counted(self.read, 'post')}" + (
            f", and dropped {reasons}." if reasons else "."
        )

    def sentences(self) -> list[str]:
        """The source, the columns taken, what was mended, and what may have been misread."""
        sentences = [*self._about_sources(), *self._about_columns()]
        sentences += [note.sentence.format(counted(n, note.noun)) for note, n in self.notes.items()]
        if self.undated:
            dates = counted(self.undated, "date")
            sentences.append(f"Could not read {dates}, such as “{self.unread_date}”.")
        return sentences

    def _about_sources(self) -> list[str]:
        if len(self.sources) == 1 and not self.columns:
            return [f"The input was read as an export from {listed(self.sources)}."]
        shares = [f"{name} ({counted(n, 'post')})" for name, n in self.sources.most_common()]
        return [f"The input has exports from {listed(shares)}."] if shares else []

    def _about_columns(self) -> list[str]:
        taken = {role: [c for r, c in self.columns if r == role][:3] for role in ROLES}
        sentences = []
        # A record that spells its fields as emojikit does leaves nothing to choose.
        if self.has_table or any(column != ROLES[role] for role, column in self.columns):
            parts = [
                f"the {role} from {listed((f'“{column}”' for column in columns), 'or')}"
                for role, columns in taken.items()
                if columns
            ]
            absent = listed((role for role in ("author", "date") if not taken[role]), "or")
            lacking = f", and found no {absent}" if absent else ""
            sentences += [f"Took {listed(parts)}{lacking}."] if parts else []
        for role, column in self.unused.items():
            if role == "text" or not taken[role]:
                value = column if role == "text" else f"{ROLES[role]}={column}"
                option = f"{'--text-field' if role == 'text' else '--field'} {quote(value)}"
                sentences.append(f"“{column}” was not used. If it is the {role}, add {option}.")
        return sentences
