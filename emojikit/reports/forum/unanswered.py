"""The posts that ask for help and have had none."""

from emojikit.reports.forum.course import Course
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.wording import counted

_MOST_LISTED, _MOST_SAVED = 100, 1000
_HOW_TO_READ = (
    "A post is unanswered until somebody else replies to it. A reply that is itself tagged as a "
    "question or as confused does not count. The last to be posted come first."
)


class Unanswered:
    def __init__(self, course: Course, evidence: Evidence) -> None:
        self._course, self._evidence = course, evidence
        self._knows_replies = any(note.thread or note.parent for note in course.notes)
        waiting = [
            (note, asked)
            for note, labels in (evidence.labelled if self._knows_replies else ())
            if note not in course.answered and (asked := course.asking.among(labels))
            # A model takes many a "Thanks!" for a call for help.
            if evidence.id != "guessed" or note.parent is None or note.has_question_mark
        ]
        self._waiting = sorted(waiting, key=lambda pair: pair[0].created_at or "")[::-1]

    def posts(self) -> list[Row]:
        course = self._course
        return [
            course.quote(note)
            | {"labels": labels, "title": course.title(course.place_of[note.passage])}
            for note, labels in self._waiting[:_MOST_LISTED]
        ]

    def section(self) -> Section:
        title = "Questions still unanswered"
        return Section(f"{self._evidence.id}-unanswered", title, [self._figure()], _HOW_TO_READ)

    def _figure(self) -> Figure:
        if not self._knows_replies:
            return Figure("These posts do not say which reply to which, so this cannot be told.")
        if not (waiting := self._waiting):
            return Figure("No post that asks for help is without an answer.")
        labels = dict.fromkeys(label for _, found in waiting for label in found)
        posts = counted(len(waiting), "post has", "posts have")
        finding = f"{posts} no answer, among those that {self._evidence.having_any(labels)}."
        rows = [
            {
                "id": None if self._course.masker.is_telling(note.id) else note.id,
                "created_at": note.created_at,
                "labels": found,
                "document": note.passage[0],
                "paragraph": note.passage[1],
            }
            for note, found in waiting[:_MOST_SAVED]
        ]
        remark = f"The last {_MOST_LISTED} are listed." if len(waiting) > _MOST_LISTED else ""
        return Figure(finding, f"{self._evidence.id}_unanswered", rows=rows, note=remark)
