"""Piazza: the zip of a class's statistics, its table of contributions, and posts from its API."""

import zlib
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.field_forms import identifier
from emojikit.posts.record import Dropped, Record, is_set
from emojikit.posts.source_reader import Bundle, Folder, Found, People, SourceReader
from emojikit.posts.sources.drafting import pick, titled
from emojikit.text.markup import decode_entities, render_html

# The zip has the same posts in up to three of these.
_FILES = "class_content.json", "class_content_flat.json", "contributions.csv"
_FIRST_POSTS = {"question", "note", "poll"}


def bundle(folder: Folder) -> Bundle | None:
    if not any(name in folder.files for name in _FILES[:2]):
        return None
    users = folder.json("users.json") or ()
    names = {pick(user, "user_id id"): user.get("name") for user in users}
    return Bundle([next(name for name in _FILES if name in folder.files)], names)


def recognises(fields: Set[str]) -> bool:
    from_api = "history" in fields and bool(fields & {"nr", "change_log", "folders"})
    from_export = {"anonimity", "type"} <= fields or {"Post Number", "Part of Post"} <= fields
    return from_api or from_export or fields == {"result", "error", "aid"}


def read(record: Record, origin: Origin) -> Iterator[Found]:
    names = origin.context or {}
    if "Part of Post" in record:
        yield from _contribution(record)
    elif "anonimity" in record:
        yield from _post(record, {"id": record.get("thread_id")}, record.get("parent_id"), names)
    else:
        thread = record.get("result", record)
        changes = thread.get("change_log") or ()
        staff = [c.get("uid") for c in changes if str(c.get("type")).startswith("i_answer")]
        staff += [user.get("id") for user in thread.get("tag_good") or () if user.get("admin")]
        if staff:
            yield People((), staff)
        yield from _post(thread, thread, None, names)


def _post(post: Record, thread: Record, parent: object, names: Record) -> Iterator[Found]:
    # A history has the latest version first. A follow-up has none, and its text is its subject.
    history = post.get("history") or [post]
    latest, first = history[0], history[-1]
    kind, number = post.get("type"), pick(thread, "nr id")
    is_first = kind in _FIRST_POSTS
    title = _title(latest if is_first else (thread.get("history") or [{}])[0])
    body = pick(latest, "content" if is_first else "content subject") or ""
    author = first.get("uid") or next(iter(post.get("editors") or ()), "")
    is_anonymous = is_set(pick(first, "anon anonimity"))
    if author in names:
        yield People([names[author]])
    if thread.get("status") == "deleted":
        yield Dropped("deleted", id=post.get("id"), thread=number)
    else:
        is_staff = kind == "i_answer" or "instructor-note" in (post.get("tags") or ())
        yield {
            "id": post.get("id"),
            "text": titled(is_first and title, _text(body)),
            "title": title,
            "author": not is_anonymous and author,
            "author_name": not is_anonymous and names.get(author),
            "role": "staff" if is_staff else "student" if kind == "s_answer" else None,
            "created_at": post.get("created") or first.get("created"),
            "document": next(iter(thread.get("folders") or post.get("folders") or ()), None),
            "thread": number,
            "parent": parent,
            "staff_only": "private" in (thread.get("status"), post.get("status")),
            "resolved": kind in ("question", "followup") and post.get("no_answer") == 0,
        }
    for child in post.get("children") or ():
        yield from _post(child, thread, post.get("id"), names)


def _text(body: str) -> str:
    """What was written in Markdown is not HTML, and may well hold code."""
    if body.startswith("<md>"):
        return decode_entities(body.removeprefix("<md>").removesuffix("</md>")).strip()
    return render_html(body).text


def _title(version: Record) -> str:
    return decode_entities(str(version.get("subject") or version.get("Subject") or ""))


def _contribution(row: Record) -> Iterator[Found]:
    part, number = row["Part of Post"], identifier(row["Post Number"])
    if part.startswith("updated_"):  # each edit is a row of its own
        yield Dropped("notice")
        return
    is_first = part.removeprefix("started_off_") in _FIRST_POSTS
    is_anonymous = is_set(row.get("Anonymous"))
    body = pick(row, "Submission") or row.get("Submission HTML Removed")
    text = _text(str(body or ("followup" in part and row.get("Subject")) or ""))
    yield People([row.get("Name")])
    yield {
        # The table gives a reply no id, and this one stays the same in later exports.
        "id": number if is_first else f"{number}-{zlib.crc32(text.encode()):08x}",
        "text": titled(is_first and _title(row), text),
        "title": is_first and _title(row),
        "author": not is_anonymous and row.get("Name"),
        "role": "staff" if part.endswith("i_answer") else None,
        "created_at": row.get("Created At"),
        "document": str(row.get("Folders") or "").split(",")[0].split(";")[0],
        "thread": number,
        "parent": not is_first and number,
    }


SOURCE = SourceReader("Piazza", recognises, read, bundle=bundle)
TABLE = SourceReader(
    "Piazza",
    recognises,
    read,
    header="""
        Anonymous, Post Number, Folders, Created At, Submission, Submission HTML Removed, Subject,
        Part of Post, Name
    """,
    columns="""
        anonymous postnumber folders createdat submission submissionhtmlremoved subject partofpost
        name email
    """,
)
