"""Twitter's API v1.1, and the same tweets in an account's archive or as x.com gets them."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import pick, unescape
from emojikit.posts.sources.twitter_archive import Account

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
    if (len(fields) == 1 and fields <= _NOTICES) or {"rest_id", "legacy"} <= fields:
        return True
    has_text = "text" in fields or "full_text" in fields
    return has_text and "id_str" in fields and ("user" in fields or "entities" in fields)


def read(tweet: Record, origin: Origin) -> Iterator[Found]:
    if "legacy" in tweet:
        tweet = _from_website(tweet)
    if "id_str" not in tweet:
        yield Dropped("notice")
        return
    user, original = tweet.get("user") or {}, tweet.get("retweeted_status")
    if user.get("protected"):
        yield Dropped("private")
        return
    text = _whole_text(tweet)
    if isinstance(account := origin.context, Account):
        user = {"id": account.id} if account.id else user
        if account.long_posts and "…" in text:
            text = account.long_posts.get(utc_timestamp(tweet["created_at"]), text)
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
        "thread": tweet.get("conversation_id_str"),
        "parent": tweet.get("in_reply_to_status_id_str"),
        "repost": bool(original),
    }


def _from_website(result: Record) -> Record:
    """The website wraps a tweet of this API, and keeps its author and a long text apart."""
    result = result.get("tweet", result)
    tweet, profile = result["legacy"], pick(result, "core.user_results.result") or {}
    original = pick(tweet, "retweeted_status_result.result")
    user = {
        "id_str": tweet.get("user_id_str"),
        "screen_name": pick(profile, "core.screen_name legacy.screen_name") or "user",
        "location": pick(profile, "location.location legacy.location"),
        "protected": pick(profile, "privacy.protected legacy.protected"),
    }
    return {
        **tweet,
        "id_str": result["rest_id"],
        "full_text": pick(result, "note_tweet.note_tweet_results.result.text")
        or tweet["full_text"],
        "user": user,
        "retweeted_status": original and _from_website(original),
    }


def _whole_text(tweet: Record) -> str:
    extended = tweet.get("extended_tweet") or tweet
    return str(extended["full_text"] if "full_text" in extended else tweet["text"])


def status_url(tweet_id: str) -> str:
    return f"https://twitter.com/i/web/status/{tweet_id}"


SOURCE = SourceReader("Twitter", recognises, read)
