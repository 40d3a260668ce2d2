"""Counts of labelled posts, by passage or by week."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from emojikit.forum.affects import Affect
from emojikit.forum.posts import ForumPost

Key = TypeVar("Key", bound=Hashable)
Labelled = tuple[ForumPost, Sequence[str]]


@dataclass(frozen=True)
class LabelTally:
    posts: int
    labelled: int
    labels: Counter[str]
    affected: int  # posts that show the affect
    students: int  # who wrote those

    @classmethod
    def of(cls, labelled: Sequence[Labelled], affect: Affect) -> Self:
        having = [pair for pair in labelled if pair[1]]
        counts = Counter([label for _, labels in having for label in labels])
        writers = [post.writer for post, labels in having if affect.shown_by(labels)]
        return cls(len(labelled), len(having), counts, len(writers), len({*writers}))

    @property
    def share(self) -> float:
        return self.affected / self.posts if self.posts else 0.0


def tally_by(
    key: Callable[[ForumPost], Key], labelled: Iterable[Labelled], affect: Affect
) -> dict[Key, LabelTally]:
    groups = defaultdict(list)
    for pair in labelled:
        groups[key(pair[0])].append(pair)
    return {name: LabelTally.of(group, affect) for name, group in groups.items()}
