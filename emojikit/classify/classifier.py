"""A trained classifier: how text is prepared, the models, their calibration and the rule."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from emojikit.classify.calibration import Calibration
from emojikit.classify.data.examples import Booleans, Floats, Integers
from emojikit.classify.data.label_groups import Groups
from emojikit.classify.data.labelling import Labelling
from emojikit.classify.decision import DecisionRule
from emojikit.classify.models import Model, load_model
from emojikit.commands.classifier_options import Hardware
from emojikit.runtime.artifacts import Artifact, Draft
from emojikit.runtime.files import json_lines


@dataclass(frozen=True)
class Classifier:
    labelling: Labelling
    groups: Groups  # the labels that it predicts, in order, and the user's labels in each
    models: Sequence[Model]
    calibration: Calibration
    rule: DecisionRule
    alert_thresholds: Floats
    learnt: Integers  # the `checksums` of the training texts, in ascending order

    def probabilities(self, prepared: Sequence[str]) -> Floats:
        """Posts × labels, from texts that `labelling` has prepared."""
        return self.calibration.probabilities(np.stack([m.scores(prepared) for m in self.models]))

    def has_learnt(self, prepared: Sequence[str]) -> Booleans:
        found = checksums(prepared)
        return np.asarray(self.learnt.take(self.learnt.searchsorted(found), mode="clip") == found)

    def save(self, draft: Draft) -> None:
        draft.save_array("learnt", self.learnt)
        for model in self.models:
            (draft.path / model.kind).mkdir()
            model.save(draft.path / model.kind)
        card = {
            "labels": list(self.groups),
            "groups": self.groups,
            "multi_label": self.rule.multi_label,
            "labelling": asdict(self.labelling),
            "models": {model.kind: model.choices for model in self.models},
            "calibration": {"weights": self.calibration.weights, "bias": self.calibration.bias},
            "rule": {"scales": self.rule.scales, "thresholds": self.rule.thresholds},
            "alert_thresholds": self.alert_thresholds,
        }
        draft.save_json("model", card)

    @classmethod
    def load(cls, artifact: Artifact, hardware: Hardware) -> Self:
        card = artifact.json("model")
        for name in artifact.manifest["files"]:
            if name.partition("/")[0] in card["models"]:
                artifact.file(name)  # libraries read these by themselves: check them first
        calibration, rule = (
            {name: np.array(values) for name, values in card[part].items()}
            for part in ("calibration", "rule")
        )
        return cls(
            Labelling(**{**card["labelling"], "labels": tuple(card["labelling"]["labels"])}),
            card["groups"],
            [
                load_model(kind, artifact.path / kind, choices, hardware)
                for kind, choices in card["models"].items()
            ],
            Calibration(multi_label=card["multi_label"], **calibration),
            DecisionRule(multi_label=card["multi_label"], **rule),
            np.array(card["alert_thresholds"]),
            artifact.array("learnt"),
        )


def checksums(texts: Sequence[str]) -> Integers:
    """32 bits are enough to know a text again, and too few to rebuild it from."""
    spaced = (" ".join(text.split()) for text in texts)  # a spreadsheet changes line ends
    return np.array([zlib.crc32(text.encode(errors="replace")) for text in spaced], np.uint32)


def model_name(artifact: Artifact) -> str:
    """The kind of model, and a hash that differs for any other training: linear@3fa91c2d."""
    options = artifact.manifest["options"]
    version = hashlib.sha256(json_lines([artifact.manifest["files"]])).hexdigest()[:8]
    return f"{options['model'].rpartition('/')[2]}{'+linear' * options['blend']}@{version}"
