"""Ed Discussion: the threads that its analytics page saves, and those that its API gives."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, People, SourceReader
from emojikit.posts.sources.drafting import pick, role_among, titled
from emojikit.text.markup import render_html


def recognises(fields: Set[str]) -> bool:
    is_in_a_course = {"user_id", "course_id", "content"} <= fields
    from_api = is_in_a_course and bool(fields & {"document", "is_megathread", "is_endorsed"})
    from_export = {"document", "text", "user"} <= fields and bool(fields & {"votes", "endorsed"})
    is_page = "users" in fields and bool(fields & {"thread", "threads"}) and len(fields) < 5
    return from_api or from_export or is_page


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if users := {user["id"]: user for user in record.get("users") or ()}:
        yield People(user.get("name") for user in users.values())
    for thread in record.get("threads", [record.get("thread", record)]):
        yield from _with_replies(thread, thread, thread.get("parent_id"), users)


def _with_replies(post: Record, thread: Record, parent: object, users: Record) -> Iterator[Found]:
    post_id, thread_id = _id(post), thread.get("thread_id") or _id(thread)
    parent = parent or post.get("thread_id")
    user = users.get(post.get("user_id", "")) or post.get("user") or {}
    place, course = thread.get("category"), thread.get("course_id")
    if user:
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
            "staff_only": bool(
                pick(thread, "is_private private") or pick(post, "is_private private")
            ),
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
    plain, xml = post.get("text"), post.get("document")
    if "text" not in post:
        plain, xml = xml, post.get("content")
    if plain and "<mention" not in (xml or ""):
        return str(plain).strip()
    return render_html(xml or "").text


SOURCE = SourceReader("Ed Discussion", recognises, read)
