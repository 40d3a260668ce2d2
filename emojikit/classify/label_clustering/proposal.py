"""`cluster`: propose groups of labels, with the evidence for and against them."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from emojikit.classify.data.label_groups import Groups, groups_as_yaml, is_as_proposed
from emojikit.classify.data.label_normalization import label_key, labels_in
from emojikit.classify.data.labelling import Labelling
from emojikit.classify.data.reading import as_model
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.evaluation.predicted_posts import read_predictions
from emojikit.classify.label_clustering.linkage import Grouping, group_labels
from emojikit.classify.label_clustering.permutation_baseline import merging_controls
from emojikit.commands.cluster import ClusterOptions
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.posts.reader import PostReader
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, suggestion
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import StrPath

logger = logging.getLogger(__name__)

_FEWEST_POSTS = 10


@dataclass(frozen=True)
class Proposal:
    grouping: Grouping
    chosen_on: str  # "validation", "test", "cross-validation" or "predictions"
    posts: int
    controls: dict[str, dict[str, Any]]  # by split; empty where the true labels are unknown

    @property
    def groups(self) -> Groups:
        return self.grouping.groups

    def write(self, path: StrPath) -> None:
        evidence = {
            "chosen_on": self.chosen_on,
            "posts": self.posts,
            "cut": self.grouping.cut,
            "stability": self.grouping.stability,
            "scores": self.controls,
        }
        with open_output(path) as file:
            file.write(groups_as_yaml(self.groups, _rounded(evidence)).encode())


def propose_groups(options: ClusterOptions) -> Proposal:
    if options.output is not None and not options.overwrite:
        _spare_edits(Path(options.output))
    model = as_model(options.posts)
    chosen_on, outcomes, labelled = _of_model(model, options) if model else _of_posts(options)
    if len(outcomes) < _FEWEST_POSTS:
        raise EmojikitError(f"{len(outcomes)} posts are too few to correlate labels on")
    grouping = group_labels(
        outcomes.whole_probabilities(),
        outcomes.labels,
        voices=outcomes.voices,
        threshold=options.threshold,
        n_groups=options.n_groups,
        apart=[_labels_named(names, outcomes.labels) for names in options.apart],
        distance=options.distance,
        resamples=options.resamples,
        seed=options.seed,
    )
    if len(grouping.groups) == 1:
        raise EmojikitError(
            f"a cut at {grouping.cut:g} puts all labels in one group",
            hint=f"Give a --threshold under {grouping.tree[-1, 2]:.2f}, or --n-groups.",
        )
    if constant := np.array(outcomes.labels)[np.isnan(grouping.correlation.diagonal())].tolist():
        logger.warning("left alone, as their probability never varies: %s", ", ".join(constant))
    goal = model.manifest["options"]["decide_for"] if model else TrainClassifierOptions.decide_for
    arguments = grouping.groups, goal, options.resamples, options.seed
    controls = merging_controls(labelled, *arguments) if labelled else {}
    proposal = Proposal(grouping, chosen_on, len(outcomes), controls)
    if options.output is not None:
        proposal.write(options.output)
    return proposal


def _spare_edits(path: Path) -> None:
    is_ordinary = path.is_file() and path.parts[:2] != ("/", "dev")
    text = path.read_text("utf-8", errors="replace") if is_ordinary else ""
    if text and not is_as_proposed(text):
        raise EmojikitError(
            f"{path} was edited, or not written by cluster, so it was left alone",
            hint="Choose another name for -o, or add --overwrite.",
        )


def _of_model(
    model: Artifact, options: ClusterOptions
) -> tuple[str, Outcomes, dict[str, Outcomes]]:
    splits = Outcomes.of_model(model)
    if options.split not in splits:
        raise EmojikitError(f"{model.path} has no test posts", hint="Use --split validation.")
    if "test" in splits and splits["test"].folds is not None:  # both splits are the same posts
        return "cross-validation", splits["validation"], {"cross-validation": splits["test"]}
    return options.split, splits[options.split], splits


def _of_posts(options: ClusterOptions) -> tuple[str, Outcomes, dict[str, Outcomes]]:
    reader = PostReader(options.posts, options.read_settings(), instead_of_text="probabilities")
    predictions = read_predictions(reader, Labelling("field", "labels"), needs="probabilities")
    scorable = predictions.scorable().outcomes
    return "predictions", predictions.outcomes, {"predictions": scorable} if len(scorable) else {}


def _labels_named(names: str, labels: tuple[str, ...]) -> set[str]:
    known = {label_key(label): label for label in labels}
    asked = [names] if label_key(names) in known else labels_in(names, separated=True)
    for name in asked:
        if label_key(name) not in known:
            raise EmojikitError(f"--apart: {name} is not a label", suggestion(name, list(labels)))
    return {known[label_key(name)] for name in asked}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_rounded, value)]
    return round(value, 4) if isinstance(value, float) else value
