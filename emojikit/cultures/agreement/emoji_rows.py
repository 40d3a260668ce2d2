"""Each emoji in each pair of sides: its use, and how its profile over the categories agrees."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from emojikit.corpus.use import why_lacking
from emojikit.cultures.agreement.aligned_corpora import AlignedSide, Mask
from emojikit.cultures.agreement.design import FEWEST_CATEGORIES, Design, Pair
from emojikit.cultures.agreement.divergence import divergences
from emojikit.cultures.agreement.estimates import Agreement, Correlations, estimate, spread, whole
from emojikit.cultures.agreement.tables import (
    DivergenceColumns,
    ProfileColumns,
    ProfilesByKindRow,
    ProjectedEmojiRow,
)
from emojikit.cultures.tables import UseColumns
from emojikit.runtime.progress import track
from emojikit.statistics.resampling import Draws, resample
from emojikit.statistics.shares import log_odds_ratios
from emojikit.statistics.significance import q_values, rounded
from emojikit.text.emoji import emoji_info

_LISTED = 5
_NO_DIVERGENCE = DivergenceColumns(divergence=None, leans_a=None, leans_b=None)


class EmojiAgreements:
    """Figure 5: for each emoji, whether two sides order the categories alike."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._enough = {side: side.has(None, design.settings.min_count) for side in design.sides}
        self._comparable = {
            pair: self._enough[pair.a] & self._enough[pair.b] & design.enough_in_all
            for pair in design.pairs
        }
        self._columns: dict[tuple[Pair, int], ProfileColumns] = {}
        self._estimates: dict[int, tuple[Draws, Draws]] = {}  # without their resamples
        categories = design.scored_categories([None]), design.scored_categories(design.views())
        indices = np.flatnonzero(np.any([*self._comparable.values()], axis=0)).tolist()
        with track("Comparing emoji", len(indices), "emoji") as advance:
            for index in indices:
                found = self._correlate(index, *categories)
                self._estimates[index] = found.full[0].copy(), found.sampled[0].copy()
                for pair in (pair for pair in design.pairs if self._comparable[pair][index]):
                    self._columns[pair, index] = _profile_columns(found.between(*pair.names))
                advance(1)
        none = np.zeros(len(design.axes), bool)
        self._nothing = self._correlate(0, none, none)

    def rows(self, pair: Pair) -> list[ProjectedEmojiRow]:
        """Of each emoji that a side has enough of, with the most divergent first."""
        design, listed = self._design, self._enough[pair.a] | self._enough[pair.b]
        diverging, use = (
            divergences(design, pair, self._comparable[pair]),
            _use(design, pair, listed),
        )
        no_profile = _profile_columns(self._nothing.between(*pair.names))
        rows = []
        for index in np.flatnonzero(listed).tolist():
            emoji, status = design.emoji[index], "comparable"
            for letter, side in zip("ab", pair, strict=True):
                if not self._enough[side][index]:
                    lack = why_lacking(emoji, side.counts(None)[index], side.last_day())
                    status = f"{lack} {letter}"
            info, (words_a, words_b) = emoji_info(emoji), _own_words(pair, emoji)
            rows.append(
                ProjectedEmojiRow(
                    emoji=emoji,
                    **pair.columns(),
                    status=status,
                    **diverging.get(index, _NO_DIVERGENCE),
                    words_a=words_a,
                    words_b=words_b,
                    **self._columns.get((pair, index), no_profile),
                    **use[index],
                    name=info.name,
                    group=info.group,
                    version=info.version,
                )
            )
        return sorted(rows, key=_how_different)

    def by_unicode_group(self) -> Iterator[ProfilesByKindRow]:
        """The interval of a group's mean comes from resampling its emoji."""
        design, is_sampled = self._design, self._design.sampled()
        for group, mask in design.unicode_groups(design.frequent):
            members = np.flatnonzero(mask).tolist()
            full, sampled = map(np.array, zip(*(self._estimates[i] for i in members), strict=True))
            means = replace(
                self._nothing,
                full=self._mean_draws(full),
                sampled=self._mean_draws(sampled[is_sampled[members]]),
                items=len(members),
                sampled_items=int(is_sampled[members].sum()),
            )
            for pair in design.pairs:
                values = full[:, design.sides.index(pair.a), design.sides.index(pair.b)]
                order = [i for i in np.argsort(-values, kind="stable") if np.isfinite(values[i])]
                if not (ranked := [design.emoji[members[i]] for i in order]):
                    continue
                found = means.between(*pair.names)
                _, low, high = estimate(found.full)
                yield ProfilesByKindRow(
                    group=group,
                    **pair.columns(),
                    **found.over_emoji(),
                    **spread(values[order]),
                    mean_low=low,
                    mean_high=high,
                    n_emoji=len(ranked),
                    top=ranked[:_LISTED],
                    bottom=ranked[::-1][:_LISTED],
                )

    def _correlate(self, index: int, full: Mask, sampled: Mask) -> Correlations:
        scores = partial(AlignedSide.scores, emoji=index)
        return self._design.correlate(scores, full, sampled, fewest=FEWEST_CATEGORIES)

    def _mean_draws(self, matrices: Draws) -> Draws:
        settings, count = self._design.settings, len(matrices)
        if not count:
            return np.full((settings.resamples + 1, *matrices.shape[1:]), np.nan)
        weights = resample(count, settings.resamples, settings.seed)
        known = np.tensordot(weights, np.isfinite(matrices), 1)
        means = np.tensordot(weights, np.nan_to_num(matrices), 1) / np.where(known, known, np.nan)
        if count < settings.min_emoji:  # too few to resample
            means[1:] = np.nan
        return np.asarray(means)


def _profile_columns(found: Agreement) -> ProfileColumns:
    r, low, high = estimate(found.full)
    return ProfileColumns(
        **found.columns(),
        n_categories_sampled=found.sampled_items if found.is_sampled else None,
        spearman=r,
        spearman_low=low,
        spearman_high=high,
        n_categories=found.items,
    )


def _use(design: Design, pair: Pair, emoji: Mask) -> dict[int, UseColumns]:
    everything, pooling = np.ones(len(design.emoji), bool), design.settings.pooling
    by_post = all(corpus.post_folds is not None for corpus in pair.members)
    a, b = (side.folds(by_post, pooling) for side in pair)
    odds, low, high, p = (
        np.full((4, len(everything)), np.nan) if not (a and b) else log_odds_ratios(a, b)
    )
    counts = [side.counts(None) for side in pair]
    # An emoji that a side was too early for was not there to be chosen.
    is_new = [
        [
            why_lacking(each, count, side.last_day()) == "new since"
            for each, count in zip(design.emoji, own, strict=True)
        ]
        for side, own in zip(pair, counts, strict=True)
    ]
    q = q_values(np.where(emoji & ~np.any(is_new, axis=0), p, np.nan))
    shares = [side.shares(None, everything, pooling) for side in pair]
    posts = post_shares = np.full((2, len(everything)), np.nan)
    if by_post and a and b:
        posts = np.array([side.posts_with() for side in pair])
        post_shares = np.array([folds.hits.sum(axis=0) / folds.totals.sum() for folds in (a, b)])
    used_more = np.where(odds > 0, *pair.names).tolist()
    return {
        i: UseColumns(
            count_a=whole(counts[0][i]),
            count_b=whole(counts[1][i]),
            use_share_a=rounded(shares[0][i]),
            use_share_b=rounded(shares[1][i]),
            posts_a=whole(posts[0, i]),
            posts_b=whole(posts[1, i]),
            post_share_a=rounded(post_shares[0, i]),
            post_share_b=rounded(post_shares[1, i]),
            use_log_odds=rounded(odds[i]) if by_post else None,
            use_low=rounded(low[i]) if by_post else None,
            use_high=rounded(high[i]) if by_post else None,
            use_q=rounded(q[i]),
            used_more_by=used_more[i] if q[i] < design.settings.fdr else None,
        )
        for i in np.flatnonzero(emoji).tolist()
    }


def _own_words(pair: Pair, emoji: str) -> tuple[list[str] | None, list[str] | None]:
    """Within one language: the neighbours that the emoji has on one side and not on the other."""
    a, b = (side.near_words(emoji) for side in pair)
    if not (pair.same_language and a and b):
        return None, None
    return [w for w in a if w not in b][:_LISTED], [w for w in b if w not in a][:_LISTED]


def _how_different(row: ProjectedEmojiRow) -> tuple[bool, bool, float]:
    return row["status"] != "comparable", row["divergence"] is None, -(row["divergence"] or 0)
