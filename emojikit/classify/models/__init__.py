"""The kinds of model, behind one interface. Each kind is imported only when it is used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from emojikit.classify.data.examples import Examples, Floats, Integers
from emojikit.runtime.errors import needs_extra

if TYPE_CHECKING:
    from emojikit.commands.classifier_options import Hardware
    from emojikit.commands.train_classifier import TrainClassifierOptions


class Model(Protocol):
    kind: str
    choices: Mapping[str, Any]  # the settings that it was fitted with, for the record and a refit

    def scores(self, texts: Sequence[str]) -> Floats:
        """Posts × labels, on a scale of log odds, before calibration."""

    def save(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class Lesson:
    """What one model is fitted on."""

    training: Examples
    checkpoints: Path
    loss: Callable[[Floats, Integers], float]  # of scores against targets; lower is better
    validation: Examples | None = None
    choices: Mapping[str, Any] = field(default_factory=dict)  # from an earlier fit, to repeat

    def judge(self, scores: Callable[[Sequence[str]], Floats]) -> Callable[[], float] | None:
        """What measures a model's loss on the validation posts, if there are any."""
        validation = self.validation
        if validation is None:
            return None
        return lambda: self.loss(scores(validation.texts), validation.targets)


class Learner(Protocol):
    def study(self, texts: Sequence[str], voices: Integers, checkpoints: Path, keep: Path) -> None:
        """Learn the domain's language from unlabelled text, once, before any `fit`."""

    def fit(self, lesson: Lesson) -> Model: ...


def make_learner(name: str, options: "TrainClassifierOptions") -> Learner:
    if name == "linear":
        from emojikit.classify.models.linear_training import LinearLearner

        return LinearLearner(options)
    with needs_extra("neural", f"--model {name}"):
        if name == "bilstm":
            from emojikit.classify.models.bilstm import BilstmLearner

            return BilstmLearner(options)
        from emojikit.classify.models.encoder_training import EncoderLearner

        return EncoderLearner(name, options)


def load_model(kind: str, folder: Path, choices: Mapping[str, Any], hardware: "Hardware") -> Model:
    if kind == "linear":
        from emojikit.classify.models.linear import LinearModel

        return LinearModel.load(folder, choices)
    with needs_extra("neural", "this model"):
        if kind == "bilstm":
            from emojikit.classify.models.bilstm import BilstmModel

            return BilstmModel.load(folder, choices, hardware)
        from emojikit.classify.models.encoder import EncoderModel

        return EncoderModel.load(folder, choices, hardware)
