"""The affect that an instructor watches, among tags, labels and groups of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.model_card import ModelCard
from emojikit.classify.needs_help.labels import LABEL
from emojikit.runtime.errors import EmojikitError, suggestion

CONFUSION = ("#lost", "#confused", "#confusion", "#confusing", "#urgent", "😖", LABEL)
QUESTIONS = ("#question", "❓")
_YES_AND_NO = ("true", "false"), ("yes", "no"), ("1", "0")


class Affect:
    """Covers a label by its name, by a member if it is a group, or by the group that it is in."""

    def __init__(self, names: Iterable[str], group_of: Mapping[str, str] | None = None) -> None:
        self.names = tuple(names)
        keys, renamed = {*map(label_key, self.names)}, (group_of or {}).items()
        self._keys = keys | {
            label_key(other)
            for pair in renamed
            for named, other in (pair, pair[::-1])
            if label_key(named) in keys
        }
        self._covered: dict[str, bool] = {}

    @classmethod
    def chosen(
        cls, asked: Sequence[str], labels: Collection[str], group_of: Mapping[str, str]
    ) -> "Affect":
        """What was asked for; else confusion; else, where labels say only yes or no, the yes."""
        if Affect(CONFUSION).shown_by(asked):  # for which the built-in model has its own word
            return cls([*asked, LABEL], group_of)
        return cls(asked or [*CONFUSION, *yes_among(labels)], group_of)

    def covers(self, label: str) -> bool:
        if label not in self._covered:
            names = label, *label.split("+")
            self._covered[label] = not self._keys.isdisjoint(map(label_key, names))
        return self._covered[label]

    def among(self, labels: Iterable[str]) -> list[str]:
        return [*filter(self.covers, labels)]

    def shown_by(self, labels: Iterable[str] | None) -> bool:
        return any(map(self.covers, labels or ()))

    def probability(self, probabilities: Mapping[str, float], *, multi_label: bool) -> float:
        """Labels that exclude each other add up."""
        chances = [chance for label, chance in probabilities.items() if self.covers(label)]
        return round(max([0, *chances]) if multi_label else min(1, sum(chances)), 6)


def groups_in(cards: Iterable[ModelCard]) -> dict[str, str]:
    """The group of each label that a model predicts under another name."""
    groups = (pair for card in cards for pair in card["groups"].items())
    return {label: name for name, labels in groups for label in labels if label != name}


def yes_among(labels: Iterable[str]) -> list[str]:
    """The word for yes, if these labels say only yes or no."""
    keys = {*map(label_key, labels)}
    return [yes for yes, no in _YES_AND_NO if keys and keys <= {yes, no}]


def check_known(asked: Sequence[str], labels: Sequence[str], group_of: Mapping[str, str]) -> None:
    """A mistyped affect would look like a class without troubles."""
    for name in asked:
        if not Affect.chosen([name], labels, group_of).shown_by(labels):
            raise EmojikitError(
                f"--affect: {name} is not among the labels", suggestion(name, list(labels))
            )
