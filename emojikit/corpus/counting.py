"""Counts of emoji and hashtags by uses, posts and authors, which add up across blocks of posts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from emojikit.corpus.forum_tables import NOWHERE, Passage, all_tags, passage_of
from emojikit.corpus.sampling import SampleBlock, Sampler, Strata
from emojikit.corpus.tally import Keys, Tally, hashed_keys
from emojikit.posts.facets import facet
from emojikit.posts.record import Post
from emojikit.text.emoji import TONELESS, find_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.weibo import emoticons_among, looks_like_weibo

# A post that lists hundreds of emoji would fill the table of pairs on its own.
_MOST_PAIRED = 30


@dataclass
class _Sums:
    """An item is an emoji, a hashtag or a Weibo emoticon. Reactions are counted apart."""

    posts: int = 0
    posts_with_emoji: int = 0
    posts_without_author: int = 0
    posts_with_reactions: int = 0
    uses: Counter[str] = field(default_factory=Counter)
    posts_with: Counter[str] = field(default_factory=Counter)
    posts_by_tags: Counter[int] = field(default_factory=Counter)
    reactions: Counter[str] = field(default_factory=Counter)
    posts_with_reaction: Counter[str] = field(default_factory=Counter)


@dataclass
class Counts(_Sums):
    """Of one block's posts in one group."""

    authors: set[str] = field(default_factory=set)
    items_by_author: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class BlockCounts:
    strata: Strata
    groups: defaultdict[str | None, Counts] = field(default_factory=lambda: defaultdict(Counts))
    emoji_pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    tag_pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    tagged: list[tuple[Passage, list[str]]] = field(default_factory=list)


@dataclass(frozen=True)
class CountBlock:
    by: str | None = None
    fold_tones: bool = True
    tags: frozenset[str] | None = None  # None for all

    def __call__(self, posts: list[Post]) -> BlockCounts:
        typed = [self._folded(find_emoji(decode_entities(post["text"]))) for post in posts]
        block = BlockCounts(SampleBlock(self.by).sort(posts, typed))
        for post, emoji in zip(posts, typed, strict=True):
            tags = [tag for tag in all_tags(post) if self.tags is None or tag in self.tags]
            self._count(post, emoji, tags, block.groups[self.by and facet(post, self.by)])
            for items, pairs in (emoji, block.emoji_pairs), (tags, block.tag_pairs):
                if len(items) > 1 and 1 < len(distinct := set(items)) <= _MOST_PAIRED:
                    pairs.update(combinations(sorted(distinct), 2))
            if tags and (passage := passage_of(post)) != NOWHERE:
                block.tagged.append((passage, list(dict.fromkeys(tags))))
        return block

    def _folded(self, emoji: list[str]) -> list[str]:
        return list(map(TONELESS.get, emoji, emoji)) if emoji and self.fold_tones else emoji

    def _count(self, post: Post, emoji: list[str], tags: list[str], counts: Counts) -> None:
        text, author = post["text"], post.get("author")
        counts.posts += 1
        counts.posts_with_emoji += bool(emoji)
        counts.posts_without_author += not author
        counts.posts_by_tags[len(set(tags))] += 1
        items = emoji + tags + (emoticons_among(text) if looks_like_weibo(text) else [])
        for item in items:
            counts.uses[item] += 1
        for item in set(items):
            counts.posts_with[item] += 1
            if author:
                counts.items_by_author.add((item, author))
        if author:
            counts.authors.add(author)
        if isinstance(reactions := post.get("reactions"), dict):
            given = {name: n for name, n in reactions.items() if isinstance(n, int) and n > 0}
            names = self._folded([*given])
            for name, count in zip(names, given.values(), strict=True):
                counts.reactions[name] += count
            counts.posts_with_reaction.update(set(names))
            counts.posts_with_reactions += bool(given)


@dataclass
class Usage(_Sums):
    """The counts of a whole corpus, or of one group. Authors are kept as hashes."""

    authors_with: Counter[str] = field(default_factory=Counter)
    authors: Tally = field(default_factory=Tally)
    _items_by_author: Tally = field(default_factory=Tally)

    def add(self, counts: Counts, authors: Keys, items: list[str], pairs: Keys) -> None:
        self.posts += counts.posts
        self.posts_with_emoji += counts.posts_with_emoji
        self.posts_without_author += counts.posts_without_author
        self.posts_with_reactions += counts.posts_with_reactions
        self.uses.update(counts.uses)
        self.posts_with.update(counts.posts_with)
        self.posts_by_tags.update(counts.posts_by_tags)
        self.reactions.update(counts.reactions)
        self.posts_with_reaction.update(counts.posts_with_reaction)
        if len(authors):
            self.authors.add(authors)
            is_new = self._items_by_author.add(pairs) == 0
            self.authors_with.update(items[index] for index in np.flatnonzero(is_new).tolist())


class CorpusCounts:
    def __init__(self) -> None:
        self.everyone = Usage()
        self.groups: defaultdict[str, Usage] = defaultdict(Usage)
        self.emoji_pairs, self.tag_pairs = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.tags_in: defaultdict[Passage, Counter[str]] = defaultdict(Counter)
        self.tagged_posts_in = Counter[Passage]()
        self.sampler = Sampler()

    def add(self, block: BlockCounts) -> None:
        self.sampler.add(block.strata)
        for value, counts in block.groups.items():
            authors = hashed_keys(counts.authors)
            items = [item for item, _ in counts.items_by_author]
            pairs = hashed_keys(map("\0".join, counts.items_by_author))
            self.everyone.add(counts, authors, items, pairs)
            if value is not None:
                self.groups[value].add(counts, authors, items, pairs)
        self.emoji_pairs.update(block.emoji_pairs)
        self.tag_pairs.update(block.tag_pairs)
        for passage, tags in block.tagged:
            self.tags_in[passage].update(tags)
            self.tagged_posts_in[passage] += 1
