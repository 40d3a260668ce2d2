"""A Canvas course, through Canvas's REST API."""

import re
from collections.abc import Iterator

from emojikit.forum.fetching.course import Contents, Discussion
from emojikit.forum.fetching.site import Gone, Query, Refused, Site
from emojikit.posts.blocks import Origin
from emojikit.posts.record import Record
from emojikit.posts.sources import canvas
from emojikit.runtime.errors import EmojikitError, UsageError

_SHOWN_IN_LIST = "title", "message", "last_reply_at", "discussion_subentry_count"


class CanvasCourse:
    token_help = "In Canvas, make a token under Account, Settings, New Access Token."

    def __init__(self, address: str, token: str | None, user: str | None) -> None:
        if not (match := re.match(r"([^?#]+?)(?:/api/v1)?/courses/(\d+)(?:[/?#]|$)", address)):
            raise UsageError("a Canvas course's address is like https://school.example/courses/17")
        self.site = Site(match[1], token, {"Authorization": f"Bearer {token}"})
        self.id = match[2]

    def staff(self) -> set[str] | None:
        types = [("type[]", kind) for kind in canvas.STAFF_ENROLLMENTS]
        enrollments = self._pages(f"courses/{self.id}/enrollments", types)
        return {str(e["user_id"]) for e in enrollments if e["type"] in canvas.STAFF_ENROLLMENTS}

    def discussions(self) -> Iterator[Discussion]:
        course, groups = f"courses/{self.id}", set()
        for query in [], [("only_announcements", "true")]:
            for topic in self._pages(f"{course}/discussion_topics", query):
                if topic.get("published", True):
                    groups |= {
                        child["group_id"] for child in topic.get("group_topic_children") or ()
                    }
                    yield _discussion(course, topic | ({"is_announcement": True} if query else {}))
        # Each group discusses its own copy of a group discussion.
        for group in (f"groups/{number}" for number in sorted(groups)):
            try:
                topics = list(self._pages(f"{group}/discussion_topics", []))
            except (Refused, Gone):  # a teacher may be limited to one section
                continue
            yield from (_discussion(group, topic) for topic in topics)

    def read(
        self, discussion: Discussion, staff: set[str] | None, etag: str | None
    ) -> Contents | None:
        topic = discussion.listing
        path = f"/{topic['context']}/discussion_topics/{topic['id']}"
        # The view is cached, and without its new entries may be minutes behind.
        reply = self.site.get(f"/api/v1{path}/view", [("include_new_entries", 1)], etag)
        if (view := reply.content) is None:
            return None
        author = topic.get("author") or {}
        for person in [author, *view["participants"]] if staff else ():
            is_staff = str(person.get("id")) in (staff or ())
            person["course_roles"] = canvas.STAFF_ENROLLMENTS if is_staff else ["StudentEnrollment"]
        # A title names a place only if staff wrote it. Otherwise it is a student's words.
        is_set_by_staff = str(author.get("id")) in (staff or ()) or any(
            map(topic.get, ("is_announcement", "assignment_id", "root_topic_id"))
        )
        origin = Origin(path, stem=topic["title"] if is_set_by_staff else "Other discussions")
        export = {"discussion_type": None, "message": "", "html_url": self.site.address + path}
        found = list(canvas.read(export | topic | view, origin))
        is_copy = topic.get("root_topic_id")
        return Contents([f for f in found if not (is_copy and _is_prompt(f))], reply.etag)

    def _pages(self, path: str, query: Query) -> Iterator[Record]:
        reply, seen = self.site.get(f"/api/v1/{path}", [*query, ("per_page", 100)]), set()
        yield from reply.content
        while reply.next_page:
            if reply.next_page in seen:
                raise EmojikitError(
                    f"{self.site.host} gives the same page of {path} again and again"
                )
            seen.add(reply.next_page)
            reply = self.site.get(reply.next_page)
            yield from reply.content


def _discussion(context: str, topic: Record) -> Discussion:
    marker = [topic.get(field) for field in _SHOWN_IN_LIST]
    last_active = topic.get("last_reply_at") or topic.get("posted_at")
    return Discussion(str(topic["id"]), marker, last_active, topic | {"context": context})


def _is_prompt(found: object) -> bool:
    return isinstance(found, dict) and str(found["id"]).startswith("topic-")
