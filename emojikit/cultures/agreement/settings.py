"""What is compared, and how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from emojikit.embeddings.settings import STEADY_COUNT


@dataclass(frozen=True)
class AgreementSettings:
    group: Mapping[str, Sequence[str]] = field(default_factory=dict)
    categories: Sequence[str] = ()
    min_count: int = STEADY_COUNT
    min_sample_count: int = 10
    min_total: int = 0
    commonest: int | None = None
    emoji_version: float | None = None
    min_emoji: int = 10
    fdr: float = 0.05
    resamples: int = 1000
    equal_sizes: bool = True
    pooling: Literal["shares", "counts"] = "shares"
    similarity: Literal["cosine", "pearson"] = "cosine"
    seed: int = 0
    # Each dictionary's own orthogonal axes, only the study's categories, and its t test of counts.
    as_published: bool = False
