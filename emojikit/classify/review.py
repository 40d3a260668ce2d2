"""Everything that the page about a model shows."""

from dataclasses import dataclass

from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.paths import StrPath


@dataclass(frozen=True)
class ModelReview:
    model: Artifact
    against: StrPath | None
    n_groups: int | None


def review_model(
    model: Artifact, against: StrPath | None = None, n_groups: int | None = None
) -> ModelReview:
    return ModelReview(model, against, n_groups)
