"""The instructor's page: where a class is confused, and what is still waiting for an answer."""

from collections.abc import Mapping

from emojikit.commands.report import ReportOptions
from emojikit.posts.writers.csv_files import csv_bytes
from emojikit.reports.forum.colours import colours_of
from emojikit.reports.forum.course import Course
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.heatmap import heatmap_rows, heatmap_sections
from emojikit.reports.forum.listing import Listing
from emojikit.reports.forum.pairs import pair_sections
from emojikit.reports.forum.ranking import Ranking
from emojikit.reports.forum.trends import weeks_section
from emojikit.reports.forum.unanswered import Unanswered
from emojikit.reports.page import Page, Section
from emojikit.runtime.wording import counted, day, listed

_SOURCES = {
    "said guessed": "Their own labels and the model's guesses are counted apart.",
    "said": "Every count comes from the posts' own labels.",
    "guessed": "Every label here is a model's guess, not something that a student said.",
    "marks": "They have neither tags nor predictions, so this page goes by question marks.",
}


class View:
    """All that the page shows of one kind of evidence."""

    def __init__(self, course: Course, evidence: Evidence, colours: Mapping[str, str]) -> None:
        self.evidence = evidence
        self.ranking, self.unanswered = Ranking(course, evidence), Unanswered(course, evidence)
        self.charts = [
            weeks_section(evidence, colours),
            *heatmap_sections(course, evidence),
            *pair_sections(evidence, course.unit),
        ]

    @property
    def sections(self) -> list[Section]:
        return [self.ranking.section(), self.unanswered.section(), *self.charts]


def dashboard(options: ReportOptions) -> Page:
    course = Course(options)
    colours = colours_of(course.evidence)
    views = [View(course, each, colours) for each in course.evidence]
    # The page opens on what students said, unless only the model has a passage to point to.
    views.sort(key=lambda view: not view.ranking.leaders)
    listing = Listing(
        course, {place.passage for view in views for place, _ in view.ranking.leaders}
    )
    parts = {
        "views": views,
        "course": course,
        "listing": listing,
        "models": listed(course.models),
        "left_out": listed(f"{count:,} {reason}" for reason, count in course.left_out.items()),
    }
    return Page(
        kind="forum",
        title="Course forum",
        headline=views[0].ranking.headline(),
        standfirst=_standfirst(course),
        sections=[section for view in views for section in view.sections],
        parts=parts,
        data=listing.data(colours),
        attachments=_all_passages(course) if options.figures else {},
    )


def _standfirst(course: Course) -> str:
    notes = [note for note in course.notes if not note.is_staff]
    words = counted(len(notes), "post")
    if students := len({note.author for note in notes} - {None}):
        by = "by" if all(note.author for note in notes) else "by at least"
        words += f" {by} {counted(students, 'student')}"
    if times := [note.created_at for note in notes if note.created_at]:
        first, last = day(min(times)), day(max(times))
        words += f", on {first}" if first == last else f", from {first} to {last}"
    return f"{words}. {_SOURCES[' '.join(each.id for each in course.evidence)]}"


def _all_passages(course: Course) -> Mapping[str, bytes]:
    tables = {each.id: heatmap_rows(each, course.places) for each in course.evidence}
    return {f"{name}_passages.csv": csv_bytes(rows) for name, rows in tables.items() if rows}
