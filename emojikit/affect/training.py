"""`train-classifier`: read, check, fit, calibrate, score, save."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from emojikit.affect.classifier import Classifier
from emojikit.affect.copies import copy_numbers
from emojikit.affect.dataset import Dataset, read_dataset
from emojikit.affect.examples import Integers, number_alike
from emojikit.affect.giveaways import find_giveaways, warn_of
from emojikit.affect.metrics import headline, mcnemar, score
from emojikit.affect.models import make_learner
from emojikit.affect.options import TrainClassifierOptions
from emojikit.affect.outcomes import Outcomes
from emojikit.affect.predicting import add_label_groups, add_predictions
from emojikit.affect.reading import OpenReader, readers
from emojikit.affect.splits import TRAINING
from emojikit.affect.trial import Trial
from emojikit.posts.record import Post
from emojikit.runtime.artifacts import Artifact, draft_artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import describe_file, json_lines, open_output


def train(options: TrainClassifierOptions) -> Artifact:
    with draft_artifact(options.output, "model", options) as draft:
        # A neural model always has `linear` beside it: in the blend, or to show whether it pays.
        names = list(dict.fromkeys([options.model, "linear"]))
        learners = [make_learner(name, options) for name in names]
        with readers(options) as open_reader:
            dataset = read_dataset(options, open_reader)
            domain, voices, domain_record = _domain_text(options, open_reader, dataset)
        inputs = dataset.inputs + domain_record.pop("inputs")
        inputs += [describe_file(options.groups)] if options.groups else []
        giveaways = _check_for_giveaways(dataset)

        neural = options.model != "linear"
        checkpoints = (
            draft.checkpoints([inputs, _state_of(options.model)]) if neural else draft.scratch
        )
        if domain:
            learners[0].study(domain, voices, checkpoints, draft.path / "domain")
        trial = Trial(learners, dataset.examples, dataset.split, options, checkpoints)
        members = [0, 1] if options.blend else [0]
        calibration, rule, outcomes = trial.judge(members)
        models = trial.final_models(members)
        Classifier(dataset.labelling, dataset.groups, models, calibration, rule).save(draft)

        metrics: dict[str, Any] = {"validation": None, "test": None}
        for split, found in outcomes.items():
            found.save(draft, split)
            metrics[split] = score(found, options.resamples, options.seed)
        # Each model by itself, unless that is the classifier.
        alone = {trial.kinds[i]: trial.judge([i])[2] for i in range(len(names)) if [i] != members}
        metrics["baselines"] = {
            kind: {s: {**headline(o), "mcnemar": mcnemar(outcomes[s], o)} for s, o in found.items()}
            for kind, found in alone.items()
        }
        draft.save_json("metrics", metrics)
        if options.held_out:
            with open_output(options.held_out) as file:
                file.write(json_lines(_held_out_posts(dataset, list(outcomes.values())[-1])))
        return draft.publish(
            inputs=inputs,
            libraries=["numba", "scikit-learn", "scipy", *["torch", "transformers"] * neural],
            posts=dataset.account,
            split={**dataset.split.describe(), "digest": _digest(dataset)},
            pretraining=domain_record if domain else None,
            giveaways=giveaways,
        )


def _check_for_giveaways(dataset: Dataset) -> list[dict[str, Any]]:
    """Warns. A word may be somebody's name, so the record that is returned leaves it out."""
    if dataset.labelling.source != "field":
        return []
    found = find_giveaways(dataset.examples.where(dataset.split.training), dataset.groups)
    warn_of(found)
    return [asdict(replace(one, feature="a word") if one.is_word else one) for one in found]


def _domain_text(
    options: TrainClassifierOptions, open_reader: OpenReader, dataset: Dataset
) -> tuple[Sequence[str], Integers, dict[str, Any]]:
    """--pretrain-on without labels, and without any copy of a post that will be scored."""
    if not options.pretrain_on:
        return [], np.zeros(0, np.int64), {"inputs": []}
    reader = open_reader(options.pretrain_on)
    posts = [(dataset.labelling.prepare(post["text"]), post.get("author")) for post in reader]
    split, examples = dataset.split, dataset.examples
    scored = examples.where((split.parts != TRAINING) | (split.folds > 1)).texts
    copies = copy_numbers([*scored, *(text for text, _ in posts)]).tolist()
    forbidden, copies = set(copies[: len(scored)]), copies[len(scored) :]
    kept = [
        (text, author or copy)
        for (text, author), copy in zip(posts, copies, strict=True)
        if text.strip() and copy not in forbidden
    ]
    if not kept:
        raise EmojikitError(
            "--pretrain-on has no text but the posts that the model is scored on",
            hint="Give it a textbook, or posts from another term.",
        )
    voices = number_alike(voice for _, voice in kept) + examples.voices.max() + 1
    record = {"inputs": reader.inputs, "texts": len(kept), "left_out": len(posts) - len(kept)}
    return [text for text, _ in kept], voices, record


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
    content = json_lines([dataset.examples.texts, dataset.split.parts])
    return hashlib.sha256(content).hexdigest()[:16]
