"""Open edX's forums: the .mongo file of a course's data package, and the Discussion API."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record, is_set
from emojikit.posts.source_reader import Found, People, SourceReader
from emojikit.posts.sources.drafting import pick, titled


def recognises(fields: Set[str]) -> bool:
    from_package = {"_type", "body", "course_id"} <= fields
    return from_package or {"raw_body", "author_label"} <= fields


def read(post: Record, origin: Origin) -> Iterator[Found]:
    post_id = pick(post, "_id.$oid _id id")
    head = pick(post, "comment_thread_id.$oid comment_thread_id thread_id")
    name, place = pick(post, "author_username author"), pick(post, "commentable_id topic_id")
    is_named = not (is_set(post.get("anonymous")) or is_set(post.get("anonymous_to_peers")))
    is_deleted = post.get("is_deleted") or ("visible" in post and not is_set(post["visible"]))
    if is_deleted or not is_named:
        yield People([name])
    if is_deleted:
        yield Dropped("deleted", id=post_id, thread=head or post_id, course=post.get("course_id"))
    else:
        yield {
            "id": post_id,
            "text": titled(post.get("title"), post.get("body") or post.get("raw_body")),
            "title": post.get("title"),
            "author": is_named and (post.get("author_id") or name),
            "author_name": is_named and name,
            # A label is Staff, Moderator or Community TA.
            "role": "author_label" in post and ("staff" if post["author_label"] else "student"),
            "created_at": pick(post, "created_at.$date.$numberLong created_at.$date created_at"),
            "course": post.get("course_id"),
            "document": place,
            "thread": head or post_id,
            "parent": pick(post, "parent_id.$oid parent_id") or head,
            "resolved": bool(post.get("has_endorsed")),
        }
    for child in post.get("children") or ():
        yield from read(child, origin)


SOURCE = SourceReader("edX", recognises, read)
