"""Score predicted posts or a model, and set two of them against each other."""

import logging
from collections import defaultdict
from typing import cast

import numpy as np

from emojikit.classify.arrays import Integers
from emojikit.classify.data.label_groups import Groups, group_of_each, read_groups
from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.data.labelling import Labelling
from emojikit.classify.evaluation.metrics import headline, mcnemar, score
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.evaluation.predicted_posts import Predictions, read_predictions
from emojikit.classify.label_clustering.permutation_baseline import merge_and_decide
from emojikit.classify.model_files import CLASSIFIER, ModelManifest, goal_of, scored_on
from emojikit.classify.saved_scores import is_too_early_to_score, saved_outcomes
from emojikit.classify.scores import Evaluation, Mistake, Rivalry
from emojikit.classify.settings import Resampling
from emojikit.posts.reader import PostReader
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

logger = logging.getLogger(__name__)

_USUAL_REPEATS = 0.01  # of new posts, as "Thanks!" is written every term
_FEWEST_NEW_POSTS = 20


def evaluate_model(model: Artifact, groups: StrPath | None, resampling: Resampling) -> Evaluation:
    saved = saved_outcomes(model)
    outcomes = saved.final
    if groups:
        merging = read_groups(groups, outcomes.labels, predicted=True)
        outcomes = merge_and_decide(saved.final_held_out, merging, goal_of(model))
    found = _evaluation(outcomes, resampling) | {"split": scored_on(model)}
    return found | {"too_early": True} if is_too_early_to_score(model) else found


def read_labelled(reader: PostReader, labelling: Labelling, groups: StrPath | None) -> Predictions:
    predictions = read_predictions(reader, labelling, "prediction", groups).scorable()
    if not predictions.posts:
        raise EmojikitError(
            f"no predicted post has a true label in {labelling.name}",
            hint="Say where they are: --labels-from field:NAME, hashtags, reactions or emoji.",
        )
    return predictions


def evaluate_posts(
    ours: Predictions, theirs: Predictions | None, mistakes: int, resampling: Resampling
) -> Evaluation:
    """Posts that either model learnt from are left out, unless hardly any others are given."""
    learnt, other = np.array([post.in_training for post in ours.posts]), None
    if theirs:
        rows = _matching_rows(theirs, ours)
        other = theirs.outcomes.take(rows)
        learnt |= np.array([post.in_training for post in theirs.posts])[rows]
    is_flattered = learnt.mean() > _USUAL_REPEATS
    if is_flattered:
        has_others = np.count_nonzero(~learnt) >= min(_FEWEST_NEW_POSTS, len(learnt) / 2)
        logger.warning(
            "the model was trained on %d of these %d posts, so %s",
            learnt.sum(),
            len(learnt),
            "those are left out"
            if has_others
            else "the scores are too high. Give its folder instead, for its held-out posts.",
        )
        if has_others:
            ours, is_flattered = ours.where(~learnt, "learnt from"), False
            other = other.take(np.flatnonzero(~learnt)) if other else None
    found = _evaluation(ours.outcomes, resampling) | {"dropped": dict(ours.dropped)}
    if is_flattered:
        found["in_training"] = int(learnt.sum())
    if other:
        found = Evaluation({**found, **_rivalry(ours.outcomes, other)})
    if mistakes:
        found["mistakes"] = _worst_mistakes(ours, mistakes)
    return found


def compare_models(model: Artifact, other: Artifact, resampling: Resampling) -> Rivalry:
    """`other`'s scores on the posts that both were scored on, and McNemar's test.

    If `model` learnt groups of `other`'s labels, `other` is merged first, and the controls of
    that grouping are given too: what is left between the two is the gain from retraining.
    """
    from emojikit.classify.label_clustering.proposal import controls_of_given

    manifest, its_manifest = model.details(ModelManifest), other.details(ModelManifest)
    if manifest["split"]["digest"] != its_manifest["split"]["digest"]:
        raise EmojikitError(
            f"{model.path} and {other.path} were not scored on the same posts",
            hint="Train both with the same posts, labels, --seed and version of emojikit, or "
            "compare their predictions.",
        )
    ours, theirs = saved_outcomes(model).final, saved_outcomes(other)
    groups = _groups_between(model, other)
    if all(len(members) <= 1 for members in groups.values()):
        return _rivalry(ours, theirs.final.merged(groups))
    goal = goal_of(model)
    rivalry = _rivalry(ours, merge_and_decide(theirs.final_held_out, groups, goal))
    return rivalry | {"controls": controls_of_given(theirs, groups, goal, resampling)}


def _evaluation(outcomes: Outcomes, resampling: Resampling) -> Evaluation:
    return cast(Evaluation, score(outcomes, resampling.resamples, resampling.seed))


def _groups_between(model: Artifact, other: Artifact) -> Groups:
    """Each label of `model`, and the labels of `other` that it covers."""
    ours, theirs = model.read(CLASSIFIER)["groups"], other.read(CLASSIFIER)["groups"]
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


def _rivalry(ours: Outcomes, theirs: Outcomes) -> Rivalry:
    if ours.multi_label != theirs.multi_label:
        raise EmojikitError("only one of the two gives several labels, so they cannot be compared")
    return {"against": headline(theirs), "mcnemar": mcnemar(ours, theirs)}


def _matching_rows(theirs: Predictions, ours: Predictions) -> Integers:
    """Theirs, in our order. Posts are matched by id, else by text, else by their place."""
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
    if _true_keys(theirs.outcomes.take(np.array(rows))) != _true_keys(ours.outcomes):
        raise EmojikitError(
            "the two have different true labels for the same posts",
            hint="If one model learnt groups, give their file with --groups.",
        )
    return np.array(rows)


def _true_keys(outcomes: Outcomes) -> set[tuple[int, str]]:
    cells = np.argwhere(outcomes.targets).tolist()
    return {(row, label_key(outcomes.labels[column])) for row, column in cells}


def _worst_mistakes(predictions: Predictions, count: int) -> list[Mistake]:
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
