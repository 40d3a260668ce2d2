"""The built-in model of who needs help: as it comes, or adapted to a forum's own labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emojikit.classify.arrays import Floats
from emojikit.classify.data.labelling import needs_help_among
from emojikit.classify.model_card import LabelQuality, ModelCard
from emojikit.classify.models.interface import Choices, TrainingData
from emojikit.classify.needs_help import model as untrained
from emojikit.classify.needs_help.adaptation import AdaptedModel
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL, THRESHOLD
from emojikit.classify.settings import Hardware, ModelSettings
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import listed


@dataclass(frozen=True)
class BuiltinModel:
    adapted: AdaptedModel | None = None
    column: int = 0  # of the label that means needing help. Any other scores 0
    label_count: int = 2

    @property
    def choices(self) -> Choices:
        return {"column": self.column, "label_count": self.label_count}

    def scores(self, texts: Sequence[str]) -> Floats:
        scores = np.zeros((len(texts), self.label_count))
        scores[:, self.column] = (self.adapted or untrained).log_odds(texts)
        return scores

    def driving_words(self, text: str, label: int) -> list[tuple[str, float]]:
        return (self.adapted or untrained).driving_words(text) if label == self.column else []

    def save(self, folder: Path) -> None:
        if self.adapted:
            self.adapted.save(folder)


@dataclass(frozen=True)
class BuiltinLearner:
    settings: ModelSettings

    def fit(self, data: TrainingData) -> BuiltinModel:
        examples = data.training
        label = needs_help_among(examples.labels)
        if label is None or len(examples.labels) + self.settings.multi_label != 2:
            raise EmojikitError(
                "the built-in model gives each post one of two labels, such as "
                f"{LABEL} or {OTHER_LABEL}, but these are {listed(examples.labels[:5])}",
                hint="Leave out --model.",
            )
        column, adapted = examples.labels.index(label), None
        if not self.settings.freeze:
            needs_help = examples.targets[:, column] > 0
            adapted = AdaptedModel.fit(examples.texts, needs_help, examples.author_ids)
        return BuiltinModel(adapted, column, len(examples.labels))


def make_learner(settings: ModelSettings) -> BuiltinLearner:
    return BuiltinLearner(settings)


def load_model(folder: Path, choices: Choices, hardware: Hardware) -> BuiltinModel:
    return BuiltinModel(AdaptedModel.load(folder), **choices)


def builtin_card() -> ModelCard:
    """`benchmarks/needs_help.py` measures its quality, with precision and recall at one half."""
    own, by_question_marks = 0.67, 0.29
    quality = LabelQuality(
        share=0.19,
        average_precision=own,
        question_mark_average_precision=by_question_marks,
        beats_question_marks=own > by_question_marks,
        precision=0.59,
        recall=0.65,
    )
    return ModelCard(
        name=untrained.model_name(),
        groups={LABEL: [LABEL], OTHER_LABEL: [OTHER_LABEL]},
        multi_label=False,
        alert_thresholds={LABEL: THRESHOLD},
        quality={LABEL: quality},
        measured_on="English posts from nine MOOCs, which people rated for urgency",
    )
