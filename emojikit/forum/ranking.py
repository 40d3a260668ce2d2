"""Passages in the order in which they deserve an instructor's attention."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from emojikit.corpus.forum_tables import FEWEST_POSTS, NOWHERE, Passage
from emojikit.forum.tallies import LabelTally
from emojikit.statistics.proportions import chance_of, is_beyond_chance


class Ranked(NamedTuple):
    passage: Passage
    tally: LabelTally
    is_beyond_chance: bool


def rank_passages(
    tallies: Mapping[Passage, LabelTally], whole: LabelTally, min_students: int
) -> list[Ranked]:
    """Those above the forum's own share. By share, so that no passage wins on volume.

    Those beyond chance go first, or a few tiny passages would push them off the list.
    """
    tries, is_alone = sum(t.posts >= min_students for t in tallies.values()), len(tallies) == 1
    ranked = []
    for passage, tally in tallies.items():
        is_above = tally.share > whole.share or is_alone
        if passage != NOWHERE and tally.students >= min_students and is_above:
            chance = chance_of(tally.affected, tally.posts, whole.affected, whole.posts)
            ranked.append(Ranked(passage, tally, not is_alone and is_beyond_chance(chance, tries)))
    return sorted(
        ranked, key=lambda r: (not r.is_beyond_chance, -r.tally.share, -r.tally.students, r.passage)
    )


def clearest_excess(
    tallies: Mapping[Passage, LabelTally], whole: LabelTally, labels: Sequence[str]
) -> tuple[Passage, str] | None:
    """The passage and label whose share is least likely by chance, if it is beyond chance."""
    chances = {
        (passage, label): chance_of(count, tally.posts, whole.labels[label], whole.posts)
        for passage, tally in tallies.items()
        for label in labels
        if (count := tally.labels[label]) >= FEWEST_POSTS
    }
    if not chances or not is_beyond_chance(min(chances.values()), len(tallies) * len(labels)):
        return None
    return min(chances, key=chances.__getitem__)
