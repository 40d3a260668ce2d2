"""The `evaluate` command."""

import shlex
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, cast

from emojikit.classify.model_files import ModelManifest
from emojikit.classify.scores import HEADLINE, Evaluation, Mistake, Scores
from emojikit.classify.settings import Resampling
from emojikit.commands.classifier_options import LABEL_SOURCES, GroupsFile, Resamples, settings_from
from emojikit.commands.classifier_results import (
    SCORE_NAMES,
    beside_baselines,
    by_label,
    controls_table,
    headline_cells,
    left_out,
    score_charts,
    score_tables,
    span,
)
from emojikit.commands.options import Option, Seed
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import JsonResult, Tables
from emojikit.commands.summary import Part, Summary, Table
from emojikit.posts.settings import Source
from emojikit.reports.model import findings
from emojikit.reports.model.tables import confusion_rows
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM
from emojikit.runtime.wording import decimal, one_line, quoted, shortened

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart

_WIDEST_MATRIX = 12


@dataclass(frozen=True)
class EvaluateOptions(ReadOptions):
    posts: Annotated[
        Source, Option("Predicted posts, or a model. Default: standard input.", path="posts")
    ] = STANDARD_STREAM
    _: KW_ONLY
    labels_from: Annotated[
        str,
        Option(
            "Where the true labels are: field:NAME, emoji, hashtags or reactions.",
            metavar="SOURCE",
            suggestions=LABEL_SOURCES,
        ),
    ] = "field:labels"
    groups: GroupsFile = None
    against: Annotated[
        Source | None,
        Option("Another model, or its predictions, for McNemar's test.", "PATH", path="posts"),
    ] = None
    mistakes: Annotated[int, Option("Show the N most confident mistakes.", minimum=0)] = 0
    resamples: Resamples = 1000
    seed: Seed = 0

    def uses_scheduler(self) -> bool:
        return False


class ClassifierScores(JsonResult):
    model: Artifact | None = None  # that was scored, unless predicted posts were

    def describe(self) -> Summary:
        found = cast(Evaluation, self)
        if self.model and found.get("too_early"):
            split = self.model.details(ModelManifest)["split"]
            return Summary(findings.TOO_EARLY, [findings.too_early_to_score(found, split)])
        learnt = " The model learnt from these very posts, so it will do worse on new ones."
        path = self.model and shlex.quote(str(self.model.path))
        return Summary(
            findings.macro_f1(found, found.get("split", "labelled"))
            + learnt * ("in_training" in found),
            [
                *beside_baselines(found),
                findings.picked_posts(self.model.details(ModelManifest)["split"])
                if self.model
                else "",
                *_beside_the_other(found),
                left_out(found.get("dropped", {})),
                _overall(found),
                *by_label(found),
                _confusion(found),
                _calibration(found),
                controls_table("What grouping gives without retraining", found["controls"])
                if "controls" in found
                else "",
                _mistakes(found["mistakes"]) if "mistakes" in found else "",
            ],
            f"emojikit report {path} -o model.html" if path else "",
        )

    def tables(self) -> Tables:
        found = cast(Evaluation, self)
        mistakes: Tables = {"mistakes": lambda: found["mistakes"]} if "mistakes" in found else {}
        return {**score_tables(found), **mistakes}

    def charts(self) -> Mapping[str, "Chart"]:
        return score_charts(cast(Evaluation, self))


@step(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> ClassifierScores:
    """Score predictions against true labels, or show a model's own scores.

    Gives precision, recall, F1 and average precision with 95% intervals, beside guessing and
    question marks; then the confusion matrix and the calibration. Prints JSON when piped.

    Example:
      emojikit predict affect next-term.jsonl | emojikit evaluate --mistakes 10
      emojikit evaluate grouped --against affect
    """
    from emojikit.classify.data.reading import as_model

    model = as_model(options.posts)
    other = None if options.against is None else as_model(options.against)
    if options.against is not None and bool(model) != bool(other):
        raise UsageError("--against sets a model against a model, or posts against posts")
    result = ClassifierScores(_of_model(model, other, options) if model else _of_posts(options))
    result.model = model
    return result


def _of_model(model: Artifact, other: Artifact | None, options: EvaluateOptions) -> Evaluation:
    from emojikit.classify.evaluating import compare_models, evaluate_model

    if options.mistakes:
        raise UsageError(
            "a model holds no posts, so it has no mistakes to show",
            hint="Train with --held-out FILE, and evaluate that file.",
        )
    if options.labels_from != EvaluateOptions.labels_from:
        raise UsageError("--labels-from is for predicted posts: a model knows its own labels")
    if options.groups and other:
        raise UsageError("--groups is not needed with two models: each knows its own")
    resampling = settings_from(options, Resampling)
    found = evaluate_model(model, options.groups, resampling)
    return {**found, **compare_models(model, other, resampling)} if other else found


def _of_posts(options: EvaluateOptions) -> Evaluation:
    from emojikit.classify.data.labelling import Labelling
    from emojikit.classify.data.reading import readers
    from emojikit.classify.evaluating import evaluate_posts, read_labelled

    labelling = Labelling.named(options.labels_from)
    with readers(options.read_settings()) as open_reader:
        ours, *others = [
            read_labelled(
                open_reader(source, instead_of_text="prediction"), labelling, options.groups
            )
            for source in (options.posts, options.against)
            if source is not None
        ]
    resampling = settings_from(options, Resampling)
    return evaluate_posts(ours, others[0] if others else None, options.mistakes, resampling)


def _beside_the_other(found: Evaluation) -> list[str]:
    if "mcnemar" not in found:
        return []
    other = "The other model, with its labels merged," if "controls" in found else "The other model"
    return [
        f"{other} scores {decimal(found['against']['macro_f1'])}. "
        f"{findings.mcnemar_test(found['mcnemar'])}",
        findings.beside_random_groups(found["controls"]) if "controls" in found else "",
    ]


def _overall(found: Evaluation) -> Table:
    rows: list[list[object]] = [
        ["this model", *headline_cells(found)],
        ["its 95% interval", *(span(found["intervals"][name]) for name in HEADLINE)],
    ]
    if "against" in found:
        rows.append(["the other model", *headline_cells(found["against"])])
    rows.append(
        [f"always {quoted(found['majority']['label'])}", *headline_cells(found["majority"])]
    )
    return Table("Overall", ["", *SCORE_NAMES], rows)


def _confusion(scores: Scores) -> Table:
    labels, matrix = scores["confusion"]["labels"], scores["confusion"]["matrix"]
    if len(labels) <= _WIDEST_MATRIX:
        rows = [[f"{n + 1} {label}", *matrix[n]] for n, label in enumerate(labels)]
        columns = ["true label", *map(str, range(1, len(labels) + 1))]
        return Table("What was predicted, by the labels' numbers", columns, rows)
    mistakes = [row for row in confusion_rows(scores) if row["true"] != row["predicted"]]
    commonest = sorted(mistakes, key=lambda row: -row["posts"])[:_WIDEST_MATRIX]
    cells = [[row["true"], row["predicted"], row["posts"]] for row in commonest if row["posts"]]
    return Table("Commonest confusions", ["true", "predicted", "times"], cells)


def _calibration(scores: Scores) -> Part:
    if (calibration := scores["calibration"]) is None:
        return ""
    rows = [
        [f"{row['from']:.1f}–{row['to']:.1f}", row["count"], row["expected"], row["observed"]]
        for row in calibration["bins"]
    ]
    title = f"Calibration: the likeliest label's probability is off by {calibration['error']:.3f}"
    counted = f"{findings.counted_as(scores)}s"
    return Table(title, ["probability", counted, "expected to be right", "were right"], rows)


def _mistakes(mistakes: list[Mistake]) -> Table:
    def names(labels: object) -> str:
        return ", ".join(map(str, labels)) if isinstance(labels, list) else str(labels)

    def post(row: Mistake) -> str:
        text = shortened(one_line(row["text"]), 300)
        return f"{row['id']}: {text}" if row["id"] else text

    rows = [[names(row["labels"]), names(row["prediction"]), post(row)] for row in mistakes]
    return Table("Worst mistakes", ["true", "predicted", "post"], rows)
