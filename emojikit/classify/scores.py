"""The records that `evaluate` prints and a model's `metrics.json` holds."""

from typing import Literal, NotRequired, TypedDict

Interval = list[float]  # 95%
HeadlineScore = Literal["accuracy", "macro_f1", "weighted_f1"]
HEADLINE: tuple[HeadlineScore, ...] = ("accuracy", "macro_f1", "weighted_f1")

# In macro-F1: of the learning curve's last doubling, and of both.
_LEAST_LAST_RISE, _LEAST_RISE = 0.01, 0.02


class Headline(TypedDict):
    accuracy: float
    macro_f1: float
    weighted_f1: float


class Majority(Headline):
    label: str


class Ranking(TypedDict):
    """How well a label's probability puts its posts first. None without probabilities."""

    average_precision: float | None
    question_mark_average_precision: float
    average_precision_lead: Interval | None  # of the first over the second


class LabelScores(Ranking):
    precision: float
    recall: float
    f1: float
    support: int
    predicted: int
    intervals: dict[str, Interval]


class QuestionMarks(TypedDict):
    label: str
    f1: float  # of giving the label to every post with a question mark
    lead: float  # of the model
    interval: Interval


class Confusion(TypedDict):
    labels: list[str]
    matrix: list[list[int]]


Bin = TypedDict(
    "Bin", {"from": float, "to": float, "count": int, "expected": float, "observed": float}
)


class CalibrationScores(TypedDict):
    error: float  # the expected calibration error of each post's likeliest label
    bins: list[Bin]
    label_error: float | None  # of every label's probability: smaller, as most are near zero
    label_bins: list[Bin] | None


class Scores(Headline):
    macro_precision: float
    macro_recall: float
    weighted_precision: float
    weighted_recall: float
    micro_f1: float
    posts: int
    instances: int  # what `accuracy` is a share of: a post counts once for each of its labels
    post_accuracy: float  # the share of posts whose prediction is right
    multi_label: bool
    intervals: dict[str, Interval]
    majority: Majority
    guessing_macro_f1: float  # were its predictions handed out at random
    question_marks: list[QuestionMarks]
    labels: dict[str, LabelScores]
    confusion: Confusion
    calibration: CalibrationScores | None


class ExactTest(TypedDict):
    only_first_right: int
    only_second_right: int
    p: float


class McNemar(ExactTest):
    by_instance: NotRequired[ExactTest]


class Baseline(Headline):
    mcnemar: McNemar


class CurvePoint(TypedDict):
    posts: int
    macro_f1: float


class AmongRandom(TypedDict):
    chosen: float
    mean: float
    interval: Interval
    percentile: float


class Controls(TypedDict):
    """The scores that a grouping of labels has to beat."""

    unmerged: Headline
    merged: Headline
    random: dict[HeadlineScore, AmongRandom]
    independent: bool  # the scored posts are known to have had no part in choosing the groups


class Mistake(TypedDict):
    id: str | None
    text: str
    labels: list[str]
    prediction: object  # as the post has it
    margin: float


class Rivalry(TypedDict, total=False):
    against: Headline
    mcnemar: McNemar
    controls: Controls


class Evaluation(Scores, Rivalry, total=False):
    split: str
    too_early: bool  # to believe these scores, since they include posts that `label` found hard
    dropped: dict[str, int]
    in_training: int  # of the scored posts, if the model learnt from nearly all that were given
    mistakes: list[Mistake]


def beats_guessing(scores: Scores) -> bool:
    best_guess = max(scores["guessing_macro_f1"], scores["majority"]["macro_f1"])
    return scores["intervals"]["macro_f1"][0] > best_guess


def still_rises(curve: list[CurvePoint], scores: Scores) -> bool:
    """Whether more labels should help. The curve of a model that only guesses moves by chance."""
    quarter, half, whole = (point["macro_f1"] for point in curve)
    low, high = scores["intervals"]["macro_f1"]
    standard_error = (high - low) / 4  # on a few dozen posts, one lucky post moves the curve
    least_rise = max(_LEAST_RISE, standard_error)
    has_risen = whole - half > _LEAST_LAST_RISE and whole - quarter > least_rise
    return has_risen and beats_guessing(scores)
