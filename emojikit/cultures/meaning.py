"""The test of meaning: given what a post says, do two groups choose an emoji differently?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.post_words import distinct_units, words_of
from emojikit.corpus.sampling import PostSample
from emojikit.corpus.use import Side
from emojikit.cultures.contexts import (
    Contexts,
    contexts_of,
    post_weights,
    unit_variance,
    without_direction,
)
from emojikit.cultures.covariates import balance, covariates_of, topic_overlap
from emojikit.cultures.tables import BalanceRow, MeaningColumns, PairColumns
from emojikit.embeddings.post_vectors import Vectors
from emojikit.runtime.workers import core_count
from emojikit.statistics.covariance_measure import (
    Distances,
    Observations,
    conditional_distances,
    plain_distance,
)
from emojikit.statistics.significance import q_values, rounded
from emojikit.text.language_codes import UNDETERMINED

FEWEST_POSTS = 10  # with the emoji on each side, where a template is one post
FEWEST_WRITERS = 5
_SHARED_LANGUAGES = 0.5  # of each side's posts, for the two to be of one language
_KEY_WORDS, _LEAST_Z = 6, 0.5
_EMOJI_AT_ONCE, _MOST_THREADS = 32, 3  # both bound the memory

UNTESTED = MeaningColumns(
    p=None, q=None, differs=None, effect=None, effect_low=None, effect_high=None, detectable=None
)


@dataclass(frozen=True)
class PairTest:
    by_emoji: dict[str, MeaningColumns] = field(default_factory=dict)
    balance: list[BalanceRow] = field(default_factory=list)
    topic_overlap: float | None = None
    between_emoji: float | None = None


@dataclass(frozen=True)
class PostsUnderTest:
    """One side's posts that have both emoji and words. The counts are for each emoji."""

    rows: NDArray[np.bool_]
    posts: NDArray[np.intp]
    writers: NDArray[np.intp]
    languages: dict[str, float]  # shares, the largest first

    @property
    def is_enough(self) -> NDArray[np.bool_]:
        return (self.posts >= FEWEST_POSTS) & (self.writers >= FEWEST_WRITERS)

    def shares_language_with(self, other: "PostsUnderTest") -> bool:
        shared = sum(min(own, other.languages.get(lang, 0)) for lang, own in self.languages.items())
        return shared >= _SHARED_LANGUAGES or not (self.languages and other.languages)


class MeaningTests:
    """Only posts with emoji take part, so it cannot matter how many posts have none."""

    def __init__(
        self, sides: Sequence[Side], adjust_for: Sequence[str], workers: int | None = None
    ) -> None:
        everything = sides[0].sample
        has_emoji = np.array([bool(post.emoji) for post in everything.posts])
        is_compared = everything.among(group for side in sides for group in side.groups)
        posts = everything.where(has_emoji & is_compared).renumbered()
        words = words_of(posts, workers)
        self.sample, self.words = posts.where(words.has_words), words.where(words.has_words)
        self.evidence = {side: self._evidence(side) for side in sides}
        self.encoded: Vectors | None = None  # an encoder's vector for each post of `sample`
        self._threads = min(core_count(workers), _MOST_THREADS)
        self._covariates = list(covariates_of(self.sample, self.words, adjust_for))
        self._latest_contexts: tuple[NDArray[np.bool_], Contexts] | None = None

    def same_language(self, a: Side, b: Side) -> bool:
        return self.evidence[a].shares_language_with(self.evidence[b])

    def testable(self, a: Side, b: Side) -> NDArray[np.intp]:
        return np.flatnonzero(self.evidence[a].is_enough & self.evidence[b].is_enough)

    def test(self, a: Side, b: Side, pair: PairColumns, fdr: float) -> PairTest:
        tested = self.testable(a, b)
        if not len(tested) or (self.encoded is None and not self.same_language(a, b)):
            return PairTest()
        rows = self.evidence[a].rows | self.evidence[b].rows
        sample, is_second = self.sample.where(rows), self.evidence[b].rows[rows]
        contexts, weights = self._contexts(a, b), post_weights(sample)
        covariates = [replace(one, values=one.values[rows]) for one in self._covariates]
        none = np.empty((len(weights), 0), np.float32)
        posts = Observations(
            contexts.vectors,
            contexts.topics,
            np.hstack([none, *(one.columns() for one in covariates)]),
            self.sample.has[:, tested][rows],
            is_second,
            sample.cluster,
            weights,
        )
        distances, propensity = conditional_distances(posts, self._threads)
        return PairTest(
            dict(
                zip(np.array(sample.emoji)[tested].tolist(), _columns(distances, fdr), strict=True)
            ),
            balance(pair, covariates, contexts.topics, is_second, weights, propensity),
            topic_overlap(propensity, weights),
            _between_emoji(posts),
        )

    def key_words(self, a: Side, b: Side, emoji: NDArray[np.intp]) -> list[list[list[str]]]:
        """For each side and emoji: the words that it has more than the side's other emoji do.

        Within one language they must also be commoner than in the other side's posts with it.
        """
        weights = [post_weights(self.sample) * self.evidence[side].rows for side in (a, b)]
        has, shown = self.sample.has[:, emoji], self.words.shown
        with_emoji = [sparse.csr_array(has.T * own) @ shown for own in weights]
        with_any, compared = [own @ shown for own in weights], self.same_language(a, b)
        found: list[list[list[str]]] = [[], []]
        for first in range(0, len(emoji), _EMOJI_AT_ONCE):
            counts = [table[first : first + _EMOJI_AT_ONCE].toarray() for table in with_emoji]
            for side, own in enumerate(counts):
                references = [np.maximum(with_any[side] - own, 0), *[counts[1 - side]] * compared]
                found[side] += self.words.most_typical(own, references, _KEY_WORDS, _LEAST_Z)
        return found

    def _contexts(self, a: Side, b: Side) -> Contexts:
        """Of the pair's posts. Within a language they are learnt once, from all who write it."""
        rows = self.evidence[a].rows | self.evidence[b].rows
        if self.encoded is not None and not self.same_language(a, b):
            neutral = without_direction(self.encoded[rows], self.evidence[b].rows[rows])
            return contexts_of(self.sample.where(rows), None, neutral)
        kin = [s for s in self.evidence if self.same_language(s, a) and self.same_language(s, b)]
        learnt = np.any([rows, *(self.evidence[side].rows for side in kin)], axis=0)
        if self._latest_contexts is None or (self._latest_contexts[0] != learnt).any():
            encoded = None if self.encoded is None else self.encoded[learnt]
            contexts = contexts_of(
                self.sample.where(learnt), self.words.where(learnt), encoded, self._threads
            )
            self._latest_contexts = learnt, contexts
        contexts, own = self._latest_contexts[1], rows[learnt]
        return contexts if own.all() else Contexts(contexts.vectors[own], contexts.topics[own])

    def _evidence(self, side: Side) -> PostsUnderTest:
        sample = self.sample
        rows = sample.among(side.groups)
        posts, writers = (
            distinct_units(sample.has, units, np.flatnonzero(rows))
            for units in (sample.template, sample.cluster)
        )
        known = rows & (self.words.languages != UNDETERMINED)
        names, which = np.unique(self.words.languages[known], return_inverse=True)
        sizes = np.bincount(which, post_weights(sample)[known])  # or a bot would set the language
        shares = {str(names[i]): float(sizes[i] / sizes.sum()) for i in np.argsort(-sizes)}
        return PostsUnderTest(rows, posts, writers, shares)


def compare_two_emoji(sample: PostSample, vectors: Vectors, a: str, b: str) -> MeaningColumns:
    """Whether the posts that have only the one emoji say other things than those with the other."""
    has = sample.has[:, [sample.emoji.index(a), sample.emoji.index(b)]]
    rows = np.flatnonzero(has.sum(axis=1) == 1)
    posts, writers = (distinct_units(has, unit, rows) for unit in (sample.template, sample.cluster))
    if posts.min() < FEWEST_POSTS or writers.min() < FEWEST_WRITERS:
        return UNTESTED
    is_second, weights = has[rows].indices == 1, post_weights(sample)[rows]
    found = plain_distance(unit_variance(vectors[rows]), is_second, sample.cluster[rows], weights)
    return _columns(found, 0.05)[0]


def _columns(distances: Distances, fdr: float) -> list[MeaningColumns]:
    q = q_values(distances.p)
    level = fdr * max((q < fdr).sum(), 1) / len(q)  # the p that Benjamini and Hochberg asked for
    effect, (low, high) = distances.estimate(), distances.interval()
    detectable = distances.detectable(level)
    return [
        MeaningColumns(
            p=rounded(distances.p[index]),
            q=rounded(q[index]),
            differs=bool(q[index] < fdr),
            effect=rounded(effect[index]),
            effect_low=rounded(low[index]),
            effect_high=rounded(high[index]),
            detectable=rounded(detectable[index]),
        )
        for index in range(len(q))
    ]


def _between_emoji(posts: Observations) -> float | None:
    """The median distance between the mean posts of two emoji, less what noise adds to it."""
    from scipy.spatial.distance import pdist  # slow to load, and `profile` does without

    if posts.has.shape[1] < 2:
        return None
    shares = posts.has * posts.weights[:, None] / (posts.weights @ posts.has)
    means, noise = shares.T @ posts.vectors, shares.power(2).sum(axis=0)
    first, second = np.triu_indices(len(means), 1)
    squares = pdist(means, "sqeuclidean") - noise[first] - noise[second]
    return rounded(np.sqrt(typical)) if (typical := np.median(squares)) > 0 else None
