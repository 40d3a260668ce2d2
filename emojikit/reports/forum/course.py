"""A course's posts and readings, gathered for its dashboard."""

from collections import Counter
from functools import cached_property

from emojikit.classify.spelling import labels_in
from emojikit.commands.report import ReportOptions
from emojikit.forum.quoting.known import People
from emojikit.forum.quoting.wary import WaryMasker
from emojikit.posts.reader import PostReader
from emojikit.posts.record import is_set
from emojikit.reports.forum.affects import CONFUSION, QUESTIONS, Affect
from emojikit.reports.forum.evidence import FLAGGED, QUESTION_MARK, gather_evidence, settle_tags
from emojikit.reports.forum.notes import Note, writings_of
from emojikit.reports.forum.places import Place, lay_out
from emojikit.reports.forum.reading import readings_by_document
from emojikit.reports.forum.threads import answered, fill_in_places
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import day


class Course:
    def __init__(self, options: ReportOptions) -> None:
        self.options, self.models = options, Counter[str]()
        self.in_training = 0  # posts that the model learnt from
        self._people, self._group_of = People(options.names), dict[str, str]()
        self._declared: set[str] = set()  # the labels that came in fields
        self.notes, self.left_out = self._read()
        fill_in_places(self.notes)
        settle_tags(self.notes, self._declared, options)

        self._documents = {note.document for note in self.notes}
        readings = readings_by_document(options.reading, self._documents)
        known_words = [paragraph.text for each in readings.values() for paragraph in each]
        known_words += {tag for note in self.notes for tag in note.tags}
        self.masker = WaryMasker(self._people, " ".join(known_words), writings_of(self.notes))
        self._number_telling_threads()

        self.places = lay_out(self.notes, readings)
        self.place_of = {each.passage: each for each in self.places}
        self.evidence = gather_evidence(self.notes, options.affect, self._group_of)
        self.knows_authors = any(note.author for note in self.notes)
        are_threads = {each.is_thread for each in self.places if each.passage[1]}
        self.unit = "thread" if are_threads == {True} else "passage"
        # What calls for an answer. An affect that the user chose may be a happy one.
        self.asking = Affect([*QUESTIONS, *CONFUSION, QUESTION_MARK, FLAGGED], self._group_of)

    def title(self, place: Place) -> str:
        document, within = place.passage
        if document and not within:
            return document
        is_one_of_several = document and len(self._documents) > 1
        return f"{place.name} of {document}" if is_one_of_several else place.name

    def quote(self, note: Note) -> dict[str, str | None]:
        return {
            "text": self.masker.quote(note.text) if self.options.examples else "",
            "day": day(note.created_at) if note.created_at else "",
            "url": self.masker.link(note.url),
        }

    @cached_property
    def answered(self) -> set[Note]:
        return answered(
            self.notes, lambda reply: reply.is_staff or not self.asking.shown_by(reply.tags)
        )

    def _read(self) -> tuple[list[Note], Counter[str]]:
        reader, left_out = (
            PostReader(self.options.source, self.options.read_settings()),
            Counter[str](),
        )
        notes: dict[str | int, Note] = {}
        for post in reader:
            self._people.learn_from(post)
            note = Note.of(post)
            if note.staff_only:
                left_out["private"] += 1
                continue
            for field in "labels", "tags":
                self._declared.update(labels_in(post.get(field), separated=False))
            if isinstance(renamed := post.get("label_groups"), dict):
                self._group_of |= renamed
            if isinstance(model := post.get("model"), str):
                self.models[model] += 1
            self.in_training += is_set(post.get("in_training"))
            # Only an id shows that a post came twice: two students may both write "Thanks".
            key = note.identity if note.id else len(notes)
            left_out["repeated"] += key in notes
            notes[key] = note
        left_out += reader.counts.dropped
        if all(note.is_staff for note in notes.values()):
            reasons = "".join(f", {count:,} {reason}" for reason, count in left_out.items())
            raise EmojikitError(
                f"no student's post is left for a dashboard: {reader.counts.read:,} read, "
                f"{len(notes):,} by staff{reasons}"
            )
        return list(notes.values()), left_out

    def _number_telling_threads(self) -> None:
        threads = dict.fromkeys(note.thread for note in self.notes)
        telling = filter(self.masker.is_telling, threads)
        numbers = {thread: f"no. {number}" for number, thread in enumerate(telling, 1)}
        for note in self.notes:
            note.thread = numbers.get(note.thread, note.thread)
