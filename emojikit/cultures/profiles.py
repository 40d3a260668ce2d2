"""One emoji, closely: all that `profile` says of it, overall and in each group."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.post_words import PostWords
from emojikit.corpus.sampling import PostSample
from emojikit.corpus.use import PeriodShare, Share, Side, Trend
from emojikit.cultures import habits
from emojikit.cultures.leanings import Leaning, emotion_words, leanings
from emojikit.cultures.meaning import compare_two_emoji
from emojikit.cultures.senses import Senses, Substitutes, find_senses
from emojikit.cultures.tables import MeaningColumns
from emojikit.embeddings.post_vectors import Vectors, encoder_vectors, lsa_vectors
from emojikit.lexicons.lexicon import Lexicon
from emojikit.text.emoji import emoji_info

Rows = NDArray[np.intp]
MOST_POSTS = 100_000
_MOST_ENCODED = 10_000  # with the emoji, and as many with others
_FEWEST_FOR_WORDS = 10


class GroupSense(TypedDict):
    sense: int  # counted from 1
    posts: int
    share: float
    words: list[str]


class ConcordanceLine(TypedDict):
    before: str
    after: str


class Sense(GroupSense):
    stability: float | None
    like: list[str]  # other emoji that are used in the same way
    concordance: list[ConcordanceLine]


class EmojiUsage(Share):
    uses: int
    writers: int
    position: habits.Position | None
    repetition: habits.Repetition | None
    company: list[habits.Companion]
    leanings: list[Leaning]
    trend: Trend | None
    over_time: list[PeriodShare]


class GroupProfile(EmojiUsage):
    group: str
    senses: list[GroupSense]


class Profile(EmojiUsage):
    emoji: str
    name: str
    senses: list[Sense]
    groups: list[GroupProfile]  # those that have the emoji, the one with most such posts first


class Difference(MeaningColumns):
    """Between two emoji, a and b, in the posts that have only one of them."""

    words_a: list[str]
    words_b: list[str]


class Profiler:
    """Holds what the profiles of one or two emoji share."""

    def __init__(
        self,
        sample: PostSample,
        words: PostWords,
        emoji: Sequence[str],
        encoder: str | None = None,
        lexicon: Lexicon | None = None,
        seed: int = 0,
    ) -> None:
        self._sample, self._words, self._emoji, self._seed = sample, words, emoji, seed
        self._encoder, self._emotions = encoder, emotion_words(words, lexicon)
        self._everyone = Side("", sample, sample.groups)
        self._other_columns = [i for i, one in enumerate(sample.emoji) if one not in emoji]
        self._others = sample.has[:, self._other_columns]
        is_focus = np.any([self._has(one) for one in emoji], axis=0)
        self._focus = self._at_most(is_focus & words.has_words)
        self._background = self._at_most(~is_focus & words.has_words & (self._others.sum(1) > 0))

    def profile(self, emoji: str, senses: int | None = None, lines: int = 0) -> Profile:
        """With `lines` lines of concordance for each sense, which are posts' own words."""
        rows, found = self.senses(emoji, senses)
        totals = self._sample.totals
        named = [name for name in self._sample.named_groups if totals[name].posts_with[emoji]]
        named.sort(key=lambda name: -totals[name].posts_with[emoji])
        groups = [Side(name, self._sample, [name]) for name in named]
        return Profile(
            emoji=emoji,
            name=emoji_info(emoji).name,
            senses=[
                Sense(
                    **sense,
                    stability=found.stability[index],
                    like=self._like(rows[found.of_post == index]),
                    concordance=self._concordance(emoji, rows, found, index, lines),
                )
                for index, sense in enumerate(self._shares(rows, found, self._everyone))
            ],
            **self._usage(emoji, self._everyone),
            groups=[
                GroupProfile(
                    group=side.name,
                    senses=self._shares(rows, found, side),
                    **self._usage(emoji, side),
                )
                for side in groups
            ],
        )

    def senses(self, emoji: str, count: int | None = None) -> tuple[Rows, Senses]:
        """The emoji's posts that have words, and the sense of each."""
        rows = self._focus[self._has(emoji)[self._focus]]
        if not len(rows):
            return rows, Senses(rows, np.zeros(0, np.float32), [])
        weights = self._everyone.weights[np.searchsorted(self._everyone.rows, rows)]
        descriptions = self._substitutes.describe(self._vectors[rows], self._others[rows])
        writers = self._sample.cluster[rows]
        return rows, find_senses(descriptions, writers, weights, count, self._seed)

    def difference(self, a: str, b: str) -> Difference:
        only_a, only_b = (
            self._focus[(self._has(one) & ~self._has(other))[self._focus]]
            for one, other in ((a, b), (b, a))
        )
        chosen = np.isin(np.arange(len(self._sample.posts)), self._focus)
        sample = self._sample.where(chosen)
        return Difference(
            **compare_two_emoji(sample, self._vectors[chosen], a, b),
            words_a=self._words.key_words(only_a, only_b),
            words_b=self._words.key_words(only_b, only_a),
        )

    def _has(self, emoji: str) -> NDArray[np.bool_]:
        return np.asarray(self._sample.has[:, [self._sample.emoji.index(emoji)]].sum(axis=1) > 0)

    def _at_most(self, chosen: NDArray[np.bool_]) -> Rows:
        rows = np.random.default_rng(self._seed).permutation(np.flatnonzero(chosen))
        return np.sort(rows[: _MOST_ENCODED if self._encoder else None])

    @cached_property
    def _vectors(self) -> Vectors:
        """A row for each post of the sample. An encoder leaves zeros where none is needed."""
        if self._encoder is None:
            return lsa_vectors(self._words.counts)
        rows = np.r_[self._focus, self._background]
        encoded = encoder_vectors([self._sample.posts[row].text for row in rows], self._encoder)
        vectors = np.zeros((len(self._sample.posts), encoded.shape[1]), np.float32)
        vectors[rows] = encoded
        return vectors

    @cached_property
    def _substitutes(self) -> Substitutes:
        return Substitutes(self._vectors[self._background], self._others[self._background])

    def _like(self, rows: Rows) -> list[str]:
        columns = self._substitutes.nearest(self._vectors[rows], self._others[rows])
        return [self._sample.emoji[self._other_columns[column]] for column in columns]

    def _shares(self, rows: Rows, found: Senses, side: Side) -> list[GroupSense]:
        here = np.isin(rows, side.rows)
        weights = self._sample.stands_for[rows] * here
        senses = []
        for index in range(len(found.stability) if here.any() else 0):
            is_member = found.of_post == index
            members, rest = rows[here & is_member], rows[here & ~is_member]
            if len(rest) < _FEWEST_FOR_WORDS:
                rest = np.setdiff1d(side.rows, members)
            share = float(weights[is_member].sum() / weights.sum())
            words = self._words.key_words(members, rest)
            senses.append(GroupSense(sense=index + 1, posts=len(members), share=share, words=words))
        return senses

    def _concordance(
        self, emoji: str, rows: Rows, found: Senses, sense: int, lines: int
    ) -> list[ConcordanceLine]:
        """The sense's most typical posts, one a writer and one a template."""
        members = np.flatnonzero(found.of_post == sense)
        typical = rows[members[np.argsort(found.distance[members], kind="stable")]]
        firsts = np.sort(np.unique(self._sample.cluster[typical], return_index=True)[1])
        contexts = (habits.context(self._sample.posts[r], emoji) for r in typical[firsts[:lines]])
        return [ConcordanceLine(before=before, after=after) for before, after in contexts]

    def _usage(self, emoji: str, side: Side) -> EmojiUsage:
        has = self._has(emoji)
        rows = side.rows[has[side.rows]]
        posts = [self._sample.posts[row] for row in rows]
        return EmojiUsage(
            **side.shares()[emoji],
            uses=int(side.uses[self._sample.emoji.index(emoji)]),
            writers=len(np.unique(self._sample.cluster[rows])),
            position=habits.position(posts, emoji) if posts else None,
            repetition=habits.repetition(posts, emoji) if posts else None,
            company=habits.company(self._sample, rows, emoji, side.groups),
            leanings=leanings(self._emotions, side, has),
            trend=next((trend for trend in side.trends() if trend["emoji"] == emoji), None),
            over_time=side.shares_by_period([emoji]),
        )
