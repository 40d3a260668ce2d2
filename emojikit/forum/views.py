"""The counts and findings that rest on one kind of evidence. They hold no post."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from emojikit.corpus.forum_tables import (
    NOWHERE,
    Passage,
    TagCorrelation,
    TagPair,
    paragraph_correlations,
    tag_pairs,
)
from emojikit.forum.evidence import Evidence, Source
from emojikit.forum.ranking import Ranked, clearest_excess, rank_passages
from emojikit.forum.tallies import LabelTally, tally_by
from emojikit.forum.trends import Weeks, weeks_of
from emojikit.statistics.proportions import chance_of_correlation, is_beyond_chance

_MOST_DRAWN, _MOST_BUSIEST = 12, 25


@dataclass(frozen=True)
class View:
    source: Source
    whole: LabelTally
    labels: Sequence[str]  # those that are watched, then the commonest
    watched: Sequence[str]  # of those
    affect: str  # its first name, for when no post shows it
    by_passage: Mapping[Passage, LabelTally]
    ranking: Sequence[Ranked]
    busiest: Mapping[Passage, LabelTally]
    excess: tuple[Passage, str] | None  # the label that stands out most in one of the busiest
    weeks: Weeks
    pairs: Sequence[TagPair]
    correlations: Sequence[TagCorrelation]
    is_correlated: bool  # the first of those is beyond chance

    @classmethod
    def of(cls, evidence: Evidence, min_students: int) -> Self:
        whole = LabelTally.of(evidence.labelled, evidence.affect)
        labels = sorted(whole.labels, key=lambda label: (-whole.labels[label], label))
        watched = evidence.affect.among(labels)
        labels = [*dict.fromkeys([*watched, *labels])]
        tallies = tally_by(lambda post: post.passage, evidence.labelled, evidence.affect)
        placed = {passage: tally for passage, tally in tallies.items() if passage != NOWHERE}
        busiest = dict(sorted(placed.items(), key=lambda item: -item[1].posts)[:_MOST_BUSIEST])
        # With two labels, one is just the other's absence.
        correlations = _correlations(placed) if len(labels) > 2 else []
        return cls(
            source=evidence.source,
            whole=whole,
            labels=labels,
            watched=watched,
            affect=evidence.affect.names[0],
            by_passage=tallies,
            ranking=rank_passages(tallies, whole, min_students),
            busiest=busiest,
            excess=clearest_excess(busiest, whole, labels[:_MOST_DRAWN]),
            weeks=weeks_of(evidence, labels),
            pairs=tag_pairs(own for _, own in evidence.labelled) if len(labels) > 1 else [],
            correlations=correlations,
            is_correlated=any(
                is_beyond_chance(
                    chance_of_correlation(row["r"] or 0, row["n_paragraphs"]), len(correlations)
                )
                for row in correlations[:1]
            ),
        )

    @property
    def id(self) -> str:
        return "guessed" if self.source == "model" else "said"

    @property
    def leading_labels(self) -> Sequence[str]:
        """As many as a figure can show."""
        return self.labels[:_MOST_DRAWN]


def _correlations(tallies: Mapping[Passage, LabelTally]) -> list[TagCorrelation]:
    rows = paragraph_correlations(
        {passage: tally.labels for passage, tally in tallies.items()},
        {passage: tally.labelled for passage, tally in tallies.items()},
    )
    return [row for row in rows if row["r"] is not None]
