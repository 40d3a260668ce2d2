"""The tables that weibo-crawler and weibo-search write."""

from collections.abc import Iterator, Set
from datetime import timedelta, timezone
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.dates import utc_timestamp
from emojikit.posts.record import Post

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
