"""The `train-classifier` command."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from emojikit.classify.model_files import (
    CLASSIFIER,
    METRICS,
    ModelManifest,
    scored_on,
)
from emojikit.classify.models.registry import BUILTIN, DEFAULT, ENCODER, KINDS, kind_of
from emojikit.classify.saved_scores import final_scores, is_too_early_to_score
from emojikit.classify.settings import (
    CROSS_VALIDATED_UNDER,
    USUAL_EMOJI_COUNT,
    USUAL_FOLDS,
    Goal,
    LabelSettings,
    ModelSettings,
    SplitSettings,
    TrainingSettings,
)
from emojikit.commands.classifier_options import (
    LABEL_SOURCES,
    Device,
    GroupsFile,
    NumberFormat,
    Resamples,
    asks_for_a_network,
    settings_from,
)
from emojikit.commands.classifier_results import (
    beside_baselines,
    by_label,
    left_out,
    score_charts,
    score_tables,
)
from emojikit.commands.options import ArtifactOutput, Option, Preset, Seed
from emojikit.commands.reading import Posts, ReadOptions
from emojikit.commands.registry import step
from emojikit.commands.results import ArtifactResult, Tables
from emojikit.commands.summary import Summary
from emojikit.posts.settings import Source
from emojikit.reports.model import findings
from emojikit.runtime.artifacts import draft_artifact
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import describe_file, json_lines, open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath, or_temporary
from emojikit.runtime.wording import counted, decimal

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart

_SCORING, _PREDICTING, _NEURAL = "Splitting and scoring", "The saved model", "Neural models"
_SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_NAMED_KINDS = tuple(kind for kind in KINDS if kind != ENCODER)


@dataclass(frozen=True)
class TrainClassifierOptions(ReadOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    output: ArtifactOutput = None
    labels_from: Annotated[
        str | None,
        Option(
            "Where a post's labels are: emoji, hashtags, reactions or field:NAME. Default: emoji, "
            "unless `label` wrote the posts.",
            metavar="SOURCE",
            suggestions=LABEL_SOURCES,
        ),
    ] = None
    labels: Annotated[
        Sequence[str],
        Option(
            f"The labels to learn. Default: the {USUAL_EMOJI_COUNT} commonest emoji or reactions, "
            "the forum study's 11 hashtags, or all that the field holds.",
            metavar="A,B",
            commas=True,
        ),
    ] = ()
    top_labels: Annotated[int | None, Option("Learn the N commonest labels.", minimum=2)] = None
    multi_label: Annotated[bool, Option("Let a post be given several labels, or none.")] = False
    groups: GroupsFile = None
    model: Annotated[
        str | None,
        Option(
            f"{', '.join(_NAMED_KINDS)}, or a Hugging Face encoder's name or folder. Default: "
            f"{DEFAULT}, but {BUILTIN} for the label needs-help.",
            metavar="NAME",
            suggestions=(*_NAMED_KINDS, _SMALL_ENCODER),
            or_folder=True,
        ),
    ] = None
    split_by: Annotated[
        str,
        Option(
            "Keep posts that share this field, such as a term, on one side of the split. "
            "`post` splits them freely.",
            metavar="FIELD",
            suggestions=("author", "post", "thread", "document"),
        ),
    ] = "author"
    test: Annotated[
        Source | None,
        Option("Test posts. Default: split off, unless --valid is given.", "FILE", path="posts"),
    ] = None
    valid: Annotated[
        Source | None,
        Option("Validation posts. Default: split off.", "FILE", path="posts", panel=_SCORING),
    ] = None
    test_share: Annotated[
        float,
        Option("The share of posts to test on.", minimum=0.01, maximum=0.5, panel=_SCORING),
    ] = SplitSettings.test_share
    valid_share: Annotated[
        float,
        Option("The share of the rest to validate on.", minimum=0.01, maximum=0.5, panel=_SCORING),
    ] = SplitSettings.valid_share
    folds: Annotated[
        int | None,
        Option(
            f"Cross-validate in N folds, or split once with 1. Default: {USUAL_FOLDS} under "
            f"{CROSS_VALIDATED_UNDER:,} posts or if --split-by has few values, else 1.",
            minimum=1,
            panel=_SCORING,
        ),
    ] = None
    held_out: Annotated[
        StrPath | None,
        Option(
            "Also write the scored posts with their predictions, for `evaluate`.",
            "FILE",
            path="output",
            panel=_SCORING,
        ),
    ] = None
    min_label_posts: Annotated[
        int, Option("Leave out, and name, labels with fewer posts.", minimum=1, panel=_PREDICTING)
    ] = LabelSettings.min_label_posts
    refit: Annotated[
        bool, Option("Once it is scored, fit the model again on all posts.", panel=_PREDICTING)
    ] = False
    calibrate: Annotated[
        bool, Option("Calibrate `probabilities` on validation posts.", panel=_PREDICTING)
    ] = True
    decide_for: Annotated[
        Goal | None,
        Option(
            "What `prediction` is to be best at; accuracy takes the likeliest label. Default: "
            f"macro-f1, but accuracy for {BUILTIN}.",
            panel=_PREDICTING,
        ),
    ] = None
    freeze: Annotated[
        bool, Option("Leave the encoder as it is, which suits a few hundred posts.", panel=_NEURAL)
    ] = False
    blend: Annotated[bool, Option(f"Blend the model with {DEFAULT}.", panel=_NEURAL)] = False
    pretrain_on: Annotated[
        Sequence[StrPath],
        Option("A textbook or past posts to read first.", "FILE", path="input", panel=_NEURAL),
    ] = ()
    pretrain_epochs: Annotated[
        int, Option("An encoder's passes over --pretrain-on.", minimum=1, panel=_NEURAL)
    ] = ModelSettings.pretrain_epochs
    epochs: Annotated[
        int | None,
        Option("Passes over the posts. Default: by model and size.", minimum=1, panel=_NEURAL),
    ] = None
    learning_rate: Annotated[
        float | None,
        Option("The size of each step. Default: by model.", minimum=1e-9, panel=_NEURAL),
    ] = None
    batch_size: Annotated[
        int | None,
        Option("Posts in each step. Default: by model and size.", minimum=1, panel=_NEURAL),
    ] = None
    max_tokens: Annotated[
        int | None,
        Option("How much of a post is read. Default: by model.", minimum=8, panel=_NEURAL),
    ] = None
    device: Device = "auto"
    precision: NumberFormat = "auto"
    resamples: Resamples = 1000
    seed: Seed = 0
    preset: Preset = None

    paper: ClassVar[Mapping[str, Any]] = {
        "model": "google-bert/bert-base-uncased",
        "labels_from": "hashtags",
        "split_by": "post",
        "folds": 1,
        "calibrate": False,
        "decide_for": "accuracy",
        "pretrain_epochs": 50,
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.labels and self.top_labels:
            raise UsageError("--labels and --top-labels cannot both choose the labels")
        if self.valid is not None and (self.folds or 1) > 1:
            raise UsageError("--folds takes the place of validation posts: leave out --valid")
        splits_once = self.valid is None and (self.folds or 1) == 1
        if self._has_set("test_share") and (self.test is not None or not splits_once):
            raise UsageError("--test-share does not go with --test, --valid or several --folds")
        if self._has_set("valid_share") and not splits_once:
            raise UsageError("--valid-share does not go with --valid or several --folds")
        if self._has_set("pretrain_epochs") and not self.pretrain_on:
            raise UsageError("--pretrain-epochs needs --pretrain-on")
        self._refuse_other_models_options()

    def uses_scheduler(self) -> bool:
        return False

    def split_settings(self) -> SplitSettings:
        """Whoever gives a share wants a single split, however few the posts are."""
        has_share = self._has_set("test_share") or self._has_set("valid_share")
        return settings_from(self, SplitSettings, folds=1 if has_share else self.folds)

    def model_settings(self, model: str) -> ModelSettings:
        paper = KINDS[kind_of(model)].paper if self.preset else {}
        unset = {name: value for name, value in paper.items() if not getattr(self, name, None)}
        return settings_from(self, ModelSettings, model=model, **unset)

    def _has_set(self, name: str) -> bool:
        default = getattr(TrainClassifierOptions, name)
        return bool(getattr(self, name) != (self.paper if self.preset else {}).get(name, default))

    def _refuse_other_models_options(self) -> None:
        model = self.model or DEFAULT
        kind = KINDS[kind_of(model)]
        given = [name for one in KINDS.values() for name in one.options if self._has_set(name)]
        unused = [name for name in given if name not in kind.options]
        if not kind.is_neural:
            unused += filter(None, [asks_for_a_network(self.device, self.precision)])
        if unused:
            raise UsageError(
                f"--{unused[0].replace('_', '-')} does not apply to --model {model}",
                hint=f"Give --model an encoder, such as {_SMALL_ENCODER}.",
            )
        if self.freeze and (idle := [n for n in ("epochs", "learning_rate") if self._has_set(n)]):
            raise UsageError(f"--{idle[0].replace('_', '-')} does not apply with --freeze")


class TrainedModel(ArtifactResult):
    output: StrPath | None = None  # as the user named it
    reading: Sequence[str] = ()  # how the input was read

    def describe(self) -> Summary:
        scores, curve = final_scores(self), self.read(METRICS)["learning_curve"]
        started = "Training started from the built-in model, and corrected it with your labels."
        wrote = f"Wrote {self.output}." if self.output else ""
        following = f"emojikit predict {shlex.quote(str(self.output))} POSTS" if self.output else ""
        if is_too_early_to_score(self):
            why = findings.too_early_to_score(scores, self.details(ModelManifest)["split"])
            too_early = f"{findings.TOO_EARLY} {why}"
            return Summary(started, [too_early, *self.reading, wrote], following)
        return Summary(
            findings.macro_f1(scores, scored_on(self)),
            [
                started if BUILTIN in self.read(CLASSIFIER)["models"] else "",
                *beside_baselines(scores),
                *self._beside_other_models(),
                findings.learning_curve(curve, scores) if curve else "",
                *self.reading,
                *self._about_the_posts(),
                wrote,
                *by_label(scores),
            ],
            following,
        )

    def tables(self) -> Tables:
        curve = self.read(METRICS)["learning_curve"]
        return {**score_tables(final_scores(self)), "learning_curve": lambda: curve}

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.model.figures import learning_curve

        scores = final_scores(self)
        return score_charts(scores, learning_curve(self.read(METRICS)["learning_curve"], scores))

    def save(self, path: StrPath) -> Self:
        saved = super().save(path)
        saved.output = path
        return saved

    def _beside_other_models(self) -> Iterator[str]:
        metrics = self.read(METRICS)
        for kind, by_split in metrics["baselines"].items():
            found = by_split["test" if metrics["test"] else "validation"]
            other = "Without your labels, it" if kind == BUILTIN else f"The {kind} model alone"
            test = findings.mcnemar_test(found["mcnemar"])
            yield f"{other} scores {decimal(found['macro_f1'])}. {test}"

    def _about_the_posts(self) -> Iterator[str]:
        manifest = self.details(ModelManifest)
        posts, split = manifest["posts"], manifest["split"]
        by = "as your files have them" if split["by"] == "files" else f"by {split['by']}"
        yield f"Used {counted(posts['used'], 'post')}, split {by}: {findings.split_sizes(split)}."
        yield left_out(posts["dropped"])
        yield findings.picked_posts(split)
        choices = self.read(CLASSIFIER)["models"].values()
        if scored_on(self) == "validation" and any(one.get("epochs", 1) > 1 for one in choices):
            yield "These posts also chose the best epoch. For a score to publish, give --test."
        if manifest["options"]["refit"]:
            yield "The model was then fitted again on all posts."


@step(TrainClassifierOptions)
def train_classifier(options: TrainClassifierOptions) -> TrainedModel:
    """Learn to predict the emoji, hashtag, reaction or label that a post was given.

    The model is scored on posts by authors that it did not learn from. The default model takes
    seconds. An encoder scores higher and takes minutes to hours; if it is stopped, the same
    command resumes it.

    Example:
      emojikit train-classifier forum.jsonl --labels-from hashtags -o affect
      emojikit train-classifier coded.csv --labels-from field:code -o confusion
    """
    from emojikit.classify import training
    from emojikit.classify.data.dataset import Sources, read_dataset
    from emojikit.classify.data.pretraining_corpus import read_pretraining_corpus
    from emojikit.classify.data.reading import readers

    sources = Sources(options.posts, options.valid, options.test)
    with readers(options.read_settings()) as open_reader:
        labels = settings_from(options, LabelSettings)
        dataset = read_dataset(sources, open_reader, labels, options.split_settings())
        corpus = read_pretraining_corpus(options.pretrain_on, open_reader, dataset)
    inputs = [*dataset.inputs, *(corpus.inputs if corpus else [])]
    other_inputs = [describe_file(options.groups)] if options.groups else []

    name = options.model or training.usual_model(dataset)
    if options.split_by == "author":
        training.warn_of_split_by_post(dataset, name)
    kind = KINDS[kind_of(name)]
    goal = options.decide_for or ("accuracy" if kind.is_calibrated else TrainingSettings.decide_for)
    settled = replace(options, model=name, labels_from=dataset.labelling.name, decide_for=goal)
    recorded = settled.recorded()
    with draft_artifact(or_temporary(options.output, "model"), "model", recorded) as draft:
        identity = [inputs, other_inputs, training.state_of(name)]
        trained = training.train(
            dataset,
            options.model_settings(name),
            settings_from(options, TrainingSettings, decide_for=goal),
            corpus,
            checkpoints=draft.checkpoints(identity) if kind.is_neural else draft.scratch,
            pretrained=draft.path / "domain",
        )
        if options.held_out:
            with open_output(options.held_out) as file:
                file.write(json_lines(training.held_out_posts(trained)))
        result = TrainedModel.of(training.publish(trained, draft, corpus, [*inputs, *other_inputs]))
    result.output, result.reading = options.output, dataset.reading
    return result
