"""The `predict` command."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from emojikit.classify.models.registry import BUILTIN, KINDS
from emojikit.classify.needs_help.labels import LABEL
from emojikit.classify.settings import Hardware
from emojikit.commands.classifier_options import (
    Device,
    NumberFormat,
    asks_for_a_network,
    settings_from,
)
from emojikit.commands.options import Option
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Tables
from emojikit.commands.streams import StreamResult
from emojikit.commands.summary import Summary, Table
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted, percent, quoted

if TYPE_CHECKING:
    from emojikit.classify.predicting import PredictionCounts
    from emojikit.reports.charts.canvas import Chart

_LABELS_DRAWN = 20


@dataclass(frozen=True)
class PredictOptions(StreamOptions):
    model: Annotated[
        StrPath,
        Option(
            f"A folder that `train-classifier` wrote, or {BUILTIN} to find who needs help.",
            path="input",
            suggestions=(BUILTIN,),
        ),
    ]
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    explain: Annotated[bool, Option("Name the words that raised each post's score most.")] = False
    top: Annotated[
        int | None, Option("Keep only the N likeliest labels in `probabilities`.", minimum=1)
    ] = None
    npy: Annotated[
        StrPath | None,
        Option(
            "Also save all probabilities, posts × labels, with the columns' names beside them.",
            metavar="FILE",
            path="output",
        ),
    ] = None
    to_label: Annotated[
        int | None,
        Option("Write only the N unlabelled posts that the model is least sure of.", minimum=1),
    ] = None
    device: Device = "auto"
    precision: NumberFormat = "auto"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.npy and self.to_label:
            raise UsageError("--npy has a row for every post, so it cannot go with --to-label")


class PredictedPosts(StreamResult["PredictionCounts"]):
    def describe(self) -> Summary:
        counts: PredictionCounts = self.summary
        if not counts.posts:
            return Summary("There were no posts to predict.")
        label = LABEL if LABEL in counts.by_label else next(iter(counts.by_label))
        rows = [
            [name, n, percent(n / counts.posts), percent(counts.expected[name] / counts.posts)]
            for name, n in counts.by_label.items()
        ]
        columns = ["label", "posts given it", "share given it", "share that likely has it"]
        following = (
            "emojikit export {} -o next.csv"
            if counts.to_label
            else "emojikit report {} -o course.html"
        )
        return Summary(
            f"Predicted {counted(counts.posts, 'post')} with {counts.model}, and gave "
            f"{quoted(label)} to {counts.by_label[label]:,} of them.",
            [
                f"Wrote only the {counts.to_label:,} unlabelled ones that it is least sure of."
                if counts.to_label
                else "",
                counts.reading.describe() if counts.reading.dropped else "",
                *counts.reading.sentences(),
                Table("Predictions", columns, rows),
            ],
            self.followed_by(following),
        )

    def tables(self) -> Tables:
        def labels() -> list[dict[str, object]]:
            given, expected = self.summary.by_label, self.summary.expected
            return [{"label": a, "predicted": n, "expected": expected[a]} for a, n in given.items()]

        return {**super().tables(), "labels": labels}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.charts.panels import Bars

        bars = [(label, n, f"{n:,}") for label, n in self.summary.by_label.items()]
        return {"labels": Bars({"Posts given each label": bars[:_LABELS_DRAWN]})}


@step(PredictOptions)
def predict(options: PredictOptions) -> PredictedPosts:
    """Add `prediction` and `probabilities` to each post.

    The built-in model needs no training, and gives each post its chance of `needs-help`. A model
    of your own gives the labels that it learnt. A post keeps any `labels` of its own, so that
    `evaluate` can score the predictions.

    Example:
      emojikit predict builtin exports/ --explain -o scored.jsonl
      emojikit predict affect new.jsonl | jq 'select(.probabilities["#lost"] > 0.5)'
    """
    from emojikit.classify.data.reading import without_empty_folders
    from emojikit.classify.predicting import Predictor, card_of, predict_posts

    is_builtin = (
        str(options.model).lower() == BUILTIN and not Path(options.model, MANIFEST).exists()
    )
    model = None if is_builtin else Artifact.open(options.model, "model")
    card = card_of(model)
    predictor = Predictor(
        folder=model.path.resolve() if model else None,
        name=card["name"],
        hardware=settings_from(options, Hardware),
        top=options.top,
        to_label=options.to_label,
        explain=options.explain,
    )
    unused = asks_for_a_network(options.device, options.precision)
    if unused and not any(KINDS[kind].is_neural for kind in predictor.classifier.models):
        raise UsageError(f"--{unused} is for neural models, and {card['name']} is none")
    if options.explain and not predictor.classifier.can_explain:
        raise UsageError(
            f"--explain cannot tell which words drove {card['name']}, as it is a neural model",
            hint="It works with the built-in model, and with one trained without --model.",
        )
    work = partial(predict_posts, predictor, card, options.npy)
    return PredictedPosts.of(work, options, without_empty_folders(options.posts))
