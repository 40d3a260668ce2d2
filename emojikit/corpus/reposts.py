"""Tell a poster's own words from the words that they passed on."""

import re

from emojikit.posts.record import Post, as_record, is_set
from emojikit.text.blocks import rows_with

_FLAGS = frozenset(
    ("repost", "is_repost", "retweet", "is_retweet", "isRetweet", "retweeted_status")
)
# Twitter's "RT @name:" or "RT @name ...", and Weibo's chain, "//@name:".
_QUOTED_FROM_HERE = re.compile(
    r"R(?<![A-Za-z0-9]R)T ?[@＠]\w{1,30}[:：]|^\s*(?:RT|[Rr]t(?= @\w+:)) ?[@＠]\w"
    r"|/(?<![A-Za-z]:/)/ ?[@＠][^\s:：@/]{1,40}(?:\s?[:：]|\s|$)"
)
_MIGHT_QUOTE = [re.compile(f"{at}(?:(?<=R[Tt].|rt.|//.)|(?<=R[Tt] .|rt .|// .))") for at in "@＠"]
_AS_THE_PAPER_PRINTS_IT = re.compile(r"@[^\s:：@/]{1,30}//")
# What Weibo writes for someone who reposts without a word.
_STOCK_WORDS = frozenset(
    ("转发微博", "轉發微博", "转发", "轉發", "Repost", "Repost Weibo", "快转微博")
)
_LONGEST_STOCK = 16


def own_words(posts: list[Post], fields: set[str], all_or_none: bool) -> dict[int, str | None]:
    """For the reposts among the posts: the words before the repost, or None if it adds nothing.

    With `all_or_none`, the paper's rule, a post with any mark of reposting adds nothing.
    """
    texts = [post["text"] for post in posts]
    suspects = rows_with(texts, *_MIGHT_QUOTE)
    suspects.update(row for row, text in enumerate(texts) if len(text) < _LONGEST_STOCK)
    own = {row: words for row in suspects if (words := _before_repost(texts[row])) != texts[row]}
    if all_or_none:
        own = dict.fromkeys({*own, *rows_with(texts, _AS_THE_PAPER_PRINTS_IT)})
    for flag in _FLAGS & fields:
        flags = [as_record(post).get(flag) for post in posts]
        own.update({row: None for row, value in enumerate(flags) if value and is_set(value)})
    return own


def _before_repost(text: str) -> str | None:
    is_marked = "RT" in text or "//" in text or text[:2].lower() == "rt"
    if is_marked and (quoted := _QUOTED_FROM_HERE.search(text)):
        text = text[: quoted.start()].rstrip()
        if not text.strip(" \"'“‘:："):
            return None
    return None if len(text) < _LONGEST_STOCK and text.strip(" 。.") in _STOCK_WORDS else text
