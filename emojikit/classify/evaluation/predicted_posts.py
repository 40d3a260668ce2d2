"""Read predicted posts back as arrays."""

import logging
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from emojikit.classify.arrays import Booleans, Floats
from emojikit.classify.data.examples import count_labels, number_alike
from emojikit.classify.data.label_groups import read_groups
from emojikit.classify.data.label_normalization import (
    MISSING,
    cells_are_separated,
    label_key,
    labels_in,
    tidy,
    twin_keys,
    usual_spellings,
)
from emojikit.classify.data.labelling import Labelling, field_value
from emojikit.classify.evaluation.outcomes import Outcomes, have_question_marks
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.posts.reader import PostReader
from emojikit.posts.record import are_probabilities, is_set
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath
from emojikit.runtime.workers import without_garbage_collection
from emojikit.text.fingerprint import fingerprint

logger = logging.getLogger(__name__)


class PredictedPost(NamedTuple):
    id: str | None
    text: str
    author: str | None
    seen: Any  # what it holds by way of true labels
    prediction: Any
    probabilities: dict[str, float]
    in_training: bool


@dataclass(frozen=True)
class Predictions:
    """All the posts, in order. Those without true labels have a row of zeros in the targets."""

    posts: list[PredictedPost]
    outcomes: Outcomes
    labelled: Booleans  # for each post, whether its truth is known
    dropped: Counter[str]

    def scorable(self) -> Self:
        return self.where(self.labelled, "no label")

    def unlearnt(self) -> Self:
        return self.where(np.array([not post.in_training for post in self.posts]), "learnt from")

    def where(self, kept: Booleans, reason: str) -> Self:
        rows = np.flatnonzero(kept)
        dropped = self.dropped + Counter({reason: len(self.posts) - len(rows)})
        posts = [self.posts[row] for row in rows.tolist()]
        return type(self)(posts, self.outcomes.take(rows), self.labelled[rows], dropped)


@without_garbage_collection()
def read_predictions(
    reader: PostReader, labelling: Labelling, needs: str, groups: StrPath | None = None
) -> Predictions:
    """`needs` is the field without which a post is an error."""
    posts, group_of, hint = [], {}, "Give it what `predict` wrote."
    for post in reader:
        probabilities = field_value(post, "probabilities") or {}
        if field_value(post, needs) is None:
            raise EmojikitError(f"{reader.where}: the post has no `{needs}`", hint)
        if probabilities and not are_probabilities(probabilities):
            raise EmojikitError(
                f"{reader.where}: `probabilities` are not from 0 to 1, by label", hint
            )
        if isinstance(post.get("label_groups"), dict):
            group_of.update(post["label_groups"])
        known = post.get("id"), post.get("text", ""), post.get("author"), labelling.look(post)
        learnt = is_set(post.get("in_training"))
        posts.append(PredictedPost(*known, field_value(post, "prediction"), probabilities, learnt))
    if not posts:
        raise EmojikitError(f"there are no predictions. {reader.counts.describe()}")

    outcomes, offered = _as_arrays(posts, labelling, group_of)
    if groups:
        outcomes = outcomes.merged(read_groups(groups, outcomes.labels, predicted=True))
    elif needs == "prediction":
        _check_overlap(outcomes, offered)
    none_applies = np.array([labelling.says_none_applies(post.seen) for post in posts])
    labelled = np.asarray(outcomes.targets.any(axis=1) | (none_applies & outcomes.multi_label))
    return Predictions(posts, outcomes, labelled, reader.counts.dropped)


def _as_arrays(
    posts: list[PredictedPost], labelling: Labelling, group_of: dict[str, str]
) -> tuple[Outcomes, int]:
    """Also how many of the labels are the model's; the rest are true of some post, but unknown."""
    offered = list(dict.fromkeys(chain.from_iterable(post.probabilities for post in posts)))
    # The model's own spellings and order come first.
    names = {label_key(label): tidy(label) for label in offered}
    separated = cells_are_separated(cell for post in posts for cell in (post.seen, post.prediction))

    def read(cell: Any) -> list[str]:
        whole = isinstance(cell, str) and label_key(cell) in names
        return [tidy(cell)] if whole else labels_in(cell, separated=separated)

    given, stated = [read(p.prediction) for p in posts], [read(p.seen) for p in posts]
    if set(offered) == {LABEL, OTHER_LABEL}:
        for post, found in zip(posts, stated, strict=True):
            found += [OTHER_LABEL] * labelling.says_none_applies(post.seen)
    multi_label = any(isinstance(p.prediction, list) for p in posts) or max(map(len, given)) > 1
    names |= {k: a for k, a in usual_spellings(chain(*given)).items() if k not in names}

    twins = twin_keys({*names, *map(label_key, chain(*stated))})
    in_group = {twin: key for key, twin in twins.items() if key in names}
    in_group |= {label_key(part): key for key, name in names.items() for part in name.split("+")}
    in_group |= {key: key for key in names}
    in_group |= {label_key(label): label_key(group) for label, group in group_of.items()}
    names |= {label_key(name): name for name in group_of.values() if label_key(name) not in names}

    def is_label(name: str) -> bool:
        """A text's other emoji and hashtags are not labels, but a field's other values are."""
        return label_key(name) in in_group or (labelling.source == "field" and name not in MISSING)

    stated = [[*filter(is_label, found)] for found in stated]
    unknown = {k: a for k, a in usual_spellings(chain(*stated)).items() if k not in in_group}
    truth = [[in_group.get(key, key) for key in {*map(label_key, found)}] for found in stated]
    names |= unknown

    keys = list(names)
    targets = count_labels(truth, keys)
    outcomes = Outcomes(
        labels=tuple(names.values()),
        targets=targets.clip(max=1) if multi_label else targets,
        predictions=count_labels([[*map(label_key, found)] for found in given], keys) > 0,
        probabilities=_matrix(posts, offered, keys),
        author_ids=number_alike(
            post.author or (fingerprint(post.text) if post.text else row)
            for row, post in enumerate(posts)
        ),
        has_question_mark=have_question_marks(post.text for post in posts),
        multi_label=multi_label,
    )
    return outcomes, len(names) - len(unknown)


def _matrix(posts: list[PredictedPost], offered: list[str], keys: list[str]) -> Floats | None:
    """NaN where `predict --top` left a probability out."""
    if not all(post.probabilities for post in posts):
        return None
    matrix = np.zeros((len(posts), len(keys)))
    columns = [keys.index(label_key(label)) for label in offered]
    matrix[:, columns] = np.array([[*map(p.probabilities.get, offered)] for p in posts], float)
    return matrix


def _check_overlap(outcomes: Outcomes, known_count: int) -> None:
    known, unknown = outcomes.labels[:known_count], outcomes.labels[known_count:]
    never_true = ~outcomes.targets[:, :known_count].any(axis=0)
    hint = "If the model learnt groups, give their file with --groups."
    if unknown and known_count > 1 and never_true.all():
        true, given = ", ".join(unknown[:5]), ", ".join(known[:5])
        raise EmojikitError(f"no true label ({true}) is among the predicted ones ({given})", hint)
    if unknown and never_true.any():
        logger.warning("never predicted, so always wrong: %s. %s", ", ".join(unknown[:12]), hint)
