"""How emoji are scored."""

from dataclasses import dataclass
from typing import Literal

from emojikit.embeddings.settings import DEFAULT_SPACE, Space

Orthogonalization = Literal["none", "symmetric", "gram-schmidt"]


@dataclass(frozen=True)
class ProjectionSettings:
    min_words: int = 3
    orthogonalize: Orthogonalization = "none"
    space: Space = DEFAULT_SPACE
    skips_dependent_extras: bool = False  # LIWC's categories outside the study's, as the paper did
