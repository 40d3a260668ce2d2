"""Ed Discussion: the threads that its analytics page saves, and those that its API gives."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, People, SourceReader
from emojikit.posts.sources.drafting import pick, role_among, titled
from emojikit.text.markup import MENTION, render_html

_LINE_END = re.compile(r"</(?:paragraph|heading|callout|snippet|list-item)>|<break ?/>")
_MENTION = re.compile(r"<mention\b[^>]*>.*?</mention>")


def recognises(fields: Set[str]) -> bool:
    from_api = {"user_id", "course_id", "document"} <= fields and "content" in fields
    from_export = {"document", "text", "user"} <= fields and bool(fields & {"votes", "endorsed"})
    is_page = "users" in fields and bool(fields & {"thread", "threads"}) and len(fields) < 5
    return from_api or from_export or is_page


def read(record: Record, origin: Origin) -> Iterator[Found]:
    users = {user["id"]: user for user in record.get("users") or ()}
    yield People(user.get("name") for user in users.values())
    for thread in record.get("threads", [record.get("thread", record)]):
        yield from _with_replies(thread, thread, thread.get("parent_id"), users)


def _with_replies(post: Record, thread: Record, parent: object, users: Record) -> Iterator[Found]:
    post_id, thread_id = _id(post), thread.get("thread_id") or _id(thread)
    parent = parent or post.get("thread_id")
    user = users.get(post.get("user_id", "")) or post.get("user") or {}
    place, course = thread.get("category"), thread.get("course_id")
    yield People([user.get("name")])
    if post.get("deleted_at") or thread.get("deleted_at"):
        yield Dropped("deleted", id=post_id, document=place, thread=thread_id, course=course)
    else:
        is_named = not pick(post, "is_anonymous anonymous")
        role = pick(user, "course_role role")
        yield {
            "id": post_id,
            "text": titled(post.get("title"), _text(post)),
            "title": thread.get("title"),
            "author": is_named and (post.get("user_id") or user.get("name")),
            "author_name": is_named and "user_id" in post and user.get("name"),
            "role": role and role_among([role]),
            "created_at": post.get("created_at"),
            "course": course,
            "document": place,
            "thread": thread_id,
            "parent": parent,
            "url": post.get("url"),
            "staff_only": any(pick(item, "is_private private") for item in (post, thread)),
            "resolved": bool(pick(post, "is_answered is_resolved")),
        }
    for reply in *(post.get("answers") or ()), *(post.get("comments") or ()):
        yield from _with_replies(reply, thread, post_id, users)


def _id(post: Record) -> str | None:
    """The export has ids only at the ends of its links. Replies are numbered apart from threads."""
    if "url" in post and "id" not in post:
        number = re.search(r"(\d+)(?:\?(?:answer|comment)=(\d+))?$", post["url"])
        return number and (f"c{number[2]}" if number[2] else number[1])
    return f"c{post['id']}" if "thread_id" in post else post.get("id")


def _text(post: Record) -> str:
    """The API calls the plain text `document`. The export calls its XML so."""
    plain, xml = post.get("text"), post["document"]
    if "text" not in post:
        plain, xml = xml, post.get("content")
    if plain and "<mention" not in (xml or ""):
        return str(plain).strip()
    markup = _MENTION.sub(MENTION.replace("<", "&lt;"), xml or "")
    return render_html(_LINE_END.sub("<br>", markup)).text


SOURCE = SourceReader("Ed Discussion", recognises, read)
