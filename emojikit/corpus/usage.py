"""Counts of emoji and hashtags by uses, posts and authors, which add up across blocks of posts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from zlib import crc32

import numpy as np

from emojikit.corpus.forum_tables import NOWHERE, Passage, all_tags, passage_of
from emojikit.corpus.tally import Keys, Tally, hashed_keys
from emojikit.posts.facets import facet
from emojikit.posts.record import Post
from emojikit.text.emoji import TONELESS, find_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.weibo import emoticons_among, looks_like_weibo

# A post that lists hundreds of emoji would fill the table of pairs on its own.
_MOST_PAIRED = 30
FOLDS = 1024  # authors are spread over these, and variances are taken between them


@dataclass
class _Sums:
    """An item is an emoji, a hashtag or a Weibo emoticon."""

    posts: int = 0
    posts_with_emoji: int = 0
    uses: Counter[str] = field(default_factory=Counter)
    posts_with: Counter[str] = field(default_factory=Counter)
    posts_by_tags: Counter[int] = field(default_factory=Counter)
    uses_by_fold: Counter[tuple[str, int]] = field(default_factory=Counter)


@dataclass
class Counts(_Sums):
    """Of one block's posts in one group."""

    authors: set[str] = field(default_factory=set)
    items_by_author: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class Block:
    groups: defaultdict[str | None, Counts] = field(default_factory=lambda: defaultdict(Counts))
    emoji_pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    tag_pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    tagged: list[tuple[Passage, list[str]]] = field(default_factory=list)


@dataclass(frozen=True)
class CountBlock:
    by: str | None
    fold_tones: bool
    tags: frozenset[str] | None

    def __call__(self, posts: list[Post]) -> Block:
        block = Block()
        for post in posts:
            emoji = find_emoji(decode_entities(post["text"]))
            if emoji and self.fold_tones:
                emoji = list(map(TONELESS.get, emoji, emoji))
            tags = [tag for tag in all_tags(post) if self.tags is None or tag in self.tags]
            self._count(post, emoji, tags, block.groups[self.by and facet(post, self.by)])
            for items, pairs in (emoji, block.emoji_pairs), (tags, block.tag_pairs):
                if len(items) > 1 and 1 < len(distinct := set(items)) <= _MOST_PAIRED:
                    pairs.update(combinations(sorted(distinct), 2))
            if tags and (passage := passage_of(post)) != NOWHERE:
                block.tagged.append((passage, list(dict.fromkeys(tags))))
        return block

    def _count(self, post: Post, emoji: list[str], tags: list[str], counts: Counts) -> None:
        text, author = post["text"], post.get("author")
        counts.posts += 1
        counts.posts_with_emoji += bool(emoji)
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
        if emoji and self.by:
            # Where the author is unknown, copies of a text are the nearest thing to one writer.
            fold = crc32((author or text).encode()) * 2654435761 % 2**32 * FOLDS >> 32
            counts.uses_by_fold.update([(one, fold) for one in emoji])


@dataclass
class Usage(_Sums):
    """The counts of a whole corpus, or of one group. Authors are kept as hashes."""

    authors_with: Counter[str] = field(default_factory=Counter)
    authors: Tally = field(default_factory=Tally)
    _items_by_author: Tally = field(default_factory=Tally)

    def add(self, counts: Counts, authors: Keys, items: list[str], pairs: Keys) -> None:
        self.posts += counts.posts
        self.posts_with_emoji += counts.posts_with_emoji
        self.uses.update(counts.uses)
        self.posts_with.update(counts.posts_with)
        self.posts_by_tags.update(counts.posts_by_tags)
        if len(authors):
            self.authors.add(authors)
            is_new = self._items_by_author.add(pairs) == 0
            self.authors_with.update(items[index] for index in np.flatnonzero(is_new).tolist())


class Corpus:
    def __init__(self) -> None:
        self.everyone = Usage()
        self.groups: defaultdict[str, Usage] = defaultdict(Usage)
        self.emoji_pairs, self.tag_pairs = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.tags_in: defaultdict[Passage, Counter[str]] = defaultdict(Counter)
        self.tagged_posts_in = Counter[Passage]()

    def add(self, block: Block) -> None:
        for value, counts in block.groups.items():
            authors = hashed_keys(counts.authors)
            items = [item for item, _ in counts.items_by_author]
            pairs = hashed_keys(map("\0".join, counts.items_by_author))
            self.everyone.add(counts, authors, items, pairs)
            if value is not None:
                self.groups[value].add(counts, authors, items, pairs)
                self.groups[value].uses_by_fold.update(counts.uses_by_fold)
        self.emoji_pairs.update(block.emoji_pairs)
        self.tag_pairs.update(block.tag_pairs)
        for passage, tags in block.tagged:
            self.tags_in[passage].update(tags)
            self.tagged_posts_in[passage] += 1
