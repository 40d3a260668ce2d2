"""Tweets as snscrape, twint and rtweet save them."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record, is_rounded, is_set
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import nested, pick, unescape
from emojikit.posts.sources.twitter_v1 import status_url

# A table holds snscrape's profile as Python prints it, which may include a datetime(...).
_PRINTED_FIELD = re.compile(
    r"""\b(id|username|location|countryCode)'?(?:: |=)(\d+|'[^']*'|"[^"]*")"""
)
_OFFSET = re.compile(r"([+-]?)(\d{1,4})(?:\.0)?")


def _is_snscrape(fields: Set[str]) -> bool:
    has_text = "rawContent" in fields or {"content", "renderedContent"} <= fields
    return has_text and "date" in fields and bool(fields & {"user", "username"})


def _read_snscrape(tweet: Record, origin: Origin) -> Iterator[Found]:
    user = _printed(tweet.get("user"))
    # A spreadsheet rounds long ids, but not the ones inside a link.
    in_link = re.search(r"/status/(\d+)", str(tweet.get("url")))
    yield _unless_empty(pick(tweet, "rawContent content")) or {
        "id": in_link[1] if in_link else tweet.get("id"),
        "text": unescape(str(pick(tweet, "rawContent content"))),
        "author": pick(user, "id username") or pick(tweet, "username user"),
        "created_at": tweet["date"],
        "lang": tweet.get("lang"),
        "country": _printed(tweet.get("place")).get("countryCode"),
        "location": user.get("location"),
        "url": tweet.get("url"),
        "thread": tweet.get("conversationId"),
        "parent": tweet.get("inReplyToTweetId"),
        "repost": is_set(tweet.get("retweetedTweet")),
    }


def _printed(value: Any) -> Record:
    if not isinstance(value, str):
        return value or {}
    if value.startswith('{"'):
        return nested(value) or {}
    return {key: found.strip("'\"") for key, found in reversed(_PRINTED_FIELD.findall(value))}


def _is_twint(fields: Set[str]) -> bool:
    return {"tweet", "date", "timezone", "username"} <= fields


def _read_twint(tweet: Record, origin: Origin) -> Iterator[Found]:
    yield _unless_empty(tweet["tweet"]) or {
        "id": tweet.get("id"),
        "text": unescape(str(tweet["tweet"])),
        "author": _exact(pick(tweet, "user_id")) or tweet["username"],
        "created_at": _twint_time(tweet),
        "lang": tweet.get("language"),
        "coordinates": _swapped(pick(nested(tweet.get("place")) or {}, "coordinates")),
        "url": tweet.get("link"),
        "thread": tweet.get("conversation_id"),
        "repost": is_set(tweet.get("retweet")),
    }


def _twint_time(tweet: Record) -> Any:
    """Its dates are the scraping computer's."""
    if str(tweet.get("created_at")).removesuffix(".0").isdecimal():
        return tweet["created_at"]
    day, zone = str(tweet["date"]).removesuffix("00:00:00").rstrip("T "), _zone(tweet["timezone"])
    return f"{day}{zone}" if ":" in day else f"{day} {tweet.get('time') or '00:00'}{zone}"


@lru_cache(maxsize=64)
def _zone(written: object) -> str:
    """Some zones are called +03, and a spreadsheet turns +0200 into 200."""
    if not (offset := _OFFSET.fullmatch(str(written).strip())):
        return f" {written}"
    size = int(offset[2])
    return f"{offset[1] or '+'}{size * 100 if size < 15 else size:04}"


def _is_rtweet(fields: Set[str]) -> bool:
    return {"status_id", "user_id", "screen_name", "text", "created_at"} <= fields


def _read_rtweet(tweet: Record, origin: Origin) -> Iterator[Found]:
    status, degrees = _id(tweet["status_id"]), tweet.get("coords_coords")
    degrees = degrees and str(degrees).replace("|", " ").split()
    yield _unless_empty(tweet["text"]) or {
        "id": status,
        "text": unescape(str(tweet["text"])),
        "author": _exact(_id(tweet["user_id"])) or tweet["screen_name"],
        "created_at": tweet["created_at"],
        "lang": pick(tweet, "lang"),
        "country": pick(tweet, "country_code"),
        "coordinates": degrees and len(degrees) == 2 and "NA" not in degrees and degrees,
        "location": pick(tweet, "location"),
        "url": pick(tweet, "status_url") or (_exact(status) and status_url(status)),
        "parent": _id(pick(tweet, "reply_to_status_id in_reply_to_status_status_id")),
        "repost": is_set(tweet.get("is_retweet")),
    }


def _id(written: Any) -> str:
    """rtweet puts an x before each id, so that spreadsheets leave it alone."""
    return str(written or "").removeprefix("x").removeprefix("NA")


def _unless_empty(text: Any) -> Dropped | None:
    return None if text else Dropped("without text")


def _exact(number: Any) -> Any:
    return None if "+" in str(number) and is_rounded(str(number)) else number


def _swapped(latitude_first: Any) -> Any:
    return latitude_first and latitude_first[::-1]


SNSCRAPE = SourceReader(
    "snscrape",
    _is_snscrape,
    _read_snscrape,
    header="""
        id, url, date, content, rawContent, renderedContent, user, username, lang, place,
        conversationId, inReplyToTweetId, retweetedTweet
    """,
    columns="""
        type id url date content rawcontent renderedcontent user lang place conversationid
        inreplytotweetid inreplytouser mentionedusers retweetedtweet quotedtweet
    """,
)
TWINT = SourceReader(
    "twint",
    _is_twint,
    _read_twint,
    header="""
        id, conversation_id, created_at, date, time, timezone, user_id, username, tweet, language,
        place, link, retweet
    """,
    columns="""
        id conversationid createdat date time timezone userid useridstr name tweet language place
        link retweet mentions replyto userrt userrtid
    """,
)
RTWEET = SourceReader(
    "rtweet",
    _is_rtweet,
    _read_rtweet,
    header="""
        status_id, user_id, screen_name, created_at, text, lang, country_code, location,
        coords_coords, status_url, reply_to_status_id, in_reply_to_status_status_id, is_retweet
    """,
    columns="""
        statusid userid createdat text lang country countrycode location statusurl url isretweet
        replytostatusid coordscoords name description profileurl profileimageurl profileexpandedurl
    """,
)
