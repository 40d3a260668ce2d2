"""The tables that weibo-crawler and weibo-search write."""

from collections.abc import Iterator, Set
from datetime import timedelta, timezone
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Post

COLUMNS = """
    id bid userid retweetid ip userauthentication 微博id 用户id 用户昵称 正文 微博正文 日期 完整日期
    发布时间 位置 发布位置 工具 发布工具 点赞数 评论数 转发数 话题 用户 艾特用户 头条文章url 视频url
    原始图片url 微博图片url 微博视频url 会员类型 会员等级 是否原创 源用户id 源用户昵称 源微博id
    源微博bid 源微博正文 源微博头条文章url 源微博原始图片url 源微博视频url 源微博位置 源微博日期
    源微博完整日期 源微博工具 源微博点赞数 源微博评论数 源微博转发数 源微博话题 源微博用户
"""
_BEIJING = timezone(timedelta(hours=8))


def recognises(fields: Set[str]) -> bool:
    return "微博正文" in fields or ("正文" in fields and bool(fields & {"bid", "转发数"}))


def read(row: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    def first(*columns: str) -> Any:
        return next((row[c] for c in columns if row.get(c) and row[c] != "无"), None)

    posted = first("完整日期", "发布时间", "日期")
    yield {
        "id": first("id", "微博id"),
        "text": row["微博正文" if "微博正文" in row else "正文"],
        "author": first("user_id", "用户id", "用户昵称"),
        "created_at": posted and (utc_timestamp(posted, origin.date_order, _BEIJING) or posted),
        "location": first("发布位置", "位置", "ip"),
    }
