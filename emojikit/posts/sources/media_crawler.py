"""MediaCrawler's posts and comments: RedNote, Douyin, Kuaishou, Bilibili, Weibo, Tieba, Zhihu."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import pick, reference, titled
from emojikit.posts.sources.weibo import from_beijing_time

_POST_IDS = "note_id aweme_id video_id content_id dynamic_id"


def recognises(fields: Set[str]) -> bool:
    is_its_own = bool(fields & {"last_modify_ts", "tieba_name", "creator_hash", "user_avatar"})
    is_dated = bool(fields & {"create_time", "time", "publish_time", "created_time", "pub_ts"})
    # It saves the writers' profiles in a file beside their posts.
    is_profile = not fields.isdisjoint(("fans", "total_fans", "fan_id"))
    return is_its_own and (is_profile or (is_dated and not fields.isdisjoint(_POST_IDS.split())))


def read(row: Record, origin: Origin) -> Iterator[Found]:
    post, comment = pick(row, _POST_IDS), pick(row, "comment_id")
    title = row.get("content_type") != "answer" and row.get("title")  # on Zhihu, the question's
    text = titled(title, pick(row, "content content_text desc text"))
    if not text or not (post or comment):
        yield Dropped("without text")
        return
    parent = reference(row.get("parent_comment_id"))
    author = pick(row, "user_id creator_hash")
    name = pick(row, "nickname user_nickname user_name")
    yield {
        "id": comment or post,
        "text": text,
        "author": author or name,
        "author_name": author and name,
        "created_at": from_beijing_time(
            pick(row, "create_date_time create_time time publish_time created_time pub_ts"), origin
        ),
        "location": row.get("ip_location"),
        "thread": post,
        "parent": comment and (parent if parent and str(parent) != str(comment) else post),
        "url": pick(row, "note_url aweme_url content_url video_url"),
    }


SOURCE = SourceReader(
    "MediaCrawler",
    recognises,
    read,
    header="""
        comment_id, parent_comment_id, note_id, aweme_id, video_id, title, content, desc, user_id,
        creator_hash, nickname, create_time, time, ip_location, last_modify_ts
    """,
    columns="""
        id commentid parentcommentid title content contenttext desc text createtime createdatetime
        time publishtime createdtime pubts lastmodifyts addts userid creatorhash secuid shortuserid
        useruniqueid usersignature sign nickname usernickname username userlink profileurl avatar
        useravatar xsectoken
    """,
)
