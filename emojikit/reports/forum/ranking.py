"""Passages in the order in which they deserve an instructor's attention."""

from emojikit.corpus.forum_tables import Passage
from emojikit.reports.forum.course import Course
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.notes import NOWHERE
from emojikit.reports.forum.places import Place
from emojikit.reports.forum.tallies import Tally
from emojikit.reports.page import Figure, Section
from emojikit.runtime.wording import counted, percent, quoted
from emojikit.statistics.proportions import chance_of, is_beyond_chance

_MOST_LISTED, _MOST_SAVED = 5, 1000
_FEW_POSTS = 20  # for a percentage


class Ranking:
    """By share, so that no passage wins on volume; but not on one student's word.

    Those beyond chance go first, or a few tiny passages would push them off the list.
    """

    def __init__(self, course: Course, evidence: Evidence) -> None:
        self._course, self._evidence = course, evidence
        self._watched = evidence.affect.among(evidence.labels)
        self._showing = evidence.having_any(self._watched or evidence.affect.names[:1])
        self._ranked: list[tuple[Place, Tally]] = [
            (course.place_of[passage], tally)
            for passage, tally in evidence.by_passage.items()
            if passage != NOWHERE and tally.students >= course.options.min_students
        ]
        tallies = evidence.by_passage.values()
        self._affected = sum(len(tally.affected) for tally in tallies)
        self._tries = sum(tally.posts >= course.options.min_students for tally in tallies)
        self._ranked.sort(key=self._order)
        self.leaders = self._ranked[:_MOST_LISTED]

    def headline(self) -> str:
        evidence = self._evidence
        if self.leaders and self._stands_out(self.leaders[0][1]):
            place, tally = self.leaders[0]
            part = f"{len(tally.affected)} of {tally.posts}"
            part = part if tally.posts < _FEW_POSTS else f"{percent(tally.share)} of"
            return f"Look first at {self._course.title(place)}, where {part} posts {self._showing}"
        if self.leaders and len(evidence.by_passage) > 1:
            return f"{self._overall()}, and no {self._course.unit} clearly stands out"
        if self._watched or not evidence.labels:
            return self._overall()
        [(label, count)] = evidence.labels.most_common(1)
        share = percent(count / len(evidence.labelled))
        having = evidence.having_any([label])
        return f"The commonest label is {quoted(label)}: {share} of the posts {having}"

    def section(self) -> Section:
        unit, writer = self._course.unit, "student" if self._course.knows_authors else "post"
        students = counted(self._course.options.min_students, writer)
        how_to_read = (
            f"The order is by share of the {unit}'s posts, so a busy {unit} does not win on "
            "volume. Those whose share is too high for chance come first. "
            f"It takes {students} to be listed."
        )
        return Section(
            f"{self._evidence.id}-ranking",
            f"{unit.capitalize()}s to look at first",
            [self._figure() if self.leaders else self._why_none(students)],
            how_to_read,
        )

    def _order(self, ranked: tuple[Place, Tally]) -> tuple[bool, float, int, Passage]:
        place, tally = ranked
        return not self._stands_out(tally), -tally.share, -tally.students, place.passage

    def _stands_out(self, tally: Tally) -> bool:
        counts = len(tally.affected), tally.posts, self._affected, len(self._evidence.labelled)
        return len(self._evidence.by_passage) > 1 and is_beyond_chance(
            chance_of(*counts), self._tries
        )

    def _figure(self) -> Figure:
        rows = [
            {"document": place.passage[0], "paragraph": place.passage[1], "share": tally.share}
            | {"posts": len(tally.affected), "of_posts": tally.posts, "students": tally.students}
            for place, tally in self._ranked[:_MOST_SAVED]
        ]
        place, tally = self.leaders[0]
        finding = (
            f"In {self._course.title(place)}, {percent(tally.share)} of the posts {self._showing}, "
            f"against {percent(self._affected / len(self._evidence.labelled))} in all."
        )
        if not self._stands_out(tally):
            finding += " That could be chance."
        return Figure(finding, f"{self._evidence.id}_ranking", rows=rows)

    def _why_none(self, students: str) -> Figure:
        if not self._watched:
            wanted = (
                "the label asked for" if self._course.options.affect else "a label for confusion"
            )
            note = "To rank by another label, give it to emojikit report with --affect."
            return Figure(f"No post has {wanted}.", note=note)
        if set(self._evidence.by_passage) == {NOWHERE}:
            return Figure("These posts name no paragraph or thread, so there is nothing to rank.")
        return Figure(f"No {self._course.unit} stands out: it takes {students} to be listed.")

    def _overall(self) -> str:
        share = percent(self._affected / len(self._evidence.labelled)) if self._affected else "none"
        return f"In all, {share} of the posts {self._showing}"
