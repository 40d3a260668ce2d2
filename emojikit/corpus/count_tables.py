"""What `stats` returns."""

from typing import NotRequired, TypedDict

from emojikit.corpus.forum_tables import TagCorrelation, TagPair
from emojikit.corpus.use import PeriodShare, Share, Trend, UseDifference


class ItemCounts(TypedDict):
    uses: int
    authors: int | None
    percent: float  # of all the uses of its kind


class EmojiCounts(ItemCounts, Share):
    emoji: str
    name: str
    group: str


class HashtagCounts(ItemCounts):
    hashtag: str
    posts: int


class EmoticonCounts(ItemCounts):
    emoticon: str
    posts: int


class ReactionCounts(TypedDict):
    emoji: str  # or the name of a server's own picture
    name: str | None
    uses: int
    posts: int
    percent: float


class UnicodeGroupCounts(TypedDict):
    group: str
    uses: int
    percent: float
    different_emoji: int


class PostsWithTags(TypedDict):
    hashtags: int
    posts: int


class EmojiPair(TypedDict):
    emoji_a: str
    emoji_b: str
    n_both: int
    lift: float


class ParagraphTag(TypedDict):
    document: str | None
    paragraph: str
    tag: str
    posts: int
    share: float


class Overuse(UseDifference):
    emoji: str
    name: str
    a: str
    b: str
    uses_a: int
    uses_b: int
    post_share_a: float
    post_share_b: float


class UseTables(TypedDict):
    posts: int
    authors: int | None
    posts_without_author: int
    posts_with_emoji: int
    emoji_uses: int
    different_emoji: int
    emoji: list[EmojiCounts]
    unicode_groups: list[UnicodeGroupCounts]
    hashtags: list[HashtagCounts]
    posts_by_number_of_hashtags: list[PostsWithTags]
    weibo_emoticons: list[EmoticonCounts]
    posts_with_reactions: int
    reaction_uses: int
    reactions: list[ReactionCounts]


class GroupTables(UseTables):
    value: str


class CorpusTables(UseTables):
    read: int
    dropped: dict[str, int]
    posts_sampled: int  # behind the intervals and the tests
    emoji_pairs: list[EmojiPair]
    tag_pairs: list[TagPair]
    trends: list[Trend]
    over_time: list[PeriodShare]
    paragraphs: NotRequired[list[ParagraphTag]]
    paragraph_correlations: NotRequired[list[TagCorrelation]]
    by: NotRequired[str]
    posts_without_value: NotRequired[int]
    groups: NotRequired[list[GroupTables]]
    overuse: NotRequired[list[Overuse]]
