"""What the page's script needs to draw the reading, within what a mail can carry."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from emojikit.corpus.forum_tables import Passage
from emojikit.reports.forum.course import Course
from emojikit.reports.forum.evidence import Evidence
from emojikit.reports.forum.notes import Note
from emojikit.reports.forum.places import Place
from emojikit.runtime.wording import shortened

_MOST_PLACES = 2000  # beside a reading's own paragraphs
_QUOTED_BYTES = 1_000_000
_OPENING = 140


class Listing:
    """The places that the page lists: all of them, or else the ranked and the busiest."""

    def __init__(self, course: Course, ranked: Collection[Passage]) -> None:
        self._course = course
        tallies = course.evidence[0].by_passage

        def priority(place: Place) -> tuple[bool, int]:
            tally = tallies.get(place.passage)
            return place.passage not in ranked, -(tally.posts if tally else 0)

        bare = sorted((place for place in course.places if not place.text), key=priority)
        self._in_order = [place for place in course.places if place.text] + bare[:_MOST_PLACES]
        listed = {*self._in_order}
        threads = [place for place in self._in_order if place.is_thread]
        threads.sort(key=lambda place: priority(place)[1])
        self.places = [p for p in course.places if p in listed and not p.is_thread] + threads
        self.index = {place.passage: index for index, place in enumerate(self.places)}
        self._heads: dict[Passage, Note] = {}
        for note in sorted(
            course.notes, key=lambda note: (bool(note.parent), note.created_at or "")
        ):
            self._heads.setdefault(note.passage, note)

    def opening(self, place: Place) -> str:
        """The first words of a paragraph, or of the post that began a thread."""
        if place.is_thread and self._course.options.examples:
            return self._course.masker.quote(self._heads[place.passage].text, _OPENING)
        return shortened(place.text, _OPENING)

    def data(self, colours: Mapping[str, str]) -> dict[str, Any]:
        documents = [*dict.fromkeys(place.passage[0] for place in self.places)]
        numbers = {document: number for number, document in enumerate(documents)}
        quotes, examples = self._examples()
        return {
            "documents": documents,
            "places": [
                {
                    "document": numbers[place.passage[0]],
                    "name": self._course.title(place),
                    "text": place.text or self.opening(place),
                    "kind": "heading" if place.is_heading else "thread" * place.is_thread,
                }
                for place in self.places
            ],
            "quotes": quotes,
            "evidence": {
                each.id: {
                    "labels": [[label, n, colours[label]] for label, n in each.labels.items()],
                    "watched": found[0]
                    if len(found := each.affect.among(each.labels)) == 1
                    else None,
                    "tallies": self._tallies(each, examples),
                }
                for each in self._course.evidence
            },
        }

    def _tallies(self, evidence: Evidence, examples: Mapping[Any, list[int]]) -> list[Any]:
        """For each place: its posts, and for each label its number, count and examples."""
        numbers = {label: number for number, label in enumerate(evidence.labels)}
        return [
            (tally := evidence.by_passage.get(place.passage))
            and [
                tally.posts,
                [
                    [numbers[label], count, *examples.get((place.passage, evidence.id, label), ())]
                    for label, count in tally.labels.most_common()
                ],
            ]
            for place in self.places
        ]

    def _examples(self) -> tuple[list[Any], dict[Any, list[int]]]:
        quotes: list[Any] = []
        numbers: dict[Note, int] = {}
        examples, room = defaultdict(list), _QUOTED_BYTES
        for cell, note in self._candidates():
            if note not in numbers:
                numbers[note] = len(quotes)
                quotes.append(self._course.quote(note))
                room -= len(str(quotes[-1]).encode())
            examples[cell].append(numbers[note])
            if room < 0:
                break
        return quotes, examples

    def _candidates(self) -> Iterable[tuple[Any, Note]]:
        """The latest posts of each passage and label, in the order in which they deserve room."""
        rank = {place.passage: rank for rank, place in enumerate(self._in_order)}
        candidates, wanted = [], self._course.options.examples
        for evidence in self._course.evidence:
            taken: defaultdict[Any, int] = defaultdict(int)
            by_date = sorted(evidence.labelled, key=lambda pair: pair[0].created_at or "")
            for note, labels in reversed(by_date):
                for label in labels if note.passage in rank and note.text.strip() else ():
                    cell = note.passage, evidence.id, label
                    if (turn := taken[cell]) < wanted:
                        taken[cell] += 1
                        is_watched = evidence.affect.covers(label)
                        worth = (1 + rank[note.passage]) * (1 + turn) * (1 if is_watched else 4)
                        candidates.append((worth, cell, note))
        candidates.sort(key=lambda candidate: candidate[0])
        return ((cell, note) for _, cell, note in candidates)
