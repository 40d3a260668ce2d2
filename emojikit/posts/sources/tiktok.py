"""TikTok's and Douyin's videos and comments: the web and Research APIs, Apify, and own data."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import nested, pick, reference

_SHAPES = (
    {"cid", "text", "create_time"},
    {"text", "createTimeISO"},
    {"desc", "createTime"},
    {"desc", "aweme_id", "author"},
    {"video_description", "create_time"},
    {"text", "video_id", "parent_comment_id", "create_time"},
)


def recognises(fields: Set[str]) -> bool:
    return _is_own_data(fields) or any(shape <= fields for shape in _SHAPES)


def _is_own_data(fields: Set[str]) -> bool:
    return "Comment" in fields and bool(fields & {"Direct Messages", "Direct Message"})


def read(item: Record, origin: Origin) -> Iterator[Found]:
    if _is_own_data(item.keys()):
        for comment in pick(item["Comment"], "Comments.CommentsList") or ():
            text, posted = pick(comment, "comment Comment"), pick(comment, "date Date")
            yield {"text": text, "created_at": posted} if text else Dropped("without text")
        return
    yield _post(item)
    replies = nested(pick(item, "reply_comment replies")) or ()
    yield from map(_post, replies if isinstance(replies, list) else ())


def _post(item: Record) -> Found:
    if not (text := pick(item, "text desc video_description")):
        return Dropped("without text")
    writer = pick(item, "user author authorMeta authorInfo")
    profile = nested(writer) or {"uniqueId": writer}
    name = pick(profile, "unique_id uniqueId name") or pick(item, "uniqueId username")
    name = name or item.get("authorMeta/name") or item.get("authorMeta.name")
    author = pick(profile, "uid id") or pick(item, "uid")
    post_id = pick(item, "cid id aweme_id awemeId")
    thread = reference(pick(item, "reply_id parent_comment_id repliesToId"))
    video = pick(item, "aweme_id video_id") or str(item.get("videoWebUrl") or "").rpartition("/")[2]
    thread = thread if str(thread) != str(video) else None  # the Research API's top comments
    return {
        "id": post_id,
        "text": str(text),
        "author": author or name,
        "author_name": author and name,
        "created_at": pick(item, "createTimeISO create_time createTime"),
        "country": pick(item, "region_code locationCreated"),
        "document": video,
        "thread": thread or post_id,
        "parent": reference(item.get("reply_to_reply_id")) or thread,
        "url": pick(item, "webVideoUrl videoWebUrl share_info.url"),
    }


SOURCE = SourceReader(
    "TikTok",
    recognises,
    read,
    header="""
        cid, text, createTimeISO, uid, uniqueId, repliesToId, videoWebUrl,
        id, video_id, parent_comment_id, create_time
    """,
    columns="""
        id cid text desc videodescription createtime createtimeiso user author uid uniqueid
        nickname avatarthumbnail authormeta replyid replytoreplyid parentcommentid repliestoid
        replycomment status
    """,
)
