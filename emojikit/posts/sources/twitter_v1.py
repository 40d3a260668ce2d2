"""Twitter's API v1.1, and the tweets of an account archive."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post

_NOTICES = {
    "delete",
    "limit",
    "scrub_geo",
    "status_withheld",
    "user_withheld",
    "disconnect",
    "warning",
}


def recognises(fields: Set[str]) -> bool:
    if len(fields) == 1 and fields <= _NOTICES:
        return True
    has_text = "text" in fields or "full_text" in fields
    return has_text and "id_str" in fields and ("user" in fields or "entities" in fields)


def read(tweet: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    if "id_str" not in tweet:
        yield "notice"
        return
    user, original = tweet.get("user") or {}, tweet.get("retweeted_status")
    if user.get("protected"):
        yield "private"
        return
    text = _whole_text(tweet)
    if original:  # a retweet's own text is cut short
        text = f"RT @{original.get('user', {}).get('screen_name', 'user')}: {_whole_text(original)}"
    yield {
        "id": tweet["id_str"],
        "text": unescape(text),
        "author": user,
        "created_at": tweet.get("created_at"),
        "lang": tweet.get("lang"),
        "country": (tweet.get("place") or {}).get("country_code"),
        "coordinates": tweet.get("coordinates"),
        "location": user.get("location"),
        "url": status_url(tweet["id_str"]),
        "parent": tweet.get("in_reply_to_status_id_str"),
        "repost": bool(original),
    }


def _whole_text(tweet: dict[str, Any]) -> str:
    extended = tweet.get("extended_tweet") or tweet
    return str(extended["full_text"] if "full_text" in extended else tweet["text"])


def unescape(text: str) -> str:
    """Twitter and Reddit escape these three in what people wrote, and no others."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def status_url(tweet_id: str) -> str:
    return f"https://twitter.com/i/web/status/{tweet_id}"
