"""`predict`: posts in, the same posts out with `prediction` and `probabilities`."""

import shutil
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np

from emojikit.classify.classifier import Classifier, model_name
from emojikit.classify.data.examples import Booleans, Floats, Integers
from emojikit.classify.data.label_groups import Groups, group_of_each
from emojikit.classify.data.reading import without_empty_folders
from emojikit.classify.thresholds import LOWEST_THRESHOLD
from emojikit.classify.uncertainty_sampling import PICKED, Candidate, least_sure
from emojikit.commands.classifier_options import Hardware
from emojikit.commands.predict import PredictOptions
from emojikit.posts.parsing import ReadCounts
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.posts.stream import PostStream
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.files import json_document, json_lines, open_output

_DECIMALS = 6
# Only some posts get these, so an earlier model's would otherwise stay.
_OCCASIONAL_FIELDS = "in_training", "label_groups", "alert_thresholds"


@dataclass(frozen=True)
class PredictionCounts:
    model: str
    posts: int
    by_label: dict[str, int]
    to_label: int
    reading: ReadCounts


def predict_posts(options: PredictOptions) -> PostStream[PredictionCounts]:
    artifact = Artifact.open(options.model, "model")
    hardware = options.device, options.precision, options.workers
    name = model_name(artifact)
    job = _Predict(artifact.path.resolve(), name, hardware, options.top, options.to_label)
    reader = PostReader(without_empty_folders(options.posts), options.read_settings())
    return PostStream(_chunks(job, reader, options), reader, options.output)


def _chunks(
    job: "_Predict", reader: PostReader, options: PredictOptions
) -> Generator[bytes, None, PredictionCounts]:
    classifier = job.classifier()
    labels = list(classifier.groups)
    # torch spreads one batch over the cores by itself.
    workers = None if [model.kind for model in classifier.models] == ["linear"] else 1
    given, posts = np.zeros(len(labels), np.int64), 0
    shortlist: list[Candidate] = []
    with ExitStack() as stack:
        npy = stack.enter_context(open_output(options.npy)) if options.npy else None
        rows = stack.enter_context(TemporaryFile()) if npy else None
        for block in reader.map(job, "Predicting", workers=workers):
            given, posts = given + block.given, posts + len(block.probabilities)
            if rows:
                rows.write(block.probabilities.tobytes())
            if options.to_label:
                shortlist = least_sure([*shortlist, *block.candidates], options.to_label)
            else:
                yield block.lines
        if shortlist:
            yield json_lines({**candidate.post, PICKED: True} for candidate in shortlist)
        if npy and rows and options.npy:
            _write_matrix(npy, rows, (posts, len(labels)))
            with open_output(Path(options.npy).with_suffix(".labels.json")) as names:
                names.write(json_document(labels))
    by_label = dict(Counter(dict(zip(labels, given.tolist(), strict=True))).most_common())
    return PredictionCounts(job.name, posts, by_label, len(shortlist), reader.counts)


def _write_matrix(npy: IO[bytes], rows: IO[bytes], shape: tuple[int, int]) -> None:
    """The header holds the number of rows, so these wait in a file until the stream ends."""
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(npy, header)
    rows.seek(0)
    shutil.copyfileobj(rows, npy)


class _Block(NamedTuple):
    lines: bytes
    candidates: list[Candidate]  # in the place of `lines`, with --to-label
    probabilities: Floats
    given: Integers  # how many posts got each label


@dataclass(frozen=True)
class _Predict:
    path: Path
    name: str
    hardware: tuple[Any, Any, int | None]
    top: int | None
    to_label: int | None

    def classifier(self) -> Classifier:
        return _load(self.path, self.name, *self.hardware)

    def __call__(self, posts: list[Post]) -> _Block:
        classifier = self.classifier()
        texts = [classifier.labelling.prepare(post["text"]) for post in posts]
        probabilities, learnt = classifier.probabilities(texts), classifier.has_learnt(texts)
        given, multi_label = classifier.rule.decide(probabilities), classifier.rule.multi_label
        labelling, own_labels, unlabelled = classifier.labelling, [], []
        for row, (post, is_learnt) in enumerate(zip(posts, learnt.tolist(), strict=True)):
            for name in _OCCASIONAL_FIELDS:
                post.pop(name, None)
            own_labels.append(own := labelling.among(seen := labelling.look(post)))
            if own or (multi_label and labelling.says_none_applies(seen)):
                post.setdefault("labels", own)
            elif not is_learnt:
                unlabelled.append(row)
            if is_learnt:
                post["in_training"] = True
        add_label_groups(posts, own_labels, classifier.groups)
        add_predictions(posts, list(classifier.groups), probabilities, given, multi_label, self.top)
        for post in posts:
            post["model"] = self.name
        _add_alert_thresholds(posts, probabilities, classifier)
        totals = probabilities.astype(np.float32), given.sum(axis=0)
        if not self.to_label:
            return _Block(json_lines(posts), [], *totals)
        margins = classifier.rule.margins(probabilities).tolist()
        candidates = (Candidate(margins[row], texts[row], posts[row]) for row in unlabelled)
        return _Block(b"", least_sure(candidates, self.to_label), *totals)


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
def _load(path: Path, name: str, device: Any, precision: Any, workers: int | None) -> Classifier:
    """`name` holds the model's hash, so that a folder that is trained again is loaded again."""
    hardware = Hardware(device=device, precision=precision, workers=workers)
    return Classifier.load(Artifact.open(path, "model"), hardware)


def _names(given: Booleans, labels: Sequence[str], multi_label: bool) -> list[Any]:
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


def _add_alert_thresholds(posts: list[Post], probabilities: Floats, classifier: Classifier) -> None:
    """`alerts` sees only the posts, so each carries the thresholds that it might reach."""
    labels, thresholds = list(classifier.groups), classifier.alert_thresholds.tolist()
    for row, column in np.argwhere(probabilities.round(_DECIMALS) >= LOWEST_THRESHOLD).tolist():
        posts[row].setdefault("alert_thresholds", {})[labels[column]] = thresholds[column]
