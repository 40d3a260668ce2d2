"""What the page's script needs to draw the reading, within what a mail can carry."""

from collections.abc import Mapping
from typing import TypedDict

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.dashboard import Dashboard
from emojikit.forum.disclosure import ShownPost
from emojikit.forum.passages import Place
from emojikit.forum.views import View
from emojikit.reports.forum.names import Names
from emojikit.runtime.wording import day, one_line, shortened

MOST_RANKED = 5
_MOST_PLACES = 2000  # beside a reading's own paragraphs
_OPENING = 140


class PlaceData(TypedDict):
    document: int
    name: str
    text: str
    kind: str
    url: str | None


class QuoteData(TypedDict):
    text: str
    day: str
    url: str | None


class ViewData(TypedDict):
    labels: list[tuple[str, int, str]]  # each with its count and colour
    watched: list[str]
    # For each place: its posts, and for each label its number, its count and its quotes' numbers.
    tallies: list[tuple[int, list[list[int]]] | None]


class ScriptData(TypedDict):
    documents: list[str]
    places: list[PlaceData]
    quotes: list[QuoteData]
    evidence: dict[str, ViewData]


class Listing:
    """The places that the page lists: all of them, or else the ranked and the busiest."""

    def __init__(self, dashboard: Dashboard, names: Names) -> None:
        self._dashboard, self._names = dashboard, names
        ranked = {each.passage for view in dashboard.views for each in view.ranking[:MOST_RANKED]}
        ranked |= {topic.passage for topic in dashboard.topics if topic.passage}
        tallies = dashboard.views[0].by_passage

        def quietness(place: Place) -> int:
            return -tallies[place.passage].posts if place.passage in tallies else 0

        bare = [place for place in dashboard.places if not place.text]
        bare.sort(key=lambda place: (place.passage not in ranked, quietness(place)))
        kept = {*bare[:_MOST_PLACES]}
        self.places = [p for p in dashboard.places if p.text or (p in kept and p.kind != "thread")]
        self.places += sorted((p for p in bare[:_MOST_PLACES] if p.kind == "thread"), key=quietness)
        self.index = {place.passage: index for index, place in enumerate(self.places)}

    def opening(self, passage: Passage) -> str:
        """The first words of a paragraph, or the title or first words of a thread."""
        head = self._dashboard.heads.get(passage)
        of_thread = head and (head.title or (head.quote and one_line(head.quote.text)))
        return shortened(self._dashboard.place_of[passage].text or of_thread or "", _OPENING)

    def data(self, colours: Mapping[str, str]) -> ScriptData:
        dashboard, numbers = self._dashboard, dict[int, tuple[int, ShownPost]]()
        documents = {name: number for number, name in enumerate(dashboard.documents)}
        evidence = {view.id: self._view_data(view, colours, numbers) for view in dashboard.views}
        places = [
            PlaceData(
                document=documents[place.passage[0]],
                name=self._names.place(place.passage),
                text=place.text or self.opening(place.passage),
                kind=place.kind,
                url=head.url if (head := dashboard.heads.get(place.passage)) else None,
            )
            for place in self.places
        ]
        quotes = [
            QuoteData(
                text=post.quote.text,
                day=day(post.created_at) if post.created_at else "",
                url=post.url,
            )
            for _, post in numbers.values()
            if post.quote
        ]
        return ScriptData(documents=[*documents], places=places, quotes=quotes, evidence=evidence)

    def _view_data(
        self, view: View, colours: Mapping[str, str], numbers: dict[int, tuple[int, ShownPost]]
    ) -> ViewData:
        """`numbers` gathers the quoted posts, so that each is in the page once."""
        examples = self._dashboard.examples[view.id]

        def cell(passage: Passage, label: str, count: int) -> list[int]:
            posts = examples.get((passage, label), ())
            quotes = [numbers.setdefault(id(post), (len(numbers), post))[0] for post in posts]
            return [view.labels.index(label), count, *quotes]

        return ViewData(
            labels=[(label, view.whole.labels[label], colours[label]) for label in view.labels],
            watched=[*view.watched],
            tallies=[
                (tally.posts, [cell(place.passage, *pair) for pair in tally.labels.most_common()])
                if (tally := view.by_passage.get(place.passage))
                else None
                for place in self.places
            ],
        )
