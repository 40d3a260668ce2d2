"""Posts in, the same posts out with `prediction` and `probabilities`."""

import logging
import shutil
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.classifier import Classifier
from emojikit.classify.data.label_groups import Groups, group_of_each
from emojikit.classify.data.labelling import needs_help_among
from emojikit.classify.model_card import MODEL_CARD, ModelCard
from emojikit.classify.models.interface import Explainable
from emojikit.classify.models.registry import BUILTIN, KINDS
from emojikit.classify.needs_help.labels import LABEL
from emojikit.classify.saved_scores import is_too_early_to_score, saved_card
from emojikit.classify.settings import Hardware
from emojikit.classify.uncertainty_sampling import PICKED, Candidate, least_sure
from emojikit.posts.account import ReadCounts
from emojikit.posts.reader import PostReader
from emojikit.posts.record import DrivingWord, Job, Post, as_record
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.files import json_document, open_output
from emojikit.runtime.paths import StrPath

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

_DECIMALS = 6
# Only some posts get these, so an earlier model's would otherwise stay.
_OCCASIONAL_FIELDS = "in_training", "label_groups", "alert_thresholds", "explanation", MODEL_CARD


@dataclass(frozen=True)
class PredictionCounts:
    card: ModelCard
    posts: int
    by_label: dict[str, int]  # the commonest first
    expected: dict[str, float]  # the sum of each label's probabilities
    to_label: int
    reading: ReadCounts

    @property
    def model(self) -> str:
        return self.card["name"]


@dataclass(frozen=True, kw_only=True)
class Predictor:
    """A model and what is asked of it. Each process that is sent this loads the model once."""

    folder: Path | None  # None for the built-in model
    name: str
    hardware: Hardware
    top: int | None = None
    to_label: int | None = None
    explain: bool = False

    @property
    def classifier(self) -> Classifier:
        return _load(self.folder, self.name, self.hardware)


def card_of(model: Artifact | None) -> ModelCard:
    if model and not is_too_early_to_score(model):
        return saved_card(model)
    from emojikit.classify.models.builtin import builtin_card

    builtin = builtin_card()
    if model is None:
        return builtin
    own = saved_card(model)
    return own | {
        "quality": {needs_help_among(list(own["groups"])) or LABEL: builtin["quality"][LABEL]},
        "measured_on": f"{builtin['measured_on']}, before it learnt your labels",
    }


def predict_posts(
    predictor: Predictor,
    card: ModelCard,
    npy: StrPath | None,
    reader: PostReader,
    then: Job[Result],
) -> Generator[Result, None, PredictionCounts]:
    labels = list(card["groups"])
    # torch spreads one batch over the cores by itself.
    workers = 1 if any(KINDS[kind].is_neural for kind in predictor.classifier.models) else None
    given, expected = np.zeros(len(labels), np.int64), np.zeros(len(labels))
    posts, unfamiliar = 0, 0.0
    shortlist: list[Candidate] = []
    with ExitStack() as stack:
        matrix = stack.enter_context(open_output(npy)) if npy else None
        rows = stack.enter_context(TemporaryFile()) if npy else None
        for block in reader.map(_Job(predictor, then), "Predicting", workers=workers):
            if block.first and not posts:
                as_record(block.first[0])[MODEL_CARD] = card
            given, expected = given + block.given, expected + block.probabilities.sum(axis=0)
            posts, unfamiliar = posts + len(block.probabilities), unfamiliar + block.unfamiliar
            if rows:
                rows.write(block.probabilities.tobytes())
            if predictor.to_label:
                shortlist = least_sure([*shortlist, *block.candidates], predictor.to_label)
            else:
                yield from (then(block.first), *block.rest)
        for candidate in shortlist:
            as_record(candidate.post)[PICKED] = True
        if shortlist:
            yield then([candidate.post for candidate in shortlist])
        if npy and matrix and rows:
            _write_matrix(matrix, rows, (posts, len(labels)))
            with open_output(Path(npy).with_suffix(".labels.json")) as names:
                names.write(json_document(labels))
    if unfamiliar > posts / 2:
        logger.warning(
            "most of these posts are not in English, Chinese or Japanese, so the built-in model "
            "has little more than question marks to go by. `emojikit label` can teach it."
        )
    by_label = {labels[i]: int(given[i]) for i in np.argsort(-given, kind="stable")}
    sums = dict(zip(labels, expected.tolist(), strict=True))
    return PredictionCounts(card, posts, by_label, sums, len(shortlist), reader.counts)


def _write_matrix(npy: IO[bytes], rows: IO[bytes], shape: tuple[int, int]) -> None:
    """The header holds the number of rows, so these wait in a file until the stream ends."""
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(npy, header)
    rows.seek(0)
    shutil.copyfileobj(rows, npy)


@dataclass(frozen=True)
class _Block(Generic[Result]):
    first: list[Post]  # not yet passed on, as the very first post is to get the model's card
    rest: list[Result]
    candidates: list[Candidate]  # in the place of those two, with --to-label
    probabilities: Floats
    given: Integers  # how many posts got each label
    unfamiliar: float  # how many are in a language that the built-in model does not know


@dataclass(frozen=True)
class _Job(Generic[Result]):
    predictor: Predictor
    then: Job[Result]

    def __call__(self, posts: list[Post]) -> _Block[Result]:
        predictor, classifier = self.predictor, self.predictor.classifier
        texts = [classifier.labelling.prepare(post["text"]) for post in posts]
        probabilities, labels = classifier.probabilities(texts), list(classifier.groups)
        given, multi_label = classifier.rule.decide(probabilities), classifier.rule.multi_label
        unlabelled = _add_own_labels(posts, classifier, classifier.has_learnt(texts))
        add_predictions(posts, labels, probabilities, given, multi_label, predictor.top)
        for post in posts:
            post["model"] = predictor.name
        if predictor.explain:
            _add_explanations(posts, texts, classifier, probabilities, given)
        unfamiliar = 0.0 if predictor.folder or not posts else _unfamiliar(texts)
        totals = probabilities.astype(np.float32), given.sum(axis=0), unfamiliar
        if not predictor.to_label:
            return _Block(posts[:1], [self.then(posts[1:])], [], *totals)
        margins = classifier.rule.margins(probabilities).tolist()
        candidates = (Candidate(margins[row], texts[row], posts[row]) for row in unlabelled)
        return _Block([], [], least_sure(candidates, predictor.to_label), *totals)


def _unfamiliar(texts: list[str]) -> float:
    from emojikit.classify.needs_help.model import unfamiliar_share

    return len(texts) * unfamiliar_share(texts)


def _add_own_labels(posts: list[Post], classifier: Classifier, learnt: Booleans) -> list[int]:
    """A `labels` that a post already has is never changed. Returns the posts left to label."""
    labelling, own_labels, unlabelled = classifier.labelling, [], []
    for row, (post, is_learnt) in enumerate(zip(posts, learnt.tolist(), strict=True)):
        record = as_record(post)
        for name in _OCCASIONAL_FIELDS:
            record.pop(name, None)
        own_labels.append(own := labelling.among(seen := labelling.look(post)))
        if own or (classifier.rule.multi_label and labelling.says_none_applies(seen)):
            post.setdefault("labels", own)
        elif not is_learnt:
            unlabelled.append(row)
        if is_learnt:
            post["in_training"] = True
    add_label_groups(posts, own_labels, classifier.groups)
    return unlabelled


def _add_explanations(
    posts: list[Post],
    texts: list[str],
    classifier: Classifier,
    probabilities: Floats,
    given: Booleans,
) -> None:
    """For each label that was given, or else the likeliest. Needing help is always the question."""
    (model,), labels = classifier.models.values(), list(classifier.groups)
    assert isinstance(model, Explainable)
    asked = needs_help_among(labels) if BUILTIN in classifier.models else None
    always = [labels.index(asked)] if asked else []
    for row, post in enumerate(posts):
        columns = always or np.flatnonzero(given[row]).tolist() or [probabilities[row].argmax()]
        post["explanation"] = [
            DrivingWord(label=labels[column], word=word, weight=round(weight, 3))
            for column in map(int, columns)
            for word, weight in model.driving_words(texts[row], column)
        ]


def add_predictions(
    posts: list[Post],
    labels: Sequence[str],
    probabilities: Floats,
    given: Booleans,
    multi_label: bool,
    top: int | None = None,
) -> None:
    rows = probabilities.round(_DECIMALS).tolist()
    if top is None:
        shown = [dict(zip(labels, row, strict=True)) for row in rows]
    else:
        likeliest = np.argsort(-probabilities, axis=1, kind="stable")[:, :top].tolist()
        shown = [
            {labels[i]: row[i] for i in best} for row, best in zip(rows, likeliest, strict=True)
        ]
    for post, names, distribution in zip(
        posts, _names(given, labels, multi_label), shown, strict=True
    ):
        post["prediction"], post["probabilities"] = names, distribution


@lru_cache(maxsize=1)
def _load(folder: Path | None, name: str, hardware: Hardware) -> Classifier:
    """`name` holds the model's hash, so that a folder that is trained again is loaded again."""
    if folder is None:
        return Classifier.builtin()
    return Classifier.load(Artifact.open(folder, "model"), hardware)


def _names(given: Booleans, labels: Sequence[str], multi_label: bool) -> Sequence[str | list[str]]:
    if not multi_label:
        return [labels[column] for column in given.argmax(axis=1).tolist()]
    names: list[list[str]] = [[] for _ in given]
    for row, column in np.argwhere(given).tolist():
        names[row].append(labels[column])
    return names


def add_label_groups(posts: list[Post], own_labels: list[list[str]], groups: Groups) -> None:
    """The group of each of a post's own labels, so that `evaluate` can follow a renamed one."""
    renamed = {label: name for label, name in group_of_each(groups).items() if label != name}
    for post, own in zip(posts, own_labels, strict=True):
        if renamed and (found := {label: renamed[label] for label in own if label in renamed}):
            post["label_groups"] = found
