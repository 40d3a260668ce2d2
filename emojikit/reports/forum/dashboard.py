"""The instructor's page: where a class is confused, and what is still waiting for an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emojikit.embeddings.exporting import csv_bytes
from emojikit.reports.forum import findings
from emojikit.reports.forum.browsing import Browser, colours_of
from emojikit.reports.forum.course import Course, Evidence, Place
from emojikit.reports.forum.notes import NOWHERE, Note, answered
from emojikit.reports.forum.tallies import Tally
from emojikit.reports.page import Figure, Page, Row, Section
from emojikit.reports.steps import ReportOptions
from emojikit.reports.wording import counted, day, listed, percent

_MOST_RANKED, _MOST_WAITING = 5, 100
_FEW_POSTS = 20  # for a percentage

Ranking = list[tuple[Place, Tally]]


@dataclass(frozen=True)
class View:
    """All that the page shows of one kind of evidence."""

    id: str
    title: str
    ranking: Section
    ranked: Sequence[Row]
    unanswered: Section
    waiting: Sequence[Row]
    charts: Sequence[Section]


def dashboard(options: ReportOptions) -> Page:
    return _Dashboard(Course(options)).page()


class _Dashboard:
    def __init__(self, course: Course) -> None:
        self._course, self._colours = course, colours_of(course.evidence)
        documents = {place.passage[0] for place in course.places}
        self._titles: Mapping[Place, str] = {
            place: _title(place, with_document=len(documents) > 1) for place in course.places
        }
        self._place_of = {place.passage: place for place in course.places}
        kinds = {"thread" if p.is_thread else "passage" for p in course.places if p.passage[1]}
        self._unit = "thread" if kinds == {"thread"} else "passage"
        self._rankings = {each.id: self._ranking(each) for each in course.evidence}
        leaders = {p.passage for found in self._rankings.values() for p, _ in found[:_MOST_RANKED]}
        self._browser = Browser(course, leaders)
        asking = course.asking
        self._answered = answered(
            course.notes, lambda reply: reply.is_staff or not asking.shown_by(reply.tags)
        )

    def page(self) -> Page:
        course = self._course
        views = [self._view(each) for each in course.evidence]
        sections = [s for view in views for s in (view.ranking, view.unanswered, *view.charts)]
        parts = {
            "views": views,
            "unit": self._unit,
            "has_reading": bool(course.options.reading),
            "unlisted": len(course.places) - len(self._browser.places),
            "models": listed(course.models),
            "left_out": listed(f"{n:,} {reason}" for reason, n in course.left_out.items()),
            "knows_authors": any(note.author for note in course.notes),
            "is_quoting": bool(course.options.examples),
        }
        attachments = {}
        if course.options.figures:
            tables = {e.id: findings.heatmap_rows(e, course.places) for e in course.evidence}
            attachments = {
                f"{id}_passages.csv": csv_bytes(rows) for id, rows in tables.items() if rows
            }
        data = self._browser.data(self._titles, self._colours)
        headline, standfirst = self._headline(), self._standfirst()
        return Page(
            "forum", "Course forum", headline, standfirst, sections, parts, data, attachments
        )

    def _ranking(self, evidence: Evidence) -> Ranking:
        """By share, so that no passage wins on volume; but not on one student's word."""
        enough = [
            (self._place_of[passage], tally)
            for passage, tally in evidence.by_passage.items()
            if passage != NOWHERE and tally.students >= self._course.options.min_students
        ]
        return sorted(enough, key=lambda pair: (-pair[1].share, -pair[1].students, pair[0].passage))

    def _headline(self) -> str:
        for evidence in self._course.evidence:
            for place, tally in self._rankings[evidence.id][:1]:
                part = f"{len(tally.affected)} of {tally.posts}"
                part = part if tally.posts < _FEW_POSTS else f"{percent(tally.share)} of"
                return (
                    f"Look first at {self._titles[place]}, where {part} posts {_showing(evidence)}"
                )
        return _overall(self._course.evidence[0])

    def _standfirst(self) -> str:
        notes = [note for note in self._course.notes if not note.is_staff]
        days = sorted(note.created_at for note in notes if note.created_at)
        words = counted(len(notes), "post")
        if students := len({note.author for note in notes} - {None}):
            by = "by" if all(note.author for note in notes) else "by at least"
            words += f" {by} {counted(students, 'student')}"
        if days:
            first, last = day(days[0]), day(days[-1])
            words += f", on {first}" if first == last else f", from {first} to {last}"
        kinds = {
            ("said", "guessed"): "Their own labels and the model's guesses are counted apart.",
            ("said",): "Every count comes from the posts' own labels.",
            ("guessed",): "Every label here is a model's guess, not something that a student said.",
            (
                "marks",
            ): "They have neither tags nor predictions, so this page goes by question marks.",
        }
        return f"{words}. {kinds[tuple(each.id for each in self._course.evidence)]}"

    def _view(self, evidence: Evidence) -> View:
        unit, ranking, waiting = self._unit, self._rankings[evidence.id], self._waiting(evidence)
        heatmap = findings.heatmap(evidence, self._titles, unit)
        by_passage = findings.together_in_passages(evidence, unit)
        charts = [
            ("weeks", "Week by week", findings.trends(evidence, self._colours),
             "Each line is a label's share of that week's posts, and the band is its 95% interval. "
             "All panels have the same scale."),
            ("table", f"Every label, {unit} by {unit}", heatmap,
             "The number of posts is in brackets. A post can have several labels or none, so a row "
             "need not add up to 100."),
            ("by-post", "Labels that share a post", findings.together_in_posts(evidence),
             "Lift is how many times more often two labels share a post than if they were "
             "independent. It is often under 1, because most posts have a single label."),
            ("by-passage", f"Labels that share a {unit}", by_passage,
             f"A busy {unit} has more of every label, so each count is first set against what the "
             f"{unit}'s size would lead one to expect."),
        ]  # fmt: skip
        return View(
            evidence.id,
            evidence.title,
            Section(
                f"{evidence.id}-ranking",
                f"{unit.capitalize()}s to look at first",
                [self._ranking_figure(evidence)],
                f"The order is by share of the {unit}'s posts, so a busy {unit} does not win on "
                f"volume. It takes {counted(self._course.options.min_students, 'student')} to be "
                "listed." * bool(ranking),
            ),
            [self._ranked_row(place, tally) for place, tally in ranking[:_MOST_RANKED]],
            Section(
                f"{evidence.id}-unanswered",
                "Questions still unanswered",
                [self._waiting_figure(evidence, waiting)],
                "A post is unanswered until somebody else replies to it. A reply that is itself "
                "tagged as a question or as confused does not count. The newest come first."
                * bool(waiting),
            ),
            [
                self._browser.quote(note)
                | {"labels": labels, "title": self._titles[self._place_of[note.passage]]}
                for note, labels in (waiting or [])[:_MOST_WAITING]
            ],
            [
                Section(f"{evidence.id}-{id}", title, [figure], how * bool(figure.chart))
                for id, title, figure, how in charts
                if figure and (len(evidence.labels) > 2 or id == "weeks" or figure.chart)
            ],
        )

    def _ranked_row(self, place: Place, tally: Tally) -> Row:
        return {
            "title": self._titles[place],
            "index": self._browser.index[place.passage],
            "opening": self._browser.opening(place),
            "tally": tally,
        }

    def _ranking_figure(self, evidence: Evidence) -> Figure:
        ranking, fewest = self._rankings[evidence.id], self._course.options.min_students
        if not evidence.affect.shown_by(evidence.labels):
            note = "To rank by another label, give it to emojikit report with --affect."
            return Figure(f"{_overall(evidence)}.", note=note)
        if set(evidence.by_passage) == {NOWHERE}:
            return Figure(f"{_overall(evidence)}. They name no paragraph or thread to rank.")
        if not ranking:
            return Figure(
                f"No {self._unit} stands out: none has posts that {_showing(evidence)} from "
                f"{counted(fewest, 'student')}."
            )
        rows = [
            {"document": place.passage[0], "paragraph": place.passage[1], "share": tally.share}
            | {"posts": len(tally.affected), "of_posts": tally.posts, "students": tally.students}
            for place, tally in ranking[:1000]
        ]
        place, tally = ranking[0]
        finding = f"{_overall(evidence)}. In {self._titles[place]} it is {percent(tally.share)}."
        return Figure(finding, f"{evidence.id}_ranking", rows=rows)

    def _waiting(self, evidence: Evidence) -> list[tuple[Note, list[str]]] | None:
        """None where the export does not say what replies to what."""
        if not any(note.thread or note.parent for note in self._course.notes):
            return None
        asking = self._course.asking
        waiting = [
            (note, asked)
            for note, labels in evidence.labelled
            if id(note) not in self._answered
            # A model takes many a "Thanks!" for a call for help.
            if evidence.id != "guessed" or note.parent is None or note.has_question_mark
            if (asked := asking.among(labels))
        ]
        return sorted(waiting, key=lambda pair: pair[0].created_at or "")[::-1]

    def _waiting_figure(
        self, evidence: Evidence, waiting: list[tuple[Note, list[str]]] | None
    ) -> Figure:
        if waiting is None:
            return Figure("These posts do not say which reply to which, so this cannot be told.")
        if not waiting:
            return Figure("No post that asks for help is without an answer.")
        labels = dict.fromkeys(label for _, found in waiting for label in found)
        posts = counted(len(waiting), "post has", "posts have")
        finding = f"{posts} no answer, among those that {evidence.having_any(labels)}."
        note = f"The newest {_MOST_WAITING} are listed." * (len(waiting) > _MOST_WAITING)
        return Figure(finding, note=note)


def _title(place: Place, with_document: bool) -> str:
    document, within = place.passage
    if document and not within:
        return document
    return f"{place.name} of {document}" if with_document and document else place.name


def _showing(evidence: Evidence) -> str:
    return evidence.having_any(evidence.affect.among(evidence.labels) or evidence.affect.names[:1])


def _overall(evidence: Evidence) -> str:
    affected = sum(len(tally.affected) for tally in evidence.by_passage.values())
    share = percent(affected / len(evidence.labelled)) if affected else "none"
    return f"In all, {share} of the posts {_showing(evidence)}"
