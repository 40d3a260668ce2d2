"""How much emoji are used: the share of posts that have each, between groups and over time.

Shares are plain shares of posts. In a test, a template counts as one post and the most prolific
authors are scaled down, so that a bot neither makes a finding nor hides the others.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.releases import is_newer_than
from emojikit.corpus.sampling import PostSample
from emojikit.statistics.shares import (
    ClusterCounts,
    Floats,
    effective_sizes,
    log_odds_ratios,
    share_interval,
    trends,
)
from emojikit.statistics.significance import q_values, rounded

FOLDS = 1024  # clusters are spread over these, and the jackknife leaves out a fold at a time
FEWEST_USES = 20
# An author counts for this share of a group at most, or for so many average authors if more.
_LARGEST_SHARE, _LARGEST_IN_AUTHORS = 0.02, 3
_FEWEST_POSTS = 20
_MOST_PERIODS = 40
_FEWEST_DAYS = 7  # a trend over fewer would be one of weekdays


class Share(TypedDict):
    posts: int
    post_share: float
    post_share_low: float | None
    post_share_high: float | None


class PeriodShare(Share):
    emoji: str
    period: str  # 2024, 2024-03, or a day, which for a week is its Monday


class UseDifference(TypedDict):
    log_odds: float | None  # that a post has the emoji, in a over b
    low: float | None
    high: float | None
    p: float | None
    q: float | None
    used_more_by: str | None


class Trend(TypedDict):
    emoji: str
    first_day: str
    last_day: str
    change: float | None  # in the share of posts from the first day to the last, on a straight line
    low: float | None
    high: float | None
    p: float | None
    q: float | None
    trend: str | None  # "rising" or "falling"


class Side:
    """The posts of one group of a sample, or of several together."""

    def __init__(self, name: str, sample: PostSample, groups: Sequence[str]) -> None:
        self.name, self.sample, self.groups = name, sample, groups
        self.rows = np.sort(np.concatenate([np.zeros(0, np.intp), *map(sample.rows_of, groups)]))
        self.totals = [sample.totals[group] for group in groups]
        self.posts = sum(total.posts for total in self.totals)

    @cached_property
    def posts_with(self) -> NDArray[np.int64]:
        """For each of `sample.emoji`."""
        return self._added(total.posts_with for total in self.totals)

    @cached_property
    def uses(self) -> NDArray[np.int64]:
        return self._added(total.uses for total in self.totals)

    @cached_property
    def days(self) -> NDArray[np.datetime64]:
        return np.asarray(self.sample.day[self.rows])

    @cached_property
    def span(self) -> tuple[str, str] | tuple[None, None]:
        """The first and the last day."""
        dated = self.days[~np.isnat(self.days)]
        return (str(dated.min()), str(dated.max())) if len(dated) else (None, None)

    def lacks_new(self, emoji: str) -> bool:
        uses = self.uses[self.sample.column_of[emoji]]
        return why_lacking(emoji, uses, self.span[1]) == "new since"

    def shares(self) -> dict[str, Share]:
        """Of every emoji of the sample, with 95% intervals."""
        rows = share_rows(self.posts_with, self.posts, self.sizes_for(self.sample.emoji))
        return dict(zip(self.sample.emoji, rows, strict=True))

    def sizes_for(self, emoji: Sequence[str]) -> Floats:
        """The effective sample size behind each one's share. A handful of posts has none."""
        if len(self.rows) < _FEWEST_POSTS or not emoji:
            return np.full(len(emoji), np.nan)
        counts = self.by_fold(self.sample.stands_for[self.rows], emoji)
        return effective_sizes(counts, len(self.rows))

    def shares_by_period(self, emoji: Sequence[str]) -> list[PeriodShare]:
        """By day, week, month or year: the shortest that makes few periods."""
        dated = ~np.isnat(self.days)
        if not (emoji and dated.any()):
            return []
        for unit in "DWMY":
            shift = 3 * (unit == "W")  # NumPy's weeks begin on Thursday
            starts = (self.days + shift).astype(f"datetime64[{unit}]")
            if np.ptp(starts[dated]).astype(int) < _MOST_PERIODS:
                break
        rows = []
        for start in np.unique(starts[dated]):
            counts = self.by_fold(self.sample.stands_for[self.rows] * (starts == start), emoji)
            sizes = effective_sizes(counts, (starts == start).sum())
            shares = share_rows(counts.hits.sum(axis=0), counts.totals.sum(), sizes)
            period = str(start.astype("datetime64[D]") - shift if shift else start)
            rows += [
                PeriodShare(emoji=one, period=period, **share)
                for one, share in zip(emoji, shares, strict=True)
            ]
        return rows

    def trends(self, fewest_uses: int = FEWEST_USES, fdr: float = 0.05) -> list[Trend]:
        """The clearest first. None at all where the posts are not spread over a week."""
        days = self.days
        dated = ~np.isnat(days)
        if (
            not (self.sample.emoji and dated.any())
            or np.ptp(days[dated]).astype(int) + 1 < _FEWEST_DAYS
        ):
            return []
        first, last = days[dated].min(), days[dated].max()
        weights, time = self.weights * dated, np.where(dated, (days - first) / (last - first), 0)
        counts = self.by_fold(weights)
        found = trends(counts, self.by_fold(weights * time), self.by_fold(weights * time**2).totals)
        tested = (self.uses >= fewest_uses) & counts.hits.any(axis=0) & np.isfinite(found.p)
        q = q_values(np.where(tested, found.p, np.nan))
        return [
            Trend(
                emoji=self.sample.emoji[index],
                first_day=str(first),
                last_day=str(last),
                change=rounded(found.value[index]),
                low=rounded(found.low[index]),
                high=rounded(found.high[index]),
                p=rounded(found.p[index]),
                q=rounded(q[index]),
                trend=_winner(q[index] < fdr, found.value[index], "rising", "falling"),
            )
            for index in sorted(np.flatnonzero(tested), key=lambda index: found.p[index])
        ]

    @cached_property
    def weights(self) -> Floats:
        """What each post counts for in a test."""
        sample = self.sample
        weights = (sample.stands_for / np.bincount(sample.template)[sample.template])[self.rows]
        _, cluster = np.unique(sample.cluster[self.rows], return_inverse=True)
        sizes = np.bincount(cluster, weights)
        largest = sizes.sum() * max(_LARGEST_SHARE, _LARGEST_IN_AUTHORS / max(len(sizes), 1))
        return np.asarray(weights * np.minimum(1, largest / sizes)[cluster])

    @cached_property
    def weighted_counts(self) -> ClusterCounts:
        return self.by_fold(self.weights)

    def by_fold(
        self, weights: NDArray[np.floating], emoji: Sequence[str] | None = None
    ) -> ClusterCounts:
        """Of these emoji, or else of all."""
        has = self._has if emoji is None else self._has[:, [*map(self.sample.column_of.get, emoji)]]
        places = self.sample.cluster[self.rows] % FOLDS, np.arange(len(self.rows))
        summing = sparse.csr_array((weights, places), (FOLDS, len(self.rows)))
        return ClusterCounts((summing @ has).toarray(), summing.sum(axis=1))

    @cached_property
    def _has(self) -> sparse.csr_array:
        return self.sample.has[self.rows]

    def _added(self, counters: Iterable[Mapping[str, int]]) -> NDArray[np.int64]:
        sums = np.zeros(len(self.sample.emoji), np.int64)
        for counter in filter(None, counters):
            sums[[self.sample.column_of[emoji] for emoji in counter]] += [*counter.values()]
        return sums


def why_lacking(emoji: str, uses: float, last_day: str | None) -> str:
    """Why some posts would have too little of an emoji. It may have come out too late for them."""
    if uses > 0:
        return "rare in"
    return "new since" if last_day and is_newer_than(emoji, last_day) else "absent from"


def compare_use(
    a: Side, b: Side, fewest_uses: int = FEWEST_USES, fdr: float = 0.05
) -> dict[str, UseDifference]:
    """For each emoji of the sample. One that is rare, or was not there to be chosen, has no p."""
    is_new = [a.lacks_new(emoji) or b.lacks_new(emoji) for emoji in a.sample.emoji]
    tested = (a.uses + b.uses >= fewest_uses) & ~np.array(is_new, bool)
    found = log_odds_ratios(a.weighted_counts, b.weighted_counts)
    p = np.where(tested, found.p, np.nan)
    q = q_values(p)
    return {
        emoji: UseDifference(
            log_odds=rounded(found.value[index]),
            low=rounded(found.low[index]),
            high=rounded(found.high[index]),
            p=rounded(p[index]),
            q=rounded(q[index]),
            used_more_by=_winner(q[index] < fdr, found.value[index], a.name, b.name),
        )
        for index, emoji in enumerate(a.sample.emoji)
    }


def share_rows(posts_with: NDArray[Any], posts: float, sizes: Floats) -> list[Share]:
    shares = np.minimum(posts_with / posts, 1)
    return [
        Share(
            posts=round(count),
            post_share=float(share),
            post_share_low=rounded(low),
            post_share_high=rounded(high),
        )
        for count, share, low, high in zip(
            posts_with, shares, *share_interval(shares, sizes), strict=True
        )
    ]


def _winner(is_clear: bool, value: float, if_positive: str, if_negative: str) -> str | None:
    return (if_positive if value > 0 else if_negative) if is_clear else None
