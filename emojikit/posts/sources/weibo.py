"""What weibo-crawler and weibo-search write, as tables or as JSON."""

import re
from collections.abc import Iterator, Set
from datetime import timedelta, timezone
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.text.markup import render_html

_COLUMNS = """
    id bid userid retweetid ip userauthentication 微博id 用户id 用户昵称 正文 微博正文 日期 完整日期
    发布时间 位置 发布位置 工具 发布工具 点赞数 评论数 转发数 话题 用户 艾特用户 头条文章url 视频url
    原始图片url 微博图片url 微博视频url 会员类型 会员等级 是否原创 源用户id 源用户昵称 源微博id
    源微博bid 源微博正文 源微博头条文章url 源微博原始图片url 源微博视频url 源微博位置 源微博日期
    源微博完整日期 源微博工具 源微博点赞数 源微博评论数 源微博转发数 源微博话题 源微博用户
    livephoto视频url 源微博livephoto视频url
    text createdat fullcreatedat screenname atusers location regionname
"""
_BEIJING = timezone(timedelta(hours=8))
_HTML = re.compile(r"<(?:a|span|img) |<br ?/?>")  # weibo-crawler keeps the markup if asked to


def recognises(fields: Set[str]) -> bool:
    is_json = {"bid", "text"} <= fields and bool(fields & {"screen_name", "user", "reposts_count"})
    return (
        is_json or "微博正文" in fields or ("正文" in fields and bool(fields & {"bid", "转发数"}))
    )


def read(row: Record, origin: Origin) -> Iterator[Found]:
    def first(columns: str) -> Any:
        return next((row[c] for c in columns.split() if row.get(c) and row[c] != "无"), None)

    text = str(first("微博正文 正文 text") or "")
    yield {
        "id": first("id 微博id"),
        "text": render_html(text).text if _HTML.search(text) else text,
        "author": first("user_id 用户id user 用户昵称 screen_name"),
        "created_at": from_beijing_time(
            first("完整日期 发布时间 日期 full_created_at created_at"), origin
        ),
        "location": first("发布位置 位置 ip location region_name"),
    }


def from_beijing_time(posted: Any, origin: Origin) -> Any:
    if str(posted).isdecimal():  # Unix time has no zone
        return posted
    return posted and (utc_timestamp(posted, origin.date_order, _BEIJING) or posted)


SOURCE = SourceReader("Weibo", recognises, read, header="id, bid, user_id", columns=_COLUMNS)
