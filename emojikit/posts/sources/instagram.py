"""Instagram's and Threads' posts and comments, as the apps, Instaloader and Apify give them."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, SourceReader
from emojikit.posts.sources.drafting import nested, pick

_SHAPES = (
    {"taken_at", "caption"},
    {"taken_at", "caption_text"},
    {"shortcode", "edge_media_to_caption"},
    {"node", "instaloader"},
    {"pk", "text", "user"},
    {"text", "created_at", "owner", "likes_count"},
    {"text", "created_at", "owner", "answers"},
    {"text", "created_at", "owner", "edge_liked_by"},
    {"text", "ownerUsername"},
    {"caption", "ownerUsername"},
)
# What Apify saves for a post that it could not open.
_FAILURE = {"error", "errorCode", "errorDescription", "requestErrorMessages", "url", "inputUrl"}
_REPLIES = """
    edge_media_to_parent_comment.edges edge_media_to_comment.edges edge_threaded_comments.edges
    latestComments comments preview_comments preview_child_comments child_comments answers replies
"""


def recognises(fields: Set[str]) -> bool:
    return any(shape <= fields for shape in _SHAPES) or {"error"} < fields <= _FAILURE


def read(record: Record, origin: Origin) -> Iterator[Found]:
    return _with_replies(record, None, None)


def _with_replies(record: Record, parent: object, thread: object) -> Iterator[Found]:
    item = record.get("node", record)
    post_id = pick(item, "pk id")
    parent = pick(item, "parent_comment_id") or parent
    thread = thread or parent or post_id
    captions = pick(item, "edge_media_to_caption.edges") or [{}]
    text = pick(captions[0], "node.text") or pick(item, "text caption.text caption_text caption")
    if text and not isinstance(text, dict):
        writer = pick(item, "user owner")
        profile = nested(writer) or {"username": writer}
        author = pick(profile, "pk id") or item.get("ownerId")
        name = item.get("ownerUsername") or profile.get("username")
        code = pick(item, "code shortcode shortCode")
        site = "threads.com/t" if "text_post_app_info" in item else "instagram.com/p"
        yield {
            "id": post_id,
            "text": str(text),
            "author": author or name,
            "author_name": author and name,
            "created_at": pick(
                item, "taken_at taken_at_timestamp created_at created_at_utc timestamp"
            ),
            "thread": thread,
            "parent": parent,
            "url": f"https://www.{site}/{code}/" if code else pick(item, "commentUrl postUrl"),
        }
    else:
        yield Dropped("without text")
    replies = nested(pick(item, _REPLIES))
    for reply in replies if isinstance(replies, list) else ():
        yield from _with_replies(reply, post_id, thread)


SOURCE = SourceReader(
    "Instagram",
    recognises,
    read,
    columns="""
        id pk text caption captiontext takenat takenattimestamp createdat createdatutc timestamp
        user userid owner ownerid ownerusername ownerfullname ownerprofilepicurl parentcommentid
        firstcomment latestcomments replies answers
    """,
)
