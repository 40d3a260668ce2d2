"""`predict`: posts in, the same posts out with `prediction` and `probabilities`."""

import shutil
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from emojikit.affect.classifier import Classifier, model_name
from emojikit.affect.examples import Booleans, Floats
from emojikit.affect.groups import Groups, group_of_each
from emojikit.affect.options import Hardware, PredictOptions
from emojikit.affect.thresholds import LOWEST_THRESHOLD
from emojikit.posts.parsing import ReadCounts
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.posts.stream import PostStream
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.files import describe_file, json_document, json_lines, open_output

_DECIMALS = 6


@dataclass(frozen=True)
class PredictionCounts:
    model: str
    posts: int
    by_label: dict[str, int]
    reading: ReadCounts


def predict_posts(options: PredictOptions) -> PostStream[PredictionCounts]:
    artifact = Artifact.open(options.model, "model")
    hardware = options.device, options.precision, options.workers
    learnt = _has_learnt(artifact, options.paths("posts"))
    job = _Predict(artifact.path.resolve(), model_name(artifact), hardware, options.top, learnt)
    reader = PostReader(options.posts, options)
    return PostStream(_chunks(job, reader, options), reader, options.output)


def _has_learnt(model: Artifact, paths: list[Path]) -> bool:
    """Whether one of these files is one that the model was trained on."""
    hashes = {entry["sha256"] for entry in model.manifest["inputs"] if entry.get("learnt")}
    return any(path.is_file() and describe_file(path)["sha256"] in hashes for path in paths)


def _chunks(
    job: "_Predict", reader: PostReader, options: PredictOptions
) -> Generator[bytes, None, PredictionCounts]:
    classifier = job.classifier()
    labels = list(classifier.groups)
    # torch spreads one batch over the cores by itself.
    workers = None if [model.kind for model in classifier.models] == ["linear"] else 1
    given, posts = np.zeros(len(labels), np.int64), 0
    with ExitStack() as stack:
        npy = stack.enter_context(open_output(options.npy)) if options.npy else None
        rows = stack.enter_context(TemporaryFile()) if npy else None
        for lines, probabilities, counts in reader.map(job, "Predicting", workers=workers):
            given, posts = given + counts, posts + len(probabilities)
            if rows:
                rows.write(probabilities.tobytes())
            yield lines
        if npy and rows and options.npy:
            _write_matrix(npy, rows, (posts, len(labels)))
            with open_output(Path(options.npy).with_suffix(".labels.json")) as names:
                names.write(json_document(labels))
    by_label = dict(Counter(dict(zip(labels, given.tolist(), strict=True))).most_common())
    return PredictionCounts(job.name, posts, by_label, reader.counts)


def _write_matrix(npy: IO[bytes], rows: IO[bytes], shape: tuple[int, int]) -> None:
    """The header holds the number of rows, so these wait in a file until the stream ends."""
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(npy, header)
    rows.seek(0)
    shutil.copyfileobj(rows, npy)


@dataclass(frozen=True)
class _Predict:
    path: Path
    name: str
    hardware: tuple[Any, Any, int | None]
    top: int | None
    from_training_file: bool

    def classifier(self) -> Classifier:
        return _load(self.path, self.name, *self.hardware)

    def __call__(self, posts: list[Post]) -> tuple[bytes, Floats, Any]:
        classifier = self.classifier()
        probabilities = classifier.probabilities([post["text"] for post in posts])
        given, multi_label = classifier.rule.decide(probabilities), classifier.rule.multi_label
        labelling, own_labels = classifier.labelling, []
        for post in posts:
            post.pop("from_training_file", None)  # an earlier model's
            own_labels.append(own := labelling.among(seen := labelling.look(post)))
            if own or (multi_label and labelling.says_none_applies(seen)):
                post.setdefault("labels", own)
                if self.from_training_file:
                    post["from_training_file"] = True
        add_label_groups(posts, own_labels, classifier.groups)
        add_predictions(posts, list(classifier.groups), probabilities, given, multi_label, self.top)
        for post in posts:
            post["model"] = self.name
        _add_alert_thresholds(posts, probabilities, classifier)
        return json_lines(posts), probabilities.astype(np.float32), given.sum(axis=0)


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
        post.pop("label_groups", None)  # an earlier model's
        if renamed and (found := {label: renamed[label] for label in own if label in renamed}):
            post["label_groups"] = found


def _add_alert_thresholds(posts: list[Post], probabilities: Floats, classifier: Classifier) -> None:
    """`alerts` sees only the posts, so each carries the thresholds that it might reach."""
    labels, thresholds = list(classifier.groups), classifier.alert_thresholds.tolist()
    for post in posts:
        post.pop("alert_thresholds", None)  # an earlier model's
    for row, column in np.argwhere(probabilities.round(_DECIMALS) >= LOWEST_THRESHOLD).tolist():
        posts[row].setdefault("alert_thresholds", {})[labels[column]] = thresholds[column]
