"""One emoji, closely: all that `profile` says of it, overall and in each group."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.post_words import PostWords, words_of
from emojikit.corpus.sampling import PostSample, SampleBlock, Sampler, Strata
from emojikit.corpus.use import PeriodShare, Share, Side, Trend
from emojikit.cultures import habits
from emojikit.cultures.leanings import Leaning, emotion_words, leanings
from emojikit.cultures.meaning import compare_two_emoji
from emojikit.cultures.senses import Senses, find_senses
from emojikit.cultures.tables import MeaningColumns
from emojikit.embeddings.post_vectors import Vectors, encoder_vectors, evenly_spaced, lsa_vectors
from emojikit.lexicons.lexicon import Lexicon
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.text.emoji import emoji_info, fold_tones

_MOST_POSTS, _MOST_FOR_SENSES, _MOST_ENCODED = 100_000, 40_000, 20_000
_FEWEST_FOR_WORDS = 10


class GroupSense(TypedDict):
    sense: int  # counted from 1
    posts: int
    share: float
    words: list[str]


class Sense(GroupSense):
    stability: float | None
    like: list[str]  # other emoji that are used in the same way
    concordance: list[habits.ConcordanceLine]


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


def sample_for_profiles(
    reader: PostReader, emoji: Sequence[str], by: str | None, *, is_encoded: bool, seed: int
) -> tuple[PostSample, dict[str, PostSample]]:
    """A sample by group, and for each emoji one to find its senses in.

    The latter takes no notice of the groups or of the other emoji, so neither can change a sense.
    """
    # 👍 stands for 👍🏽 too, but not 👍🏽 for 👍.
    job = SampleBlock(by, focus=frozenset(emoji), fold_tones=[*map(fold_tones, emoji)] == [*emoji])
    for_senses = _MOST_ENCODED if is_encoded else _MOST_FOR_SENSES
    samplers = [Sampler(most, seed) for most in [_MOST_POSTS] + [for_senses] * len(emoji)]
    for block in reader.map(partial(_sorted_for_each, job, emoji), "Reading"):
        for sampler, strata in zip(samplers, block, strict=True):
            sampler.add(strata)
    by_group, *others = (sampler.sample() for sampler in samplers)
    return by_group, dict(zip(emoji, others, strict=True))


def _sorted_for_each(job: SampleBlock, profiled: Sequence[str], posts: list[Post]) -> list[Strata]:
    emoji = list(map(job.emoji_in, posts))
    with_emoji = list(compress(posts, emoji)), list(filter(None, emoji))
    others = (SampleBlock(None, [job.by] if job.by else (), frozenset([one])) for one in profiled)
    return [job.sort(posts, emoji), *(other.sort(*with_emoji) for other in others)]


class Profiler:
    """Holds what the profiles of one or two emoji share."""

    def __init__(
        self, sample: PostSample, encoder: str | None, lexicon: Lexicon | None, workers: int | None
    ) -> None:
        self._sample, self._encoder, self._workers = sample, encoder, workers
        self._words = words_of(sample, workers)
        self._emotions = emotion_words(self._words, lexicon)
        self._encoded: dict[str, Vectors] = {}

    def profile(
        self, emoji: str, sample: PostSample, senses: int | None, lines: int, seed: int
    ) -> Profile:
        """`sample` is the one for its senses. Each gets `lines` lines of posts' own words."""
        words = words_of(sample, self._workers)
        sample, words = sample.where(words.has_words), words.where(words.has_words)
        found = find_senses(sample, words, emoji, self._encode(sample), senses, seed)
        totals = self._sample.totals
        named = [name for name in self._sample.named_groups if totals[name].posts_with[emoji]]
        named.sort(key=lambda name: -totals[name].posts_with[emoji])
        group_of = np.array(["".join(filter(None, post.fields)) for post in sample.posts], object)
        return Profile(
            emoji=emoji,
            name=emoji_info(emoji).name,
            senses=[
                Sense(
                    **sense,
                    stability=found.clusters.stability[index],
                    like=found.like[index],
                    concordance=_concordance(sample, emoji, found, index, lines),
                )
                for index, sense in enumerate(_shares(found, words, np.ones(len(group_of), bool)))
            ],
            **self._usage(emoji, Side("", self._sample, self._sample.groups)),
            groups=[
                GroupProfile(
                    group=name,
                    senses=_shares(found, words, group_of == name),
                    **self._usage(emoji, Side(name, self._sample, [name])),
                )
                for name in named
            ],
        )

    def difference(self, a: str, b: str) -> Difference:
        has_a, has_b = (self._sample.has_emoji(one) & self._words.has_words for one in (a, b))
        only_a, only_b = np.flatnonzero(has_a & ~has_b), np.flatnonzero(has_b & ~has_a)
        chosen = np.zeros_like(has_a)
        for rows in only_a, only_b:
            most = _MOST_ENCODED // 2 if self._encoder else len(rows)
            chosen[rows[evenly_spaced(len(rows), most)]] = True
        sample = self._sample.where(chosen)
        if (vectors := self._encode(sample)) is None:
            vectors = lsa_vectors(self._words.counts)[chosen]
        return Difference(
            **compare_two_emoji(sample, vectors, a, b),
            words_a=self._words.key_words(only_a, only_b),
            words_b=self._words.key_words(only_b, only_a),
        )

    def _encode(self, sample: PostSample) -> Vectors | None:
        if not self._encoder:
            return None
        if new := [post.text for post in sample.posts if post.text not in self._encoded]:
            self._encoded.update(zip(new, encoder_vectors(new, self._encoder), strict=True))
        return np.array([self._encoded[post.text] for post in sample.posts], np.float32)

    def _usage(self, emoji: str, side: Side) -> EmojiUsage:
        has = self._sample.has_emoji(emoji)
        rows = side.rows[has[side.rows]]
        posts = [self._sample.posts[row] for row in rows]
        return EmojiUsage(
            **side.shares()[emoji],
            uses=int(side.uses[self._sample.column_of[emoji]]),
            writers=len(np.unique(self._sample.cluster[rows])),
            position=habits.position(posts, emoji) if posts else None,
            repetition=habits.repetition(posts, emoji) if posts else None,
            company=habits.company(self._sample, rows, emoji, side.groups),
            leanings=leanings(self._emotions, side, has),
            trend=next((trend for trend in side.trends() if trend["emoji"] == emoji), None),
            over_time=side.shares_by_period([emoji]),
        )


def _shares(found: Senses, words: PostWords, in_group: NDArray[np.bool_]) -> list[GroupSense]:
    here, senses = in_group[found.rows], []
    for index in range(len(found.like) if here.any() else 0):
        is_member = found.clusters.of_post == index
        members, rest = found.rows[here & is_member], found.rows[here & ~is_member]
        if len(rest) < _FEWEST_FOR_WORDS:
            rest = np.setdiff1d(np.flatnonzero(in_group), members)
        share, own = len(members) / int(here.sum()), words.key_words(members, rest)
        senses.append(GroupSense(sense=index + 1, posts=len(members), share=share, words=own))
    return senses


def _concordance(
    sample: PostSample, emoji: str, found: Senses, sense: int, lines: int
) -> list[habits.ConcordanceLine]:
    """The sense's most typical posts, one a writer and one a template."""
    members = np.flatnonzero(found.clusters.of_post == sense)
    typical = found.rows[members[np.argsort(found.clusters.distance[members], kind="stable")]]
    firsts = np.sort(np.unique(sample.cluster[typical], return_index=True)[1])
    return [habits.context(sample.posts[row], emoji) for row in typical[firsts[:lines]]]
