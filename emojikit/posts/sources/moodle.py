"""Moodle's forums: their export as a table or as JSON, and the posts of its web service."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.field_forms import identifier
from emojikit.posts.record import Dropped, Record, is_set, plain_name
from emojikit.posts.source_reader import Caution, Found, People, SourceReader
from emojikit.posts.sources.drafting import pick, titled
from emojikit.text.markup import decode_entities, render_html

_PLAIN, _MARKDOWN = "2", "4"
_LOCAL_TIMES = Caution(
    "Moodle's human-readable dates name no time zone, so they were read as they stand. "
    "For times in UTC, export the forum without that option."
)


def recognises(fields: Set[str]) -> bool:
    names = set(map(plain_name, fields))
    from_service = {"discussionid", "author", "message", "subject"} <= names
    return from_service or {"discussion", "userid", "message"} <= names


def read(record: Record, origin: Origin) -> Iterator[Found]:
    row = {plain_name(column): value for column, value in record.items()}
    post_id, thread = row.get("id"), pick(row, "discussion discussionid")
    author, name = pick(row, "userid author.id"), pick(row, "userfullname author.fullname")
    if is_set(pick(row, "deleted isdeleted")):
        yield People([name])
        yield Dropped("deleted", id=post_id, thread=thread)
    elif is_set(pick(row, "privatereplyto isprivatereply")):
        # Only teachers may reply privately.
        yield People([name, row.get("privatereplytofullname")], staff=[author])
        yield Dropped("private", id=post_id, thread=thread)
    else:
        parent, posted = pick(row, "parent parentid"), pick(row, "created timecreated")
        title = not is_set(parent) and decode_entities(str(row.get("subject") or ""))
        if "," in str(posted) or "年" in str(posted):
            yield _LOCAL_TIMES
        yield {
            "id": post_id,
            "text": titled(title, _text(row)),
            "title": title,
            "author": author,
            "author_name": name,
            "role": row.get("role"),
            "created_at": posted,
            "thread": thread,
            "parent": is_set(parent) and parent,
            "url": pick(row, "urls.view"),
        }


def _text(row: Record) -> str:
    message = str(row["message"] or "")
    is_plain = identifier(row.get("messageformat")) in (_PLAIN, _MARKDOWN)
    return message.strip() if is_plain else render_html(message).text


SOURCE = SourceReader(
    "Moodle",
    recognises,
    read,
    columns="""
        id discussion parent userid userfullname created modified mailed subject message
        messageformat messagetrust attachment totalscore mailnow deleted privatereplyto
        privatereplytofullname wordcount charcount role discussionid parentid hasparent timecreated
        timemodified replysubject isdeleted isprivatereply unread haswordcount
    """,
)
