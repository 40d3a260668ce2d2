"""`evaluate`: score predicted posts or a model, and set two of them against each other."""

from collections import defaultdict
from typing import Any

import numpy as np

from emojikit.classify.data.label_groups import Groups, group_of_each, read_groups
from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.data.labelling import Labelling
from emojikit.classify.data.reading import OpenReader, as_model, readers
from emojikit.classify.evaluation.metrics import headline, mcnemar, score
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.evaluation.predicted_posts import Predictions, read_predictions
from emojikit.classify.label_clustering.permutation_baseline import (
    merge_and_decide,
    merging_controls,
)
from emojikit.commands.evaluate import EvaluateOptions
from emojikit.posts.settings import Source
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError


def evaluate(options: EvaluateOptions) -> dict[str, Any]:
    model = as_model(options.posts)
    other = None if options.against is None else as_model(options.against)
    if options.against is not None and bool(model) != bool(other):
        raise UsageError("--against sets a model against a model, or posts against posts")
    if model and options.mistakes:
        raise UsageError(
            "a model holds no posts, so it has no mistakes to show",
            hint="Train with --held-out FILE, and evaluate that file.",
        )
    return _of_model(model, other, options) if model else _of_posts(options)


def compare_models(model: Artifact, other: Artifact, resamples: int, seed: int) -> dict[str, Any]:
    """`other`'s scores on the posts that both were scored on, and McNemar's test.

    If `model` learnt groups of `other`'s labels, `other` is merged first, and the controls of
    that grouping are given too: what is left between the two is the gain from retraining.
    """
    ours, theirs = Outcomes.of_model(model), Outcomes.of_model(other)
    split = list(ours)[-1]
    if model.manifest["split"]["digest"] != other.manifest["split"]["digest"]:
        raise EmojikitError(
            f"{model.path} and {other.path} were not scored on the same posts",
            hint="Train both with the same posts, labels and --seed, or compare their predictions.",
        )
    groups, extra = _groups_between(model, other), {}
    if groups and any(len(members) > 1 for members in groups.values()):
        goal = model.manifest["options"]["decide_for"]
        extra["controls"] = merging_controls(theirs, groups, goal, resamples, seed)[split]
        theirs = merge_and_decide(theirs, groups, goal)
    else:
        theirs = {split: theirs[split].merged(groups)}
    return {**_against(ours[split], theirs[split]), **extra}


def _groups_between(model: Artifact, other: Artifact) -> Groups:
    """Each label of `model`, and the labels of `other` that it covers."""
    ours, theirs = model.json("model")["groups"], other.json("model")["groups"]
    group_of = group_of_each(ours)
    groups: Groups = {name: [] for name in ours}
    for name, members in theirs.items():
        homes = {group_of.get(member, "") for member in members}
        if len(homes) > 1 or "" in homes:
            raise EmojikitError(
                f"{other.path} has the label {name}, which is not within one of {model.path}'s",
                hint="Name the model with the larger groups first.",
            )
        groups[homes.pop()].append(name)
    return groups


def _against(ours: Outcomes, theirs: Outcomes) -> dict[str, Any]:
    if ours.multi_label != theirs.multi_label:
        raise EmojikitError("only one of the two gives several labels, so they cannot be compared")
    return {"against": headline(theirs), "mcnemar": mcnemar(ours, theirs)}


def _of_model(model: Artifact, other: Artifact | None, options: EvaluateOptions) -> dict[str, Any]:
    splits = Outcomes.of_model(model)
    split = list(splits)[-1]
    if options.groups:
        if other:
            raise UsageError("--groups is not needed with two models: each knows its own")
        groups = read_groups(options.groups, splits[split].labels, predicted=True)
        splits = merge_and_decide(splits, groups, model.manifest["options"]["decide_for"])
    name = split if splits[split].folds is None else "cross-validated"
    scores = {**score(splits[split], options.resamples, options.seed), "split": name}
    return scores | (compare_models(model, other, options.resamples, options.seed) if other else {})


def _of_posts(options: EvaluateOptions) -> dict[str, Any]:
    with readers(options) as open_reader:
        ours = _read(options.posts, open_reader, options)
        theirs = None if options.against is None else _read(options.against, open_reader, options)
    scores = score(ours.outcomes, options.resamples, options.seed)
    scores["dropped"] = dict(ours.dropped)
    if theirs:
        scores |= _against(ours.outcomes, _aligned(theirs, ours))
    if options.mistakes:
        scores["mistakes"] = _worst_mistakes(ours, options.mistakes)
    return scores


def _read(source: Source, open_reader: OpenReader, options: EvaluateOptions) -> Predictions:
    reader = open_reader(source, instead_of_text="prediction")
    labelling = Labelling.named(options.labels_from)
    predictions = read_predictions(reader, labelling, "prediction", options.groups).scorable()
    if not predictions.posts:
        raise EmojikitError(
            f"no predicted post has a true label in {options.labels_from}",
            hint="Say where they are: --labels-from field:NAME, hashtags or emoji.",
        )
    return predictions


def _aligned(theirs: Predictions, ours: Predictions) -> Outcomes:
    """Their outcomes in our order. Posts are matched by id, else by text, else by their place."""
    by_id = all(post.id for post in ours.posts + theirs.posts)
    places = defaultdict(list)
    for row, post in reversed(list(enumerate(theirs.posts))):
        places[post.id if by_id else post.text].append(row)
    rows = [
        found.pop() for post in ours.posts if (found := places[post.id if by_id else post.text])
    ]
    if not len(rows) == len(ours.posts) == len(theirs.posts):
        raise EmojikitError(
            f"the two hold different posts: {len(ours.posts):,} and {len(theirs.posts):,} "
            f"labelled ones, of which {len(rows):,} match",
            hint="Predict the same file with both models.",
        )
    aligned = theirs.outcomes.take(np.array(rows))
    if _true_keys(aligned) != _true_keys(ours.outcomes):
        raise EmojikitError(
            "the two have different true labels for the same posts",
            hint="If one model learnt groups, give their file with --groups.",
        )
    return aligned


def _true_keys(outcomes: Outcomes) -> set[tuple[int, str]]:
    cells = np.argwhere(outcomes.targets).tolist()
    return {(row, label_key(outcomes.labels[column])) for row, column in cells}


def _worst_mistakes(predictions: Predictions, count: int) -> list[dict[str, Any]]:
    """Wrong posts, by how far a wrong label's probability stands above the true ones'."""
    outcomes = predictions.outcomes
    true, given, labels = outcomes.targets > 0, outcomes.predictions, np.array(outcomes.labels)
    chances = np.nan_to_num(
        given * 1.0 if outcomes.probabilities is None else outcomes.probabilities
    )
    if outcomes.multi_label:
        badness = (np.abs(chances - true) * (given != true)).max(axis=1)
    else:
        badness = (chances * given).max(axis=1) - (chances * true).max(axis=1)
    wrong = np.flatnonzero(~outcomes.right)
    return [
        {
            "id": predictions.posts[row].id,
            "text": predictions.posts[row].text,
            "labels": labels[true[row]].tolist(),
            "prediction": predictions.posts[row].prediction,
            "margin": round(float(badness[row]), 6),
        }
        for row in wrong[np.argsort(-badness[wrong], kind="stable")[:count]].tolist()
    ]
