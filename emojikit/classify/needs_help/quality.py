"""How well the built-in model agrees with people. `benchmarks/needs_help.py` gives the figures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quality:
    data: str
    posts: int
    base_rate: float  # the share of the posts that need help
    average_precision: float
    question_mark_average_precision: float
    precision: float  # this and recall are at a probability of one half
    recall: float


# Nothing has been measured in Chinese or Japanese, for want of posts that people have rated.
QUALITY = Quality(
    data="English posts from nine MOOCs, which people rated for urgency",
    posts=1751,
    base_rate=0.19,
    average_precision=0.67,
    question_mark_average_precision=0.29,
    precision=0.59,
    recall=0.65,
)
