"""Canvas discussions: topics, a topic's full view, or a list of its entries."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Caution, Found, People, RawPost, SourceReader
from emojikit.posts.sources.drafting import pick, titled
from emojikit.text.markup import render_html

STAFF_ENROLLMENTS = "TeacherEnrollment", "TaEnrollment", "DesignerEnrollment"
_INCOMPLETE = Caution(
    "This list of Canvas entries has only the ten latest replies to some of them. "
    "The topic's /view has all replies, and so does emojikit fetch."
)


def recognises(fields: Set[str]) -> bool:
    is_entry = bool(fields & {"read_state", "rating_sum"}) and bool(fields & {"message", "deleted"})
    is_topic = {"discussion_type", "message"} <= fields
    return ("id" in fields and (is_entry or is_topic)) or {"participants", "view"} <= fields


def read(export: Record, origin: Origin) -> Iterator[Found]:
    """A topic may come with the fields of its view, or with those under `view`."""
    view = export | export["view"] if isinstance(export.get("view"), dict) else export
    people = {person["id"]: person for person in view.get("participants") or ()}
    yield People(person.get("display_name") for person in people.values())
    topic: RawPost = {"document": origin.stem}
    if "discussion_type" in export:
        topic |= {"title": export["title"], "topic": export["id"], "url": export.get("html_url")}
        yield (prompt := topic | _prompt(export, people))
        # A teacher's topic holds many conversations. A student's is one, and asks its question.
        if prompt["role"] == "student":
            topic["thread"] = prompt["id"]
        entries = view.get("view") or ()
    else:
        entries = view.get("view", [export])
    # `new_entries` are those that were written or changed since Canvas last built the view.
    yield from _entries([*entries], view.get("new_entries") or [], people, topic, origin.stem)


def _prompt(topic: Record, people: Record) -> RawPost:
    author = topic.get("author") or {}
    is_staff = topic.get("is_announcement") or topic.get("assignment_id")
    return {
        "id": f"topic-{topic['id']}",
        "text": titled(topic["title"], render_html(topic["message"] or "").text),
        "author": author.get("id"),
        "author_name": author.get("display_name") or topic.get("user_name"),
        "role": "staff" if is_staff else _role(people.get(author.get("id", ""), author)),
        "created_at": pick(topic, "posted_at created_at"),
        "thread": f"topic-{topic['id']}",
    }


def _entries(
    view: list[Record], new: list[Record], people: Record, topic: RawPost, document: str | None
) -> Iterator[Found]:
    entries: dict[object, Record] = {}
    waiting = [(entry, None) for entry in reversed([*view, *new])]
    while waiting:
        entry, parent = waiting.pop()
        entries[entry["id"]] = entry | {"parent_id": entry.get("parent_id") or parent}
        replies = entry.get("replies") or (entry.get("recent_replies") or [])[::-1]
        # Recent replies are listed flat under the top entry, whichever they answer.
        waiting += [(reply, entry["id"]) for reply in reversed(replies)]
        if entry.get("has_more_replies"):
            yield _INCOMPLETE
    threads: dict[object, object] = {}
    for entry_id, entry in entries.items():
        parent = entry["parent_id"]
        thread = threads[entry_id] = topic.get("thread") or threads.get(parent, parent) or entry_id
        if entry.get("deleted"):
            yield Dropped("deleted", str(entry_id), document, str(thread))
            continue
        person = people.get(entry.get("user_id", "")) or entry.get("user") or {}
        yield topic | {
            "id": entry_id,
            "text": render_html(entry["message"] or "").text,
            "author": entry.get("user_id"),
            "author_name": person.get("display_name") or entry.get("user_name"),
            "role": _role(person),
            "created_at": entry.get("created_at"),
            "thread": thread,
            "parent": parent or topic.get("thread"),
            "url": topic.get("url") and f"{topic['url']}?entry_id={entry_id}",
        }


def _role(person: Record) -> str | None:
    roles = person.get("course_roles") or [e["type"] for e in person.get("enrollments") or ()]
    return ("staff" if set(roles) & set(STAFF_ENROLLMENTS) else "student") if roles else None


SOURCE = SourceReader("Canvas", recognises, read)
