"""A course's posts and readings, gathered for its dashboard."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from emojikit.affect.spelling import label_key, labels_in, usual_spellings
from emojikit.corpus.forum_tables import Passage, reading_order
from emojikit.posts.reader import PostReader
from emojikit.reports.forum.affects import CONFUSION, QUESTIONS, Affect, check_known, yes_among
from emojikit.reports.forum.notes import NOWHERE, Note, answered, passage_name, place
from emojikit.reports.forum.privacy import Masker, People
from emojikit.reports.forum.reading import locate, readings_by_document
from emojikit.reports.forum.strangers import WaryMasker
from emojikit.reports.forum.tallies import Labelled, Tally, guessed, said, tally_by
from emojikit.reports.steps import ReportOptions
from emojikit.reports.wording import day, listed, quoted
from emojikit.runtime.errors import EmojikitError
from emojikit.text.hashtags import FORUM_TAGS

QUESTION_MARK, _FLAGGED = "question mark", "flagged"
_STUDIED_CHARACTERS = 2_000_000  # of the posts, to learn which words are ordinary
_MOST_LABELS, _MOST_OTHER_TAGS, _FEWEST_USES = 40, 12, 5


@dataclass(frozen=True)
class Place:
    """A row of the heatmap: a paragraph, with or without posts, or a thread."""

    passage: Passage
    name: str
    text: str = ""
    is_heading: bool = False
    is_thread: bool = False


@dataclass(frozen=True)
class Evidence:
    """One source of labels. No count is ever taken over two."""

    id: str
    title: str
    having: str  # ends "These posts…", with {} for the labels
    labelled: Sequence[Labelled]
    affect: Affect

    def having_any(self, labels: Iterable[str]) -> str:
        return self.having.format(listed(map(quoted, labels), "or"))

    @cached_property
    def by_passage(self) -> dict[Passage, Tally]:
        return tally_by(lambda note: note.passage, self.labelled, self.affect)

    @cached_property
    def labels(self) -> Counter[str]:
        counts = Counter(label for _, labels in self.labelled for label in labels)
        return Counter(dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))))


class Course:
    def __init__(self, options: ReportOptions) -> None:
        self.options, self.models = options, Counter[str]()
        self._people, self._group_of = People(options.names), dict[str, str]()
        self._declared: set[str] = set()  # as tags or labels, where a typed hashtag may be anything
        self.notes, self.left_out = self._read()
        place(self.notes)
        self._number_telling_threads()
        self._settle_tags()
        self.places = self._lay_out()
        self.place_of = {each.passage: each for each in self.places}
        self.evidence = self._evidence()
        self._documents = {document for document, _ in self.place_of}
        kinds = {each.is_thread for each in self.places if each.passage[1]}
        self.knows_authors = any(note.author for note in self.notes)
        self.unit = "thread" if kinds == {True} else "passage"

    def title(self, place: Place) -> str:
        document, within = place.passage
        if document and not within:
            return document
        return (
            f"{place.name} of {document}" if document and len(self._documents) > 1 else place.name
        )

    def quote(self, note: Note) -> dict[str, str | None]:
        return {
            "text": self.masker.quote(note.text) if self.options.examples else "",
            "day": day(note.created_at) if note.created_at else "",
            "url": self.masker.link(note.url),
        }

    @cached_property
    def answered(self) -> set[int]:
        return answered(
            self.notes, lambda reply: reply.is_staff or not self.asking.shown_by(reply.tags)
        )

    @cached_property
    def masker(self) -> WaryMasker:
        stride = 1 + sum(len(note.text) for note in self.notes) // _STUDIED_CHARACTERS
        reading = " ".join(place.text for place in self.places)
        return WaryMasker(self._people, (note.text for note in self.notes[::stride]), reading)

    @cached_property
    def asking(self) -> Affect:
        """What calls for an answer. An affect that the user chose may be a happy one."""
        return Affect([*QUESTIONS, *CONFUSION, QUESTION_MARK, _FLAGGED], self._group_of)

    def _read(self) -> tuple[list[Note], Counter[str]]:
        reader, left_out = PostReader(self.options.source, self.options), Counter[str]()
        notes: dict[str | int, Note] = {}
        for post in reader:
            self._people.note(post)
            note = Note.of(post)
            if note.staff_only:
                left_out["private"] += 1
                continue
            declared = labels_in(post.get("labels"), separated=False)
            note.tags = [*note.tags, *declared]
            self._declared.update(declared, labels_in(post.get("tags"), separated=False))
            if isinstance(renamed := post.get("label_groups"), dict):
                self._group_of |= renamed
            if isinstance(model := post.get("model"), str):
                self.models[model] += 1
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
        masker, threads = Masker(self._people), dict.fromkeys(note.thread for note in self.notes)
        telling = filter(masker.is_telling, threads)
        numbers = {thread: f"no. {number}" for number, thread in enumerate(telling, 1)}
        for note in self.notes:
            note.thread = numbers.get(note.thread, note.thread)

    def _settle_tags(self) -> None:
        """Keep the tags that the course uses, each in one spelling."""
        used = [tag for note in self.notes for tag in note.tags]
        spellings, wanted = usual_spellings(used), self.options.tags
        if not wanted:
            uses = Counter(map(label_key, used))
            fewest = max(_FEWEST_USES, len(self.notes) / 100)
            common = [key for key, count in uses.most_common(_MOST_OTHER_TAGS) if count >= fewest]
            declared = {*map(label_key, self._declared)}
            common += [key for key, _ in uses.most_common() if key in declared][:_MOST_LABELS]
            wanted = [*FORUM_TAGS, *CONFUSION, *common]
        keys = {*map(label_key, [*wanted, *self.options.affect])}
        spelling = {tag: spellings[label_key(tag)] for tag in {*used} if label_key(tag) in keys}
        for note in self.notes:
            note.tags = [*dict.fromkeys(spelling[tag] for tag in note.tags if tag in spelling)]

    def _lay_out(self) -> list[Place]:
        """In reading order. Anchors that mean the same paragraph of a reading become one."""
        anchors: defaultdict[str, set[str]] = defaultdict(set)
        for note in self.notes:
            anchors[note.document].update([note.anchor] if note.anchor else [])
        places, same = list[Place](), dict[Passage, str]()
        for document, paragraphs in readings_by_document(self.options.reading, anchors).items():
            located = locate(anchors[document], paragraphs)
            if not located:
                raise EmojikitError(
                    f"no post's `anchor` is a paragraph of the reading for {document or 'them'}",
                    hint="Give the very HTML that students annotated, or leave --reading out.",
                )
            if missed := len(anchors[document]) - len(located):
                logging.getLogger(__name__).warning(
                    "anchors that are not in the reading, and are listed after it: %d", missed
                )
            anchor_at = {index: anchor for anchor, index in sorted(located.items())}
            same |= {(document, anchor): anchor_at[index] for anchor, index in located.items()}
            number = 0
            for index, paragraph in enumerate(paragraphs):
                number += not paragraph.is_heading
                name = "Heading" if paragraph.is_heading else f"Paragraph {number}"
                passage = document, anchor_at.get(index, f"\0{index}")
                places.append(Place(passage, name, paragraph.text, paragraph.is_heading))
        for note in self.notes:
            if note.anchor:
                note.anchor = same.get(note.passage, note.anchor)
        laid_out = {place.passage for place in places}
        others = {note.passage: note for note in self.notes if note.passage not in laid_out}
        for passage in sorted(
            others, key=lambda passage: (passage == NOWHERE, reading_order(passage))
        ):
            note = others[passage]
            is_thread = bool(note.thread and not note.anchor)
            places.append(Place(passage, passage_name(note), is_thread=is_thread))
        return sorted(places, key=lambda place: reading_order((place.passage[0] or "\uffff", "")))

    def _evidence(self) -> list[Evidence]:
        tagged: Sequence[Labelled] = said(self.notes)
        predicted: Sequence[Labelled] = guessed(self.notes)
        tags, guesses = ({a for _, found in each for a in found} for each in (tagged, predicted))
        asked = self.options.affect
        check_known(asked, [*sorted(tags | guesses), *FORUM_TAGS], self._group_of)
        affect = Affect.chosen(asked, tags | guesses, self._group_of)
        # A label without a # or an emoji is a coder's, not the writer's.
        is_coded = any(tag[0].isalnum() for tag in tags)
        given, seen = (
            "are labelled {}" if is_coded else "are tagged {}",
            "look like {} to the model",
        )
        if affect.shown_by(yes_among(tags | guesses)):  # "true" says little, and "false" drowns it
            tagged, predicted = (
                [(note, [_FLAGGED] * affect.shown_by(labels)) for note, labels in each]
                for each in (tagged, predicted)
            )
            given, seen = "are flagged by their labels", "are flagged by the model"
            affect = Affect([_FLAGGED])
        evidence = []
        if tags:
            title = "What the labels say" if is_coded else "What students said"
            evidence.append(Evidence("said", title, given, tagged, affect))
        if predicted:
            evidence.append(Evidence("guessed", "What the model guessed", seen, predicted, affect))
        if evidence:
            return evidence
        marked = [(note, [QUESTION_MARK] * note.has_question_mark) for note, _ in tagged]
        having, asks = "have a question mark", Affect([QUESTION_MARK])
        return [Evidence("marks", "Question marks", having, marked, asks)]
