"""The `cluster` command."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from emojikit.classify.model_files import goal_of
from emojikit.classify.scores import Controls
from emojikit.classify.settings import (
    USUAL_CUTS,
    ClusterSettings,
    Distance,
    Resampling,
    TrainingSettings,
)
from emojikit.commands.classifier_options import Resamples, settings_from
from emojikit.commands.classifier_results import charts_of, controls_table
from emojikit.commands.options import Option, Preset, Seed
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Drawing, Summary, Table
from emojikit.posts.settings import Source
from emojikit.reports.model import findings
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import decimal, percent

if TYPE_CHECKING:
    from emojikit.classify.label_clustering.proposal import Proposal
    from emojikit.reports.charts.canvas import Chart

_POSTS = {"predictions": "predicted", "cross-validation": "cross-validated"}


@dataclass(frozen=True)
class ClusterOptions(ReadOptions):
    posts: Annotated[
        Source,
        Option("A model, or predicted posts. Default: standard input.", "MODEL", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option("The groups file. Default: standard output.", "FILE", short="-o", path="output"),
    ] = None
    overwrite: Annotated[bool, Option("Replace the groups file even if it was edited.")] = False
    n_groups: Annotated[int | None, Option("Cut the tree into N groups.", minimum=2)] = None
    threshold: Annotated[
        float | None,
        Option(
            f"Cut the tree at this height. Default: {USUAL_CUTS['correlation']:g}, or "
            f"{USUAL_CUTS['euclidean']:g} with the Euclidean distance.",
            minimum=0,
        ),
    ] = None
    apart: Annotated[
        Sequence[str],
        Option("Keep these labels in different groups, or keep a single one alone.", "A,B"),
    ] = ()
    distance: Annotated[
        Distance,
        Option("1 − r, or the distance between two labels' rows of correlations."),
    ] = "correlation"
    split: Annotated[
        Literal["validation", "test"], Option("Which of a model's posts choose the groups.")
    ] = "validation"
    resamples: Resamples = 1000
    seed: Seed = 0
    preset: Preset = None

    paper: ClassVar[Mapping[str, Any]] = {"distance": "euclidean", "split": "test"}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.threshold is not None and self.n_groups:
            raise UsageError("--threshold and --n-groups cannot both cut the tree")

    def uses_scheduler(self) -> bool:
        return False


@dataclass(frozen=True, repr=False)
class LabelGroups(Result):
    proposal: "Proposal"
    training: Sequence[str]  # the options with which to train again
    path: StrPath | None = None  # of the groups file, once there is one

    @property
    def groups(self) -> dict[str, list[str]]:
        return self.proposal.grouping.groups

    @property
    def controls(self) -> dict[str, Controls]:
        return self.proposal.controls

    def describe(self) -> Summary:
        from emojikit.classify.label_clustering.dendrogram import draw_dendrogram

        proposal, grouping = self.proposal, self.proposal.grouping
        rows = [[" ".join(g), percent(grouping.stability[name])] for name, g in self.groups.items()]
        merging = ["These posts have no `labels`, so what merging would score is unknown."]
        tables = []
        for split, found in list(self.controls.items())[-1:]:
            posts = f"the {_POSTS.get(split, split)} posts"
            merging = [
                f"Merging alone takes macro-F1 from {decimal(found['unmerged']['macro_f1'])} to "
                f"{decimal(found['merged']['macro_f1'])} on {posts}, so a retrained model gains "
                "only what it scores above that.",
                findings.beside_random_groups(found),
            ]
            tables = [controls_table(f"Scores on {posts}", found)]
        retraining = shlex.join(["emojikit", "train-classifier", "POSTS", *self.training])
        file = self.path and shlex.quote(str(self.path))
        return Summary(
            f"The {len(grouping.labels)} labels make {len(rows)} groups, going by "
            f"{proposal.posts:,} {_POSTS.get(proposal.chosen_on, proposal.chosen_on)} posts.",
            [
                *merging,
                f"Wrote {self.path}, which you can edit." if self.path else "",
                Drawing("Labels that join further right are more alike", draw_dendrogram(grouping)),
                Table("Groups", ["labels", "share of resamples that give this group"], rows),
                *tables,
            ],
            f"{retraining} --groups {file} -o grouped" if file else "",
        )

    def tables(self) -> Tables:
        from emojikit.reports.model.grouping import tree

        return {"labels": lambda: tree(self.proposal.grouping).rows}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.model.grouping import gain, tree

        return charts_of(tree(self.proposal.grouping), *map(gain, self.controls.values()))

    def save(self, path: StrPath) -> Self:
        self._inputs.refuse_as_output(path)
        with open_output(path) as file:
            file.write(self.proposal.as_yaml().encode())
        return replace(self, path=path)

    def printed(self) -> str:
        return "" if self.path else self.proposal.as_yaml()


@step(ClusterOptions)
def cluster(options: ClusterOptions) -> LabelGroups:
    """Propose groups of labels that a model cannot tell apart.

    Writes the groups as a YAML file that you can edit and train on. It shows how stable each
    group is, what merging alone would score, and whether random groups would do as well.

    Example:
      emojikit cluster affect --n-groups 8 --apart '#lost' -o groups.yaml
      emojikit train-classifier forum.jsonl --labels-from hashtags --groups groups.yaml -o grouped
    """
    from emojikit.classify.data.label_groups import refuse_if_edited
    from emojikit.classify.data.reading import as_model

    output = None if options.output == STANDARD_STREAM else options.output
    if output is not None and not options.overwrite:
        refuse_if_edited(Path(output))
    model = as_model(options.posts)
    training = _training_options(model) if model else ["--labels-from", "field:labels"]
    result = LabelGroups(_of_model(model, options) if model else _of_posts(options), training)
    return result if output is None else result.save(output)


def _training_options(model: Artifact) -> list[str]:
    """Those that decide the split, or the two models could not be set against each other."""
    used = {name: value for name, value in model.manifest["options"].items() if value != "author"}
    names = "labels_from", "top_labels", "split_by", "folds", "seed"
    return [f"--{name.replace('_', '-')}={used[name]}" for name in names if used.get(name)]


def _of_model(model: Artifact, options: ClusterOptions) -> "Proposal":
    from emojikit.classify.label_clustering.proposal import propose_groups
    from emojikit.classify.saved_scores import saved_outcomes

    outcomes, chosen_on = saved_outcomes(model), str(options.split)
    choosing = outcomes.test if options.split == "test" else outcomes.tuning
    if outcomes.is_cross_validated:  # its validation and test posts are the same
        choosing, chosen_on = outcomes.tuning, "cross-validation"
    if choosing is None:
        raise EmojikitError(f"{model.path} has no test posts", hint="Use --split validation.")
    goal = goal_of(model)
    settings = settings_from(options, ClusterSettings)
    resampling = settings_from(options, Resampling)
    return propose_groups(choosing, chosen_on, outcomes.held_out(), settings, goal, resampling)


def _of_posts(options: ClusterOptions) -> "Proposal":
    from emojikit.classify.data.labelling import Labelling
    from emojikit.classify.evaluation.held_out import HeldOut
    from emojikit.classify.evaluation.predicted_posts import read_predictions
    from emojikit.classify.label_clustering.proposal import propose_groups
    from emojikit.posts.reader import PostReader

    if options.split == "test" and not options.preset:
        raise UsageError("--split chooses among a model's posts, and these are predicted ones")
    reader = PostReader(options.posts, options.read_settings(), instead_of_text="probabilities")
    predictions = read_predictions(reader, Labelling("field", "labels"), needs="probabilities")
    scorable = predictions.scorable().unlearnt().outcomes
    scored = {"predictions": HeldOut.in_folds(scorable)} if len(scorable) else {}
    settings = settings_from(options, ClusterSettings)
    resampling = settings_from(options, Resampling)
    goal = TrainingSettings.decide_for
    return propose_groups(predictions.outcomes, "predictions", scored, settings, goal, resampling)
