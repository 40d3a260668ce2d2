"""Tell a poster's own words from the words that they passed on."""

import re

from emojikit.posts.record import Post, is_set

_FLAGS = frozenset(
    ("repost", "is_repost", "retweet", "is_retweet", "isRetweet", "retweeted_status")
)
# Twitter's "RT @name:" or "RT @name ...", and Weibo's chain, "//@name:".
_QUOTED_FROM_HERE = re.compile(
    r"R(?<![A-Za-z0-9]R)T ?[@＠]\w{1,30}[:：]|^\s*(?:RT|[Rr]t(?= @\w+:)) ?[@＠]\w"
    r"|/(?<![A-Za-z]:/)/ ?[@＠][^\s:：@/]{1,40}(?:\s?[:：]|\s|$)"
)
_AS_THE_PAPER_PRINTS_IT = re.compile(r"@[^\s:：@/]{1,30}//")
# What Weibo writes for someone who reposts without a word.
_STOCK_WORDS = frozenset(
    ("转发微博", "轉發微博", "转发", "轉發", "Repost", "Repost Weibo", "快转微博")
)
_LONGEST_STOCK = 16


def own_words(post: Post) -> str | None:
    """The text up to where a repost begins; None for a repost that adds nothing."""
    if not _FLAGS.isdisjoint(post) and any(is_set(post.get(flag)) for flag in _FLAGS):
        return None
    text: str = post["text"]
    might_quote = ("@" in text or "＠" in text) and (
        "RT" in text or "//" in text or text[:2].lower() == "rt"
    )
    if might_quote and (quoted := _QUOTED_FROM_HERE.search(text)):
        text = text[: quoted.start()].rstrip()
        if not text.strip(" \"'“‘:："):
            return None
    return None if len(text) < _LONGEST_STOCK and text.strip(" 。.") in _STOCK_WORDS else text


def unless_reposted(post: Post) -> str | None:
    """The paper's rule: a post with any mark of reposting goes whole."""
    text: str = post["text"]
    return text if own_words(post) == text and not _AS_THE_PAPER_PRINTS_IT.search(text) else None
