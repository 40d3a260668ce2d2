"""What students said and what a model guessed, as sources of labels that are never mixed."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from emojikit.classify.spelling import label_key, usual_spellings
from emojikit.commands.report import ReportOptions
from emojikit.corpus.forum_tables import Passage
from emojikit.reports.forum.affects import CONFUSION, Affect, check_known, yes_among
from emojikit.reports.forum.notes import Note
from emojikit.reports.forum.tallies import Labelled, Tally, guessed, said, tally_by
from emojikit.runtime.wording import listed, quoted
from emojikit.text.hashtags import FORUM_TAGS

QUESTION_MARK, FLAGGED = "question mark", "flagged"
_MOST_LABELS, _MOST_OTHER_TAGS, _MOST_DRAWN = 40, 12, 12
_FEWEST_USES = 5


@dataclass(frozen=True)
class Evidence:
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

    @property
    def leading_labels(self) -> list[str]:
        """As many as a figure can show: those that are watched, then the commonest."""
        return [*dict.fromkeys([*self.affect.among(self.labels), *self.labels])][:_MOST_DRAWN]


def settle_tags(notes: Sequence[Note], declared: Collection[str], options: ReportOptions) -> None:
    """Keep the tags that the course uses, each in one spelling. A typed hashtag may be anything."""
    used = [tag for note in notes for tag in note.tags]
    spellings, wanted = usual_spellings(used), options.tags
    if not wanted:
        uses, in_fields = Counter(map(label_key, used)), {*map(label_key, declared)}
        fewest = max(_FEWEST_USES, len(notes) / 100)
        common = [key for key, count in uses.most_common(_MOST_OTHER_TAGS) if count >= fewest]
        common += [key for key, _ in uses.most_common() if key in in_fields][:_MOST_LABELS]
        wanted = [*FORUM_TAGS, *CONFUSION, *common]
    keys = {*map(label_key, [*wanted, *options.affect])}
    spelling = {tag: spellings[label_key(tag)] for tag in {*used} if label_key(tag) in keys}
    for note in notes:
        note.tags = [*dict.fromkeys(spelling[tag] for tag in note.tags if tag in spelling)]


def gather_evidence(
    notes: Sequence[Note], asked: Sequence[str], group_of: Mapping[str, str]
) -> list[Evidence]:
    """Tags, guesses or both; or question marks, where there is neither."""
    tagged, predicted = said(notes), guessed(notes)
    tags = {tag for _, found in tagged for tag in found}
    labels = tags | {guess for _, found in predicted for guess in found}
    check_known(asked, [*sorted(labels), *FORUM_TAGS], group_of)
    if not (tags or predicted):
        marked = [(note, [QUESTION_MARK] * note.has_question_mark) for note, _ in tagged]
        having, asks = "have a question mark", Affect([QUESTION_MARK])
        return [Evidence("marks", "Question marks", having, marked, asks)]
    affect = Affect.chosen(asked, labels, group_of)
    is_coded = any(tag[0].isalnum() for tag in tags)  # a writer's own has a # or is an emoji
    given = "are labelled {}" if is_coded else "are tagged {}"
    seen = "look like {} to the model"
    if affect.shown_by(yes_among(labels)):  # "true" says little, and "false" drowns it
        tagged, predicted = _as_flags(tagged, affect), _as_flags(predicted, affect)
        given, seen = "are flagged by their labels", "are flagged by the model"
        affect = Affect([FLAGGED])
    evidence = []
    if tags:
        title = "What the labels say" if is_coded else "What students said"
        evidence.append(Evidence("said", title, given, tagged, affect))
    if predicted:
        evidence.append(Evidence("guessed", "What the model guessed", seen, predicted, affect))
    return evidence


def _as_flags(labelled: Iterable[Labelled], affect: Affect) -> list[Labelled]:
    return [(note, [FLAGGED] * affect.shown_by(labels)) for note, labels in labelled]
