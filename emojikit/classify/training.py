"""Fit a classifier, calibrate it and score it; then save it."""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from emojikit.classify.classifier import Classifier, checksums
from emojikit.classify.data.dataset import Dataset, is_about_help
from emojikit.classify.data.leakage import find_leaks, warn_of
from emojikit.classify.data.pretraining_corpus import PretrainingCorpus
from emojikit.classify.data.splits import VALIDATION
from emojikit.classify.decision import alert_thresholds
from emojikit.classify.evaluation.cross_validation import CrossValidation
from emojikit.classify.evaluation.held_out import ModelOutcomes
from emojikit.classify.evaluation.metrics import headline, mcnemar, score
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.model_files import METRICS, Leak, Metrics, ModelDetails, SplitSizes
from emojikit.classify.models.interface import Pretrainable
from emojikit.classify.models.registry import BUILTIN, DEFAULT, KINDS, kind_of, module_of
from emojikit.classify.predicting import add_label_groups, add_predictions
from emojikit.classify.scores import Baseline, CurvePoint
from emojikit.classify.settings import ModelSettings, Resampling, TrainingSettings
from emojikit.classify.tuning import Tuning
from emojikit.posts.record import Post
from emojikit.runtime.artifacts import Artifact, Draft
from emojikit.runtime.files import describe_file, json_lines


@dataclass(frozen=True)
class Trained:
    dataset: Dataset
    classifier: Classifier
    outcomes: ModelOutcomes
    metrics: Metrics
    leaks: list[Leak]


def usual_model(dataset: Dataset) -> str:
    labels = dataset.examples.labels
    is_either_or = len(labels) == 1 or bool((dataset.examples.targets.sum(axis=1) == 1).all())
    return BUILTIN if is_about_help(dataset.labelling, labels) and is_either_or else DEFAULT


def warn_of_split_by_post(dataset: Dataset, model: str) -> None:
    """Where it was to be by author, and the scores will be shown."""
    is_too_early = model == BUILTIN and (dataset.picked & dataset.split.scored).any()
    if dataset.split.by == "post" and not is_too_early:
        logging.getLogger(__name__).warning(
            "%s, so the split is by post, and scores may be too high for new writers. "
            "--split-by post accepts that.",
            "too few authors wrote these posts"
            if dataset.has_authors
            else "no post has an author (name their column with --field author=COLUMN)",
        )


def train(
    dataset: Dataset,
    model: ModelSettings,
    settings: TrainingSettings,
    corpus: PretrainingCorpus | None,
    checkpoints: Path,
    pretrained: Path,
) -> Trained:
    """An encoder that has read `corpus` is kept in the folder `pretrained`."""
    baseline = KINDS[kind_of(model.model)].baseline
    every = [model, replace(model, **baseline)] if baseline else [model]
    kinds = [kind_of(one.model) for one in every]
    learners = [module_of(kind).make_learner(one) for kind, one in zip(kinds, every, strict=True)]
    leaks = _check_for_leaks(dataset)
    if corpus and isinstance(learners[0], Pretrainable):
        learners[0].pretrain(corpus.texts, corpus.author_ids, checkpoints, pretrained)

    tuning = _tuning(dataset, model, settings)
    run = CrossValidation(learners, dataset.examples, dataset.split, tuning, checkpoints)
    members = [0, 1] if settings.blend else [0]
    calibration, rule, outcomes = run.tune(members)
    models = {kinds[member]: run.final_model(member, settings.refit) for member in members}
    learnt = np.unique(
        checksums(dataset.examples.where(dataset.split.training | settings.refit).texts)
    )
    classifier = Classifier(dataset.labelling, dataset.groups, models, calibration, rule, learnt)

    alone = {kind: run.tune([i])[2] for i, kind in enumerate(kinds) if [i] != members}
    quickest = next(i for i, kind in enumerate(kinds) if not KINDS[kind].is_neural)
    metrics = _metrics(outcomes, alone, run.learning_curve(quickest, settings.seed), settings)
    return Trained(dataset, classifier, outcomes, metrics, leaks)


def publish(
    trained: Trained, draft: Draft, corpus: PretrainingCorpus | None, inputs: list[Any]
) -> Artifact:
    tuning = trained.outcomes.tuning
    trained.classifier.save(draft, alert_thresholds(tuning.whole_probabilities(), tuning.targets))
    trained.outcomes.save(draft)
    draft.write(METRICS, trained.metrics)
    details = ModelDetails(
        posts=trained.dataset.counts,
        split=_split_sizes(trained.dataset),
        pretraining={"texts": len(corpus.texts), "left_out": corpus.left_out} if corpus else None,
        giveaways=trained.leaks,
    )
    is_neural = any(KINDS[kind].is_neural for kind in trained.classifier.models)
    libraries = ["numba", "scikit-learn", "scipy", *["torch", "transformers"] * is_neural]
    return draft.publish(inputs=inputs, libraries=libraries, **details)


def state_of(model: str) -> list[object]:
    """Changes when a model's folder does, so that an old checkpoint is not resumed on it."""
    files = sorted(Path(model).expanduser().glob("*.safetensors"))
    return [model, *map(describe_file, files)]


def held_out_posts(trained: Trained) -> list[Post]:
    """The posts behind the final scores, as the model read them. Authors are only numbered."""
    dataset, outcomes = trained.dataset, trained.outcomes.final
    posts = []
    rows = np.flatnonzero(dataset.split.scored).tolist()
    for row, author in zip(rows, outcomes.author_ids, strict=True):
        post = Post(id=known) if (known := dataset.ids[row]) else Post()
        text, labels = dataset.examples.texts[row], dataset.own_labels[row]
        posts.append(post | Post(text=text, author=str(author), labels=labels))
    add_label_groups(posts, [post["labels"] for post in posts], dataset.groups)
    probabilities = outcomes.whole_probabilities().astype(float)
    add_predictions(
        posts, outcomes.labels, probabilities, outcomes.predictions, outcomes.multi_label
    )
    return posts


def _tuning(dataset: Dataset, model: ModelSettings, settings: TrainingSettings) -> Tuning:
    calibrate = settings.calibrate and not KINDS[kind_of(model.model)].is_calibrated
    tuning = Tuning(model.multi_label, calibrate, settings.decide_for)
    if model.multi_label or dataset.split.by != "files":
        return tuning
    # A validation file may be from another time, with a mix of labels all its own.
    counts = dataset.examples.targets[dataset.split.training].sum(axis=0) + 1
    return replace(tuning, shares=counts / counts.sum())


def _metrics(
    outcomes: ModelOutcomes,
    alone: Mapping[str, ModelOutcomes],
    curve: list[CurvePoint],
    resampling: Resampling,
) -> Metrics:
    """`alone` has each model by itself, unless that is the classifier."""

    def baseline(split: str, own: Outcomes) -> Baseline:
        return Baseline(**headline(own), mcnemar=mcnemar(outcomes.by_split()[split], own))

    validation = score(outcomes.validation, resampling.resamples, resampling.seed)
    test = validation if outcomes.is_cross_validated else None
    if outcomes.test is not None:
        test = score(outcomes.test, resampling.resamples, resampling.seed)
    baselines = {
        kind: {split: baseline(split, own) for split, own in found.by_split().items()}
        for kind, found in alone.items()
    }
    return Metrics(validation=validation, test=test, baselines=baselines, learning_curve=curve)


def _check_for_leaks(dataset: Dataset) -> list[Leak]:
    """Warns. A word may be somebody's name, so the record that is returned leaves it out."""
    if dataset.labelling.source != "field":
        return []
    found = find_leaks(dataset.examples.where(dataset.split.training), dataset.groups)
    warn_of(found)
    return [leak | {"feature": "a word"} if leak["is_word"] else leak for leak in found]


def _split_sizes(dataset: Dataset) -> SplitSizes:
    split = dataset.split
    content = json_lines([dataset.examples.texts, dataset.own_labels, split.parts])
    return SplitSizes(
        by=split.by,
        folds=split.folds,
        training=int(split.training.sum()),
        validation=int(np.sum(split.parts == VALIDATION)),
        test=int(split.test.sum()),
        picked=int(split.picked.sum()),
        picked_and_scored=int(np.sum(dataset.picked & split.scored)),
        digest=hashlib.sha256(content).hexdigest()[:16],
    )
