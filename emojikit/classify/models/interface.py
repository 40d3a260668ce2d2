"""What every kind of model offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.data.examples import Examples
from emojikit.classify.settings import Hardware, ModelSettings

Choices = Mapping[str, Any]  # the settings that a model was fitted with; each kind has its own


class Model(Protocol):
    @property
    def choices(self) -> Choices: ...

    def scores(self, texts: Sequence[str]) -> Floats:
        """Posts × labels, on a scale of log odds, before calibration."""

    def save(self, folder: Path) -> None: ...


@runtime_checkable
class Explainable(Protocol):
    def driving_words(self, text: str, label: int) -> list[tuple[str, float]]:
        """The words of the text that raise the label's log odds most, and by how much."""


@dataclass(frozen=True)
class TrainingData:
    training: Examples
    checkpoints: Path
    loss: Callable[[Floats, Integers], float]  # of scores against targets; lower is better
    validation: Examples | None = None
    choices: Choices = field(default_factory=dict)  # from an earlier fit, to repeat

    def validation_loss(
        self, scores: Callable[[Sequence[str]], Floats]
    ) -> Callable[[], float] | None:
        validation = self.validation
        if validation is None:
            return None
        return lambda: self.loss(scores(validation.texts), validation.targets)


class Learner(Protocol):
    def fit(self, data: TrainingData) -> Model: ...


@runtime_checkable
class Pretrainable(Protocol):
    def pretrain(
        self, texts: Sequence[str], author_ids: Integers, checkpoints: Path, keep: Path
    ) -> None:
        """Learn the domain's language from unlabelled text, once, before any `fit`."""


class KindModule(Protocol):
    def make_learner(self, settings: ModelSettings) -> Learner: ...

    def load_model(self, folder: Path, choices: Choices, hardware: Hardware) -> Model: ...
