"""Counts by passage and by week, from one kind of evidence at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from emojikit.commands.stats import StatsOptions
from emojikit.reports.forum.affects import Affect
from emojikit.reports.forum.notes import Note

FEWEST_POSTS = StatsOptions.min_paragraph_posts  # for a week or a passage to say anything

Key = TypeVar("Key", bound=Hashable)
Labelled = tuple[Note, Sequence[str]]


@dataclass
class Tally:
    posts: int = 0
    labelled: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    affected: list[Note] = field(default_factory=list)

    @property
    def share(self) -> float:
        return len(self.affected) / self.posts if self.posts else 0.0

    @property
    def students(self) -> int:
        """Who show the affect. Each anonymous post counts as one."""
        return len({note.author or note for note in self.affected})

    def row_for(self, label: str) -> dict[str, float]:
        posts = self.labels[label]
        return {"posts": posts, "of_posts": self.posts, "share": posts / self.posts}


def said(notes: Iterable[Note]) -> list[Labelled]:
    return [(note, note.tags) for note in notes if not note.is_staff]


def guessed(notes: Iterable[Note]) -> list[Labelled]:
    return [
        (note, note.guesses) for note in notes if not note.is_staff and note.guesses is not None
    ]


def tally_by(
    key: Callable[[Note], Key], labelled: Iterable[Labelled], affect: Affect
) -> dict[Key, Tally]:
    tallies: defaultdict[Key, Tally] = defaultdict(Tally)
    for note, labels in labelled:
        tally = tallies[key(note)]
        tally.posts += 1
        tally.labelled += bool(labels)
        for label in labels:
            tally.labels[label] += 1
        if affect.shown_by(labels):
            tally.affected.append(note)
    return dict(tallies)
