"""`train-classifier`: read, check, fit, calibrate, score, save."""

import hashlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from emojikit.classify.classifier import Classifier, checksums
from emojikit.classify.data.dataset import Dataset, read_dataset
from emojikit.classify.data.leakage import find_giveaways, warn_of
from emojikit.classify.data.pretraining_corpus import read_domain_text
from emojikit.classify.data.reading import readers
from emojikit.classify.evaluation.cross_validation import Trial
from emojikit.classify.evaluation.metrics import headline, mcnemar, score
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.models import make_learner
from emojikit.classify.predicting import add_label_groups, add_predictions
from emojikit.classify.thresholds import alert_thresholds
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.posts.record import Post
from emojikit.runtime.artifacts import Artifact, draft_artifact
from emojikit.runtime.files import describe_file, json_lines, open_output
from emojikit.runtime.paths import or_temporary


def train(options: TrainClassifierOptions) -> Artifact:
    with draft_artifact(
        or_temporary(options.output, "model"), "model", options.recorded()
    ) as draft:
        # A neural model always has `linear` beside it: in the blend, or to show whether it pays.
        neural = options.model != "linear"
        learners = [make_learner(name, options) for name in [options.model, *["linear"] * neural]]
        with readers(options) as open_reader:
            dataset = read_dataset(options, open_reader)
            domain = read_domain_text(options.pretrain_on, open_reader, dataset)
        inputs = [*dataset.inputs, *(domain.inputs if domain else [])]
        inputs += [describe_file(options.groups)] if options.groups else []
        giveaways = _check_for_giveaways(dataset)

        checkpoints = (
            draft.checkpoints([inputs, _state_of(options.model)]) if neural else draft.scratch
        )
        if domain:
            learners[0].study(domain.texts, domain.voices, checkpoints, draft.path / "domain")
        trial = Trial(learners, dataset.examples, dataset.split, options, checkpoints)
        members = [0, 1] if options.blend else [0]
        calibration, rule, outcomes = trial.judge(members)
        validation = outcomes["validation"]
        thresholds = alert_thresholds(validation.whole_probabilities(), validation.targets)
        models = trial.final_models(members)
        learnt = np.unique(
            checksums(dataset.examples.where(dataset.split.training | options.refit).texts)
        )
        classifier = Classifier(
            dataset.labelling, dataset.groups, models, calibration, rule, thresholds, learnt
        )
        classifier.save(draft)

        for split, found in outcomes.items():
            found.save(draft, split)
        alone = {kind: trial.judge([i])[2] for i, kind in enumerate(trial.kinds) if [i] != members}
        curve = trial.learning_curve(trial.kinds.index("linear"))
        draft.save_json("metrics", {**_metrics(outcomes, alone, options), "learning_curve": curve})
        if options.held_out:
            with open_output(options.held_out) as file:
                file.write(json_lines(_held_out_posts(dataset, outcomes.get("test", validation))))
        return draft.publish(
            inputs=inputs,
            libraries=["numba", "scikit-learn", "scipy", *["torch", "transformers"] * neural],
            posts=dataset.account,
            split={**dataset.split.describe(), "digest": _digest(dataset)},
            pretraining=domain and {"texts": len(domain.texts), "left_out": domain.left_out},
            giveaways=giveaways,
        )


def _metrics(
    outcomes: dict[str, Outcomes],
    alone: dict[str, dict[str, Outcomes]],
    options: TrainClassifierOptions,
) -> dict[str, Any]:
    """`alone` has each model by itself, unless that is the classifier."""
    scores = {split: score(o, options.resamples, options.seed) for split, o in outcomes.items()}
    baselines = {
        kind: {
            split: {**headline(o), "mcnemar": mcnemar(outcomes[split], o)}
            for split, o in own.items()
        }
        for kind, own in alone.items()
    }
    return {"validation": None, "test": None, **scores, "baselines": baselines}


def _check_for_giveaways(dataset: Dataset) -> list[dict[str, Any]]:
    """Warns. A word may be somebody's name, so the record that is returned leaves it out."""
    if dataset.labelling.source != "field":
        return []
    found = find_giveaways(dataset.examples.where(dataset.split.training), dataset.groups)
    warn_of(found)
    return [asdict(replace(one, feature="a word") if one.is_word else one) for one in found]


def _held_out_posts(dataset: Dataset, outcomes: Outcomes) -> list[Post]:
    """The posts behind the final scores, as the model read them. Authors are only numbered."""
    rows = np.flatnonzero(dataset.split.scored).tolist()
    posts: list[Post] = [
        {
            **({"id": dataset.ids[row]} if dataset.ids[row] else {}),
            "text": dataset.examples.texts[row],
            "author": str(voice),
            "labels": dataset.own_labels[row],
        }
        for row, voice in zip(rows, outcomes.voices, strict=True)
    ]
    add_label_groups(posts, [post["labels"] for post in posts], dataset.groups)
    probabilities = outcomes.whole_probabilities().astype(float)
    add_predictions(
        posts, outcomes.labels, probabilities, outcomes.predictions, outcomes.multi_label
    )
    return posts


def _state_of(model: str) -> list[Any]:
    """Changes when a model's folder does, so that an old checkpoint is not resumed on it."""
    files = sorted(Path(model).expanduser().glob("*.safetensors"))
    return [model, *(describe_file(file) for file in files)]


def _digest(dataset: Dataset) -> str:
    """Equal for two models that were scored on the same posts in the same parts."""
    content = json_lines([dataset.examples.texts, dataset.own_labels, dataset.split.parts])
    return hashlib.sha256(content).hexdigest()[:16]
