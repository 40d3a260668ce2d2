"""How labels and topics change from week to week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Literal

from emojikit.corpus.forum_tables import FEWEST_POSTS
from emojikit.forum.evidence import Evidence
from emojikit.forum.posts import ForumPost
from emojikit.forum.tallies import LabelTally, tally_by
from emojikit.statistics.proportions import chance_of, is_beyond_chance

Direction = Literal["rising", "steady", "falling"]
_RECENT = timedelta(7)


@dataclass(frozen=True)
class Weeks:
    tallies: Mapping[date, LabelTally]  # by Monday
    busy: Mapping[date, LabelTally]  # those with enough posts to be drawn
    undated: int
    usual: float  # the first label's share in the busy weeks
    peak: date | None  # the week in which that label was commoner than chance explains


def weeks_of(evidence: Evidence, labels: Sequence[str]) -> Weeks:
    dated = [pair for pair in evidence.labelled if pair[0].created_at]
    tallies = dict(sorted(tally_by(week_of, dated, evidence.affect).items()))
    are_tags = evidence.source != "model" and len(labels) > 1 and dated
    tagged = sum(tally.labelled for tally in tallies.values()) / len(dated) if are_tags else 0
    # A week without a single tag, where many were due, says that nobody was asked to tag.
    busy = {
        week: tally
        for week, tally in tallies.items()
        if labels and tally.posts >= FEWEST_POSTS and (tally.labelled or tally.posts * tagged < 10)
    }
    counts = {week: (tally.labels[labels[0]], tally.posts) for week, tally in busy.items()}
    parts, wholes = sum(part for part, _ in counts.values()), sum(n for _, n in counts.values())
    chances = {week: chance_of(*counts[week], parts, wholes) for week in counts}
    peak = min(chances, key=chances.__getitem__, default=None)
    peak = peak if peak and is_beyond_chance(chances[peak], len(counts)) else None
    return Weeks(tallies, busy, len(evidence.labelled) - len(dated), parts / (wholes or 1), peak)


@dataclass(frozen=True)
class WeeklyTrend:
    direction: Direction
    recent: int  # posts in the forum's last seven days
    last_day: date
    weekly: Sequence[int]  # posts in each of the forum's weeks


class Calendar:
    """The days of a forum's posts. Its last day stands for today, so that a page never changes."""

    def __init__(self, posts: Iterable[ForumPost]) -> None:
        self._days = Counter(day_of(post.created_at) for post in posts if post.created_at)
        self.first, self.last = min(self._days, default=None), max(self._days, default=None)
        self._weeks = sorted({_monday(day) for day in self._days})

    def trend(self, posts: Iterable[ForumPost]) -> WeeklyTrend | None:
        """Whether the last seven days hold more or fewer of these posts than of all posts."""
        days = Counter(day_of(post.created_at) for post in posts if post.created_at)
        if not (days and self.first and self.last) or self.last - self.first < _RECENT:
            return None
        since, own, every = self.last - _RECENT, days.total(), self._days.total()
        recent, all_recent = (sum(d[x] for x in d if x > since) for d in (days, self._days))
        direction: Direction = "steady"
        if recent > 1 and is_beyond_chance(chance_of(recent, own, all_recent, every)):
            direction = "rising"
        elif max(days) <= since - _RECENT or is_beyond_chance(
            chance_of(own - recent, own, every - all_recent, every)
        ):
            direction = "falling"
        weekly = Counter(map(_monday, days.elements()))
        return WeeklyTrend(direction, recent, max(days), [weekly[week] for week in self._weeks])


def week_of(post: ForumPost) -> date:
    return _monday(day_of(post.created_at or ""))


def day_of(created_at: str) -> date:
    return date.fromisoformat(created_at[:10])


@cache
def _monday(day: date) -> date:
    return day - timedelta(day.weekday())
