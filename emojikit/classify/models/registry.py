"""The kinds of model. A kind's file is imported only when it is used.

That file is named after the kind, and defines `make_learner` and `load_model`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from emojikit.runtime.errors import needs_extra

if TYPE_CHECKING:
    from emojikit.classify.models.interface import KindModule

DEFAULT, BUILTIN, ENCODER = "linear", "builtin", "encoder"

NETWORK_OPTIONS = ("blend", "pretrain_on", "epochs", "learning_rate", "batch_size", "max_tokens")
ENCODER_OPTIONS = (*NETWORK_OPTIONS, "freeze", "pretrain_epochs")


@dataclass(frozen=True)
class Kind:
    options: tuple[str, ...] = ()  # that it takes, of those that not every kind does
    is_neural: bool = False
    is_calibrated: bool = False  # already, so that a few labels cannot spoil that
    # Changes to `ModelSettings`: for the model that is scored beside it, and for the paper's.
    baseline: Mapping[str, Any] = field(default_factory=dict)
    paper: Mapping[str, Any] = field(default_factory=dict)


def _neural(options: tuple[str, ...], **paper: Any) -> Kind:
    return Kind(options, is_neural=True, baseline={"model": DEFAULT}, paper=paper)


KINDS = {
    DEFAULT: Kind(),
    BUILTIN: Kind(is_calibrated=True, baseline={"freeze": True}),
    "bilstm": _neural(NETWORK_OPTIONS, epochs=5, batch_size=64),
    ENCODER: _neural(ENCODER_OPTIONS, plain_fine_tuning=True),
}


def kind_of(model: str) -> str:
    """Any name but a kind's is that of an encoder."""
    return model if model in KINDS else ENCODER


def module_of(kind: str) -> "KindModule":
    with needs_extra("neural", f"the {kind} model"):
        return cast("KindModule", import_module(f"emojikit.classify.models.{kind}"))
