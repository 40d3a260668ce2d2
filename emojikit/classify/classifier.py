"""A trained classifier: how text is prepared, the models, their calibration and the rule."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.calibration import Calibration
from emojikit.classify.data.label_groups import Groups
from emojikit.classify.data.labelling import Labelling
from emojikit.classify.decision import DecisionRule
from emojikit.classify.model_files import CLASSIFIER, ModelManifest, SavedClassifier
from emojikit.classify.models.interface import Explainable, Model
from emojikit.classify.models.registry import BUILTIN, module_of
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.classify.settings import Hardware
from emojikit.runtime.artifacts import Artifact, Draft


@dataclass(frozen=True)
class Classifier:
    labelling: Labelling
    groups: Groups  # the labels that it predicts, in order, and the user's labels in each
    models: Mapping[str, Model]  # by kind
    calibration: Calibration
    rule: DecisionRule
    learnt: Integers  # the `checksums` of the training texts, in ascending order

    def probabilities(self, prepared: Sequence[str]) -> Floats:
        """Posts × labels, from texts that `labelling` has prepared."""
        scores = np.stack([model.scores(prepared) for model in self.models.values()])
        return self.calibration.probabilities(scores)

    @property
    def can_explain(self) -> bool:
        return all(isinstance(model, Explainable) for model in self.models.values())

    def has_learnt(self, prepared: Sequence[str]) -> Booleans:
        if not len(self.learnt):
            return np.zeros(len(prepared), bool)
        found = checksums(prepared)
        return np.asarray(self.learnt.take(self.learnt.searchsorted(found), mode="clip") == found)

    def save(self, draft: Draft, alert_thresholds: Floats) -> None:
        draft.save_array("learnt", self.learnt)
        for kind, model in self.models.items():
            (draft.path / kind).mkdir()
            model.save(draft.path / kind)
        labelling, calibration, rule = self.labelling, self.calibration, self.rule
        saved = SavedClassifier(
            labels=list(self.groups),
            groups=self.groups,
            multi_label=rule.multi_label,
            labelling={
                "source": labelling.source,
                "field": labelling.field,
                "labels": labelling.labels,
                "separated": labelling.separated,
            },
            models={kind: dict(model.choices) for kind, model in self.models.items()},
            calibration={
                "weights": calibration.weights.tolist(),
                "bias": calibration.bias.tolist(),
            },
            rule={"scales": rule.scales.tolist(), "thresholds": rule.thresholds.tolist()},
            alert_thresholds=alert_thresholds.tolist(),
        )
        draft.write(CLASSIFIER, saved)

    @classmethod
    def load(cls, artifact: Artifact, hardware: Hardware) -> Self:
        saved = artifact.read(CLASSIFIER)
        for name in artifact.details(ModelManifest)["files"]:
            if name.partition("/")[0] in saved["models"]:
                artifact.file(name)  # libraries read these by themselves: check them first
        labelling, calibration, rule = saved["labelling"], saved["calibration"], saved["rule"]
        multi_label, labels = saved["multi_label"], tuple(labelling["labels"])
        return cls(
            Labelling(labelling["source"], labelling["field"], labels, labelling["separated"]),
            saved["groups"],
            {
                kind: module_of(kind).load_model(artifact.path / kind, choices, hardware)
                for kind, choices in saved["models"].items()
            },
            Calibration(
                np.array(calibration["weights"]), np.array(calibration["bias"]), multi_label
            ),
            DecisionRule(np.array(rule["scales"]), np.array(rule["thresholds"]), multi_label),
            artifact.array("learnt"),
        )

    @classmethod
    def builtin(cls) -> Self:
        from emojikit.classify.models.builtin import BuiltinModel

        labels = LABEL, OTHER_LABEL
        return cls(
            Labelling("field", "labels", labels),
            {label: [label] for label in labels},
            {BUILTIN: BuiltinModel()},
            Calibration(np.ones(1), np.zeros(len(labels)), multi_label=False),
            DecisionRule.likeliest(len(labels), multi_label=False),
            np.zeros(0, np.uint32),
        )


def checksums(texts: Sequence[str]) -> Integers:
    """32 bits are enough to know a text again, and too few to rebuild it from."""
    spaced = (" ".join(text.split()) for text in texts)  # a spreadsheet changes line ends
    return np.array([zlib.crc32(text.encode(errors="replace")) for text in spaced], np.uint32)
