"""Moodle's forum export, as a table or as JSON."""

from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Post, as_string, is_set, plain_name
from emojikit.text.markup import render_html

COLUMNS = """
    id discussion parent userid userfullname created modified mailed subject message messageformat
    messagetrust attachment totalscore mailnow deleted privatereplyto privatereplytofullname
    wordcount charcount
"""


def recognises(fields: Set[str]) -> bool:
    return {"discussion", "userid", "message"} <= set(map(plain_name, fields))


def read(record: dict[str, Any], origin: Origin) -> Iterator[Post | str]:
    row = {plain_name(column): value for column, value in record.items()}
    if is_set(row.get("deleted")):
        yield "deleted"
    elif is_set(row.get("privatereplyto")):
        yield "private"
    else:
        yield {
            "id": row.get("id"),
            "text": render_html(row["message"] or "").text,
            "author": row["userid"],
            "created_at": row.get("created"),
            "thread": row["discussion"],
            "parent": is_set(row.get("parent")) and as_string(row["parent"]),
        }
