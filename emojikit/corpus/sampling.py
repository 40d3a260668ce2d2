"""A bounded sample of posts, with what a test by author needs to know of each.

Up to `MOST_POSTS`, the sample is every post. Beyond that, each group's posts with and without emoji
are thinned apart, the largest of these strata first. Counts of emoji are always of all posts.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.templates import find_templates
from emojikit.posts.facets import PERIODS, facet
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError, suggestion
from emojikit.text.emoji import EMOJI, TONELESS, find_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.tokenizer import Tokenizer
from emojikit.text.weibo import emoticons_among, nearest_emoji

MOST_POSTS = 200_000
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples fall evenly between 0 and 1
_LONGEST_TEXT = 2_000  # characters; the rest of an essay says little about its emoji


class SampledPost(NamedTuple):
    text: str
    emoji: list[str]  # in order, with repeats
    author: str | None
    day: str | None
    lang: str | None  # as the post gives it
    tokens: str | None  # joined by spaces, where the post came tokenised
    fields: tuple[str | None, ...]  # the values of `SampleBlock.fields`
    other_fields: tuple[str, ...] = ()  # their names, if it lacks the one that holds the groups


Stratum = tuple[str | None, bool]  # a group, and whether its posts have the emoji of interest
Strata = dict[Stratum, list[SampledPost]]


@dataclass
class GroupTotals:
    """Of all the group's posts, sampled or not."""

    posts: int = 0
    posts_with_emoji: int = 0
    posts_with: Counter[str] = field(default_factory=Counter)
    uses: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class PostSample:
    """Each array has a value for each post."""

    posts: list[SampledPost]
    totals: dict[str, GroupTotals]  # by group; "" has the posts that are in none
    group: NDArray[np.intp]  # its place in `groups`, in rising order
    stands_for: NDArray[np.float64]  # posts of the input: 1, unless its stratum was thinned
    template: NDArray[np.intp]  # the same for near-copies
    writer: NDArray[np.intp]  # the same for an author's posts, and for a template's
    cluster: NDArray[np.intp]  # one piece of evidence: a writer, or a lone author's day
    posts_without_group: int = 0

    @cached_property
    def groups(self) -> list[str]:
        return list(self.totals)

    @property
    def named_groups(self) -> list[str]:
        return list(filter(None, self.totals))

    @cached_property
    def emoji(self) -> list[str]:
        """Every emoji of the input, the one in most posts first."""
        posts = Counter[str]()
        for group in self.totals.values():
            posts.update(group.posts_with)
        return sorted(posts, key=lambda emoji: (-posts[emoji], emoji))

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {emoji: index for index, emoji in enumerate(self.emoji)}

    @cached_property
    def has(self) -> sparse.csr_array:
        """Posts by `emoji`: 1 where the post has it."""
        column = self.column_of
        columns = [column[emoji] for post in self.posts for emoji in post.emoji]
        bounds = np.cumsum([0, *(len(post.emoji) for post in self.posts)])
        shape = len(self.posts), len(column)
        uses = sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds), shape)
        uses.sum_duplicates()
        return uses.sign()

    @cached_property
    def day(self) -> NDArray[np.datetime64]:
        """NaT for a post without a date."""
        return np.array([post.day for post in self.posts], "datetime64[D]")

    def has_emoji(self, emoji: str) -> NDArray[np.bool_]:
        return np.asarray(self.has[:, [self.column_of[emoji]]].sum(axis=1) > 0)

    def among(self, groups: Iterable[str]) -> NDArray[np.bool_]:
        return np.isin(self.group, [bisect_left(self.groups, name) for name in groups])

    def rows_of(self, group: str) -> NDArray[np.intp]:
        place = bisect_left(self.groups, group)
        return np.arange(*np.searchsorted(self.group, [place, place + 1]))

    def groups_called(self, values: Sequence[str], by: str) -> list[str]:
        """As a user would type them: in any letter case, and with UK for GB."""
        if self.totals and not self.named_groups:
            needed = "created_at" if by in PERIODS else by
            others = sorted({name for post in self.posts for name in post.other_fields})
            hint = (
                "Name the column of dates with --field created_at=COLUMN."
                if by in PERIODS
                else suggestion(by, [name for name in others if name != by])
            )
            raise EmojikitError(f"no post has {needed!r}, which --by {by} needs", hint)
        known = {"uk": "GB"} if "GB" in self.totals else {}
        known |= {name.lower(): name for name in self.totals} | {name: name for name in self.totals}
        if unknown := [v for v in values if v not in known and v.lower() not in known]:
            listed = ", ".join(self.named_groups[:20])
            raise EmojikitError(f"no post's {by} is {unknown[0]!r}", f"There are: {listed}.")
        return [known.get(value) or known[value.lower()] for value in values]

    def renumbered(self) -> Self:
        """With clusters numbered as if the input had held no other posts."""
        return replace(self, cluster=_numbered(self.cluster.tolist()))

    def where(self, chosen: NDArray[np.bool_]) -> Self:
        """These posts alone. The groups, their totals and the columns of `has` stay."""
        if chosen.all():
            return self
        return replace(
            self,
            posts=list(compress(self.posts, chosen.tolist())),
            group=self.group[chosen],
            stands_for=self.stands_for[chosen],
            template=self.template[chosen],
            writer=self.writer[chosen],
            cluster=self.cluster[chosen],
        )


@dataclass(frozen=True)
class SampleBlock:
    """What a worker does with a block of posts."""

    by: str | None = None
    fields: Sequence[str] = ()
    focus: frozenset[str] | None = None  # the emoji whose posts are thinned last; None for all
    fold_tones: bool = True
    weibo_emoticons: bool = False  # whether [泪] counts as 😭

    def __call__(self, posts: list[Post]) -> Strata:
        return self.sort(posts, list(map(self.emoji_in, posts)))

    def emoji_in(self, post: Post) -> list[str]:
        text, tokens = post.get("text", ""), _tokens(post)
        if tokens and (not text or _turned_emoticons(str(post.get("tokenizer")))):
            emoji = [token for token in tokens if token in EMOJI]
        else:
            emoji = find_emoji(decode_entities(text))
            if self.weibo_emoticons and "[" in text:
                emoji += filter(None, map(nearest_emoji().get, emoticons_among(text)))
        return list(map(TONELESS.get, emoji, emoji)) if emoji and self.fold_tones else emoji

    def sort(self, posts: list[Post], emoji: list[list[str]]) -> Strata:
        strata: Strata = defaultdict(list)
        for post, own in zip(posts, emoji, strict=True):
            tokens = " ".join(_tokens(post))[: 2 * _LONGEST_TEXT] or None
            group = facet(post, self.by) if self.by else ""
            matters = bool(own) if self.focus is None else not self.focus.isdisjoint(own)
            strata[group, matters].append(
                SampledPost(
                    (post.get("text") or tokens or "")[:_LONGEST_TEXT],
                    own,
                    post.get("author"),
                    post.get("created_at", "")[:10] or None,
                    post.get("lang"),
                    tokens,
                    tuple([facet(post, name) for name in self.fields]) if self.fields else (),
                    tuple(post) if group is None else (),
                )
            )
        return strata


class Sampler:
    """Takes blocks in order. Where they end makes no difference to the sample."""

    def __init__(self, most: int = MOST_POSTS, seed: int = 0) -> None:
        self._most, self._start = most, np.random.default_rng(seed).random()
        self._totals: defaultdict[str, GroupTotals] = defaultdict(GroupTotals)
        self._seen = Counter[tuple[str, bool]]()
        self._posts: defaultdict[tuple[str, bool], list[SampledPost]] = defaultdict(list)
        self._keys: defaultdict[tuple[str, bool], list[NDArray[np.float64]]] = defaultdict(list)
        self._unthinned = self._without_group = 0

    def add(self, strata: Strata) -> None:
        for (group, matters), posts in strata.items():
            self._without_group += len(posts) * (group is None)
            totals, stratum = self._totals[group or ""], (group or "", matters)
            emoji = [post.emoji for post in posts if post.emoji]
            totals.posts += len(posts)
            totals.posts_with_emoji += len(emoji)
            totals.uses.update(chain.from_iterable(emoji))
            totals.posts_with.update(chain.from_iterable(map(set, emoji)))
            places = self._seen[stratum] + np.arange(len(posts))
            self._keys[stratum].append((self._start + places * _GOLDEN_RATIO) % 1)
            self._posts[stratum] += posts
            self._seen[stratum] += len(posts)
            self._unthinned += len(posts)
        if self._unthinned > self._most // 2:
            self._thin()

    def sample(self) -> PostSample:
        self._thin()
        totals = dict(sorted(self._totals.items()))
        strata = [(name, matters) for name in totals for matters in (True, False)]
        sizes = np.array([len(self._posts[stratum]) for stratum in strata], np.intp)
        seen = np.array([self._seen[stratum] for stratum in strata])
        posts = [post for one in strata for post in sorted(self._posts[one], key=_alphabetically)]
        group = np.repeat(np.arange(len(strata)) // 2, sizes)
        template = find_templates([post.text for post in posts])
        writer, cluster = (units[template] for units in _writers_and_clusters(posts, group))
        stands_for = np.repeat(seen / np.maximum(sizes, 1), sizes)
        return PostSample(
            posts, totals, group, stands_for, template, writer, cluster, self._without_group
        )

    def _thin(self) -> None:
        self._unthinned = 0
        if self._seen.total() <= self._most:
            return
        sizes = np.sort(list(self._seen.values()))
        # The largest size that the strata can all be cut to, with the smaller ones left whole.
        cap = ((self._most - sizes.cumsum() + sizes) / np.arange(len(sizes), 0, -1)).max()
        for stratum, seen in self._seen.items():
            if seen > cap:
                keys = np.concatenate(self._keys[stratum])
                kept = keys < cap / seen
                self._keys[stratum] = [keys[kept]]
                self._posts[stratum] = list(compress(self._posts[stratum], kept.tolist()))


def sample_posts(reader: PostReader, job: SampleBlock, seed: int = 0) -> PostSample:
    sampler = Sampler(seed=seed)
    for strata in reader.map(job, "Reading"):
        sampler.add(strata)
    return sampler.sample()


@lru_cache(maxsize=16)
def _turned_emoticons(tokenizer: str) -> bool:
    settings = Tokenizer.from_name(tokenizer)
    return settings is not None and settings.weibo_emoticons == "emoji"


def _alphabetically(post: SampledPost) -> tuple[str, str, str]:
    """So that no result depends on the order of the input."""
    return post.text, post.author or "", post.day or ""


def _tokens(post: Post) -> list[str]:
    """A user's own table may have anything in a column of that name."""
    tokens = post.get("tokens")
    return tokens if isinstance(tokens, list) and {str}.issuperset(map(type, tokens)) else []


def _writers_and_clusters(
    posts: list[SampledPost], group: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where no author is known, copies of a text are the nearest thing to one writer.

    A group that one person wrote is about that person, whose days are then the evidence.
    """
    writer = _numbered((post.author,) if post.author else post.text for post in posts)
    writers = np.bincount(np.unique(group * len(posts) + writer) // max(len(posts), 1))
    if (writers != 1).all():
        return writer, writer
    lone = zip(posts, writer.tolist(), (writers == 1)[group].tolist(), strict=True)
    return writer, _numbered((who, alone and (p.day or p.text)) for p, who, alone in lone)


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
