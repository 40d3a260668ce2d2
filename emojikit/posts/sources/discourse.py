"""Discourse: a topic, its posts from the API, or the rows of Data Explorer's table of posts."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.field_forms import identifier
from emojikit.posts.record import Dropped, Record, is_set
from emojikit.posts.source_reader import Caution, Found, People, SourceReader
from emojikit.posts.sources.drafting import count_reactions, pick, titled
from emojikit.text.markup import render_html
from emojikit.text.short_names import emoji_for, replace_short_names

_SMALL_ACTION, _WHISPER = "3", "4"
_INCOMPLETE = Caution(
    "A Discourse topic has more posts than its file holds, since Discourse gives 20 at a time. "
    "Save it with ?print=true after its address, or use emojikit fetch."
)


def recognises(fields: Set[str]) -> bool:
    is_post = "cooked" in fields or {"raw", "post_number"} <= fields
    return "post_stream" in fields or (is_post and "topic_id" in fields)


def read(export: Record, origin: Origin) -> Iterator[Found]:
    stream = export.get("post_stream") or {"posts": [export]}
    ids = {post.get("post_number"): post.get("id") for post in stream["posts"]}
    if set(stream.get("stream") or ()).difference(ids.values()):
        yield _INCOMPLETE
    for post in stream["posts"]:
        yield People([post.get("name"), post.get("username")])
        # A post that answers no other in particular answers the topic's first.
        yield _post(post, export, ids.get(post.get("reply_to_post_number") or 1))


def _post(post: Record, topic: Record, parent: object) -> Found:
    kind, post_id = identifier(post.get("post_type")), post.get("id")
    if pick(topic, "archetype topic_archetype") == "private_message" or kind == _WHISPER:
        return Dropped("private", id=post_id, thread=post["topic_id"])
    if any(is_set(post.get(flag)) for flag in ("deleted_at", "user_deleted", "hidden")):
        return Dropped("deleted", id=post_id, thread=post["topic_id"])
    if kind == _SMALL_ACTION or post.get("action_code"):
        return Dropped("notice")
    is_first = identifier(post.get("post_number")) == "1"
    title = pick(topic, "unicode_title title topic_title")
    title = title and replace_short_names(str(title))
    body = (
        render_html(post["cooked"] or "").text
        if "cooked" in post
        else replace_short_names(post["raw"])
    )
    flags = [post[flag] for flag in ("staff", "moderator", "admin") if flag in post]
    return {
        "id": post_id,
        "text": titled(is_first and title, body),
        "title": title,
        "author": post.get("user_id") or post.get("username"),
        "author_name": pick(post, "name username"),
        "role": flags and ("staff" if any(map(is_set, flags)) else "student"),
        "created_at": post.get("created_at"),
        "thread": post["topic_id"],
        "parent": parent != post_id and parent,
        "resolved": is_first and bool(pick(topic, "accepted_answer topic_accepted_answer")),
        "reactions": count_reactions(
            (emoji_for(reaction["id"]) or reaction["id"], reaction["count"])
            for reaction in post.get("reactions") or ()
        ),
    }


SOURCE = SourceReader("Discourse", recognises, read)
TABLE = SourceReader(
    "Discourse",
    recognises,
    read,
    header="""
        id, user_id, username, topic_id, post_number, post_type, raw, cooked, title, created_at,
        hidden, user_deleted, deleted_at, action_code, archetype
    """,
    columns="""
        id userid topicid raw cooked createdat posttype hidden userdeleted deletedat actioncode
        name username displayusername avatartemplate usertitle staff moderator admin title
        topictitle unicodetitle fancytitle slug topicslug topichtmltitle excerpt posturl archetype
    """,
)
