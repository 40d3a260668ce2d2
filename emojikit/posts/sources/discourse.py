"""A Discourse topic, or one of its posts."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post
from emojikit.text.markup import render_html

_REGULAR, _WHISPER = 1, 4


def recognises(fields: Set[str]) -> bool:
    return "post_stream" in fields or {"cooked", "topic_id"} <= fields


def read(export: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    posts = export["post_stream"]["posts"] if "post_stream" in export else [export]
    ids = {post.get("post_number"): post["id"] for post in posts}
    for post in posts:
        if export.get("archetype") == "private_message" or post.get("post_type") == _WHISPER:
            yield "private"
        elif post.get("deleted_at") or post.get("user_deleted") or post.get("hidden"):
            yield "deleted"
        elif post.get("post_type", _REGULAR) != _REGULAR:
            yield "notice"
        else:
            # A post that answers no other in particular answers the topic's first.
            parent = ids.get(post.get("reply_to_post_number") or 1)
            is_staff = post.get("staff") or post.get("moderator") or post.get("admin")
            yield {
                "id": post["id"],
                "text": render_html(post["cooked"]).text,
                "author": post.get("user_id") or post.get("username"),
                "created_at": post.get("created_at"),
                "thread": post["topic_id"],
                "parent": parent != post["id"] and parent,
                "role": "staff" if is_staff else "student",
            }
