"""How much emoji are used: the share of posts that have each, between groups and over time.

Shares are plain shares of posts. In a test, a template counts as one post and the most prolific
authors are scaled down, so that a bot neither makes a finding nor hides the others.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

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
_FEWEST_DAYS = 7  # a trend over fewer would be one of weekdays


class Share(TypedDict):
    posts: int
    post_share: float
    post_share_low: float | None
    post_share_high: float | None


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
        self.rows = np.flatnonzero(sample.among(groups))
        totals = [sample.totals[group] for group in groups]
        self.posts = sum(total.posts for total in totals)
        # Both have a count for each of `sample.emoji`.
        self.posts_with = np.array([sum(t.posts_with[e] for t in totals) for e in sample.emoji])
        self.uses = np.array([sum(t.uses[e] for t in totals) for e in sample.emoji])

    def shares(self) -> dict[str, Share]:
        """Of every emoji of the sample, with 95% intervals."""
        counts = self.by_fold(self.sample.stands_for[self.rows])
        share = self.posts_with / self.posts
        low, high = share_interval(share, effective_sizes(counts, len(self.rows)))
        return {
            emoji: Share(
                posts=int(self.posts_with[index]),
                post_share=float(share[index]),
                post_share_low=rounded(low[index]),
                post_share_high=rounded(high[index]),
            )
            for index, emoji in enumerate(self.sample.emoji)
        }

    def trends(self, fewest_uses: int = FEWEST_USES, fdr: float = 0.05) -> list[Trend]:
        """The clearest first. None at all where the posts are not spread over a week."""
        days = self.sample.day[self.rows]
        dated = ~np.isnat(days)
        if not dated.any() or np.ptp(days[dated]).astype(int) + 1 < _FEWEST_DAYS:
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

    def by_fold(self, weights: NDArray[np.floating]) -> ClusterCounts:
        folds = self.sample.cluster[self.rows] % FOLDS
        summing = sparse.csr_array((weights, (folds, self.rows)), (FOLDS, len(self.sample.posts)))
        return ClusterCounts((summing @ self.sample.has).toarray(), summing.sum(axis=1))


def compare_use(
    a: Side, b: Side, tested: NDArray[np.bool_], fdr: float = 0.05
) -> dict[str, UseDifference]:
    """For each emoji of the sample. `tested` says which of them get a p and a q."""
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


def _winner(is_clear: bool, value: float, if_positive: str, if_negative: str) -> str | None:
    return (if_positive if value > 0 else if_negative) if is_clear else None
