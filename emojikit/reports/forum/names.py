"""What the dashboard calls its places, runs and labels."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from emojikit.classify.needs_help.labels import LABEL
from emojikit.corpus.forum_tables import Passage
from emojikit.forum.dashboard import Dashboard
from emojikit.forum.evidence import FLAGGED
from emojikit.forum.views import View
from emojikit.runtime.wording import counted, listed, quoted

VIEW_TITLES = {
    "tags": "What students said",
    "labels": "What the labels say",
    "model": "What the model guessed",
}
_HAVING = {
    "tags": "are tagged {}",
    "labels": "are labelled {}",
    "model": "look like {} to the model",
}


class Names:
    def __init__(self, dashboard: Dashboard) -> None:
        self._dashboard = dashboard
        kinds = {place.kind for place in dashboard.places if place.passage[1]}
        self.unit = "thread" if kinds == {"thread"} else "passage"
        self.has_documents = sum(map(bool, dashboard.documents)) > 1
        self.writer = "student" if dashboard.authors else "post"

    def place(self, passage: Passage) -> str:
        (document, within), name = passage, self._dashboard.place_of[passage].name
        if document and not within:
            return document
        return f"{name} of {document}" if document and self.has_documents else name

    def run(self, run: str) -> str:
        return run.removeprefix(self._shared_start) or "No run"

    def students(self, count: int) -> str:
        return counted(count, self.writer)

    @cached_property
    def _shared_start(self) -> str:
        """Runs often differ only after the course's long name."""
        columns = zip(*(run.split(" ")[:-1] for run in self._dashboard.runs if run), strict=False)
        start = "".join(f"{words[0]} " for words in takewhile(lambda w: len({*w}) == 1, columns))
        return start if len(start) > 20 else ""


def having(view: View, labels: Iterable[str] = ()) -> str:
    """Ends the sentence "These posts …". By default the labels are those that are watched."""
    names = [*labels] or view.watched or [view.affect]
    if view.source == "model" and (names == [LABEL] or not view.labels):
        return "seem to need help"
    if names == [FLAGGED]:
        return f"are flagged by {'the model' if view.source == 'model' else 'their labels'}"
    return _HAVING[view.source].format(listed(map(quoted, names), "or"))
