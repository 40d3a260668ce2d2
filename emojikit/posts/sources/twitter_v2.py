"""Twitter's API v2: whole pages with their `includes`, and tweets that twarc has flattened."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import pick, unescape
from emojikit.posts.sources.twitter_v1 import status_url

_PAGE = {"data", "includes", "meta", "errors", "matching_rules", "__twarc"}
_ONLY_IN_V2 = {
    "__twarc",
    "edit_history_tweet_ids",
    "edit_history_post_ids",
    "public_metrics",
    "referenced_posts",
    "referenced_tweets",
    "reply_settings",
}

Included = dict[str, dict[str, Record]]


def recognises(fields: Set[str]) -> bool:
    if fields <= _PAGE:
        return bool(fields & {"includes", "meta", "errors", "matching_rules", "__twarc"})
    return {"id", "text"} <= fields and bool(fields & _ONLY_IN_V2)


def read(record: Record, origin: Origin) -> Iterator[Found]:
    included = {
        kind: {item["id"]: item for item in record.get("includes", {}).get(kind, ())}
        for kind in ("users", "places", "tweets", "posts")
    }
    included["tweets"] |= included["posts"]  # X renamed them
    if "data" not in record:  # a request for tweets that are all gone
        for error in record.get("errors") or ():
            yield Dropped("private" if "Authorization" in error.get("title", "") else "deleted")
    tweets = record if "text" in record else record.get("data") or []
    for tweet in [tweets] if isinstance(tweets, dict) else tweets:
        yield _post(tweet, included)


def _post(tweet: Record, included: Included) -> Found:
    author = _author(tweet, included)
    if author.get("protected"):
        return Dropped("private")
    geo = tweet.get("geo") or {}
    place = included["places"].get(geo.get("place_id", ""), geo)
    referenced = {
        reference["type"]: included["tweets"].get(reference["id"], reference)
        for reference in pick(tweet, "referenced_tweets referenced_posts") or ()
    }
    text, original = _whole_text(tweet), pick(referenced, "retweeted reposted")
    if original and "text" in original:  # a retweet's own text is cut short
        text = f"{text.partition(':')[0]}: {_whole_text(original)}"
    return {
        "id": tweet["id"],
        "text": unescape(text),
        "author": tweet.get("author_id") or author,
        "created_at": tweet.get("created_at"),
        "lang": tweet.get("lang"),
        "country": place.get("country_code"),
        "coordinates": geo.get("coordinates"),
        "location": author.get("location"),
        "url": status_url(tweet["id"]),
        "thread": tweet.get("conversation_id"),
        "parent": referenced.get("replied_to", {}).get("id"),
        "repost": bool(original),
    }


def _author(tweet: Record, included: Included) -> Record:
    return tweet.get("author") or included["users"].get(tweet.get("author_id", ""), {})


def _whole_text(tweet: Record) -> str:
    return str((pick(tweet, "note_tweet note_post") or tweet)["text"])


SOURCE = SourceReader("Twitter", recognises, read)
