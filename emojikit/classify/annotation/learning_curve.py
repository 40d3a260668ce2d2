"""What a person's labels have gained, scored only on the posts that were picked at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypedDict

import numpy as np

from emojikit.classify.annotation.label_file import answer_in, wording
from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.data.examples import number_alike
from emojikit.classify.evaluation.average_precision import average_precision
from emojikit.classify.needs_help.adaptation import AdaptedModel, DesignMatrix
from emojikit.classify.question_marks import has_question_mark
from emojikit.posts.record import Post

FEWEST_OF_A_KIND = 10  # of the random picks that need help, and of those that do not
_FOLDS = 5
_SMALL_GAIN = 0.02  # in log loss, which is about 0.3 for the built-in model
_ONE_SIDED_95 = 1.645

Trend = Literal["helping", "unclear", "level"]


class LabelCurvePoint(TypedDict):
    labels: int
    average_precision: float
    log_loss: float


@dataclass(frozen=True)
class LearningCurve:
    points: Sequence[LabelCurvePoint]  # with none of the labels, then a quarter, a half and all
    trend: Trend  # from half of the labels to all of them
    scored_posts: int
    question_mark_average_precision: float


@dataclass(frozen=True)
class Labelled:
    """In the order of labelling."""

    posts: Sequence[Post]
    design: DesignMatrix
    needs_help: Booleans
    author_ids: Integers

    @classmethod
    def of(cls, posts: Sequence[Post], design: DesignMatrix) -> Self:
        needs_help = np.array([answer_in(post) for post in posts], bool)
        authors = number_alike(post.get("author") or wording(post) for post in posts)
        return cls(posts, design, needs_help, authors)

    def fit(self, rows: Integers | None = None) -> AdaptedModel:
        rows = np.arange(len(self.posts)) if rows is None else rows
        design = self.design.rows(rows)
        return AdaptedModel.fit_design(design, self.needs_help[rows], self.author_ids[rows])

    def held_out_log_odds(self, size: int) -> Floats:
        """From the first `size` labels, by cross-validation that keeps an author in one fold."""
        folds, log_odds = self.author_ids % _FOLDS, np.empty(len(self.posts))
        for fold in range(_FOLDS):
            model = self.fit(np.flatnonzero(folds[:size] != fold))
            log_odds[folds == fold] = model.design_log_odds(self.design)[folds == fold]
        return log_odds


def learning_curve(labelled: Labelled) -> LearningCurve | None:
    """None while the random picks are too few to score anything."""
    fair = np.flatnonzero([post.get("picked") == "random" for post in labelled.posts])
    truth = labelled.needs_help[fair]
    if min(truth.sum(), (~truth).sum()) < FEWEST_OF_A_KIND:
        return None
    points, losses = [], []
    for size in (len(labelled.posts) * quarters // 4 for quarters in (0, 1, 2, 4)):
        log_odds = labelled.held_out_log_odds(size)[fair]
        losses.append(np.logaddexp(0, log_odds) - truth * log_odds)
        score, loss = average_precision(log_odds, truth), float(losses[-1].mean())
        points.append(LabelCurvePoint(labels=size, average_precision=score, log_loss=loss))
    marks = [has_question_mark(labelled.posts[row]["text"]) for row in fair.tolist()]
    baseline = average_precision(np.array(marks, float), truth)
    return LearningCurve(points, _trend(losses[-2] - losses[-1]), len(fair), baseline)


def _trend(gains: Floats) -> Trend:
    margin = _ONE_SIDED_95 * gains.std(ddof=1) / np.sqrt(len(gains))
    if gains.mean() + margin < _SMALL_GAIN:
        return "level"
    return "helping" if gains.mean() > margin else "unclear"


def advice(curve: LearningCurve | None) -> str:
    if curve is None:
        return "It is too early to tell how much labels help."
    latest = f"the last {curve.points[-1]['labels'] - curve.points[-2]['labels']:,} labels"
    return {
        "helping": f"More labels still help: {latest} improved the model.",
        "unclear": f"It is not yet clear whether {latest} improved the model.",
        "level": f"More labels have stopped helping: {latest} made little difference.",
    }[curve.trend]
