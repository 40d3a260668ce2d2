"""The figures of a classifier's scores."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from emojikit.classify.review import FEW_POSTS, CalibrationReview
from emojikit.classify.scores import CurvePoint, Scores
from emojikit.reports.charts.dots import NOTHING, Dot, Dots
from emojikit.reports.charts.matrix import Matrix
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.model import findings
from emojikit.reports.model.tables import confusion_rows, label_rows
from emojikit.reports.page import Figure
from emojikit.runtime.wording import counted, decimal, percent, quoted

_MOST_IN_MATRIX = 30


class MacroF1(NamedTuple):
    model: str
    macro_f1: float
    low: float | None = None
    high: float | None = None
    question: str = ""  # that it answers, with its neighbours


def macro_f1_figure(finding: str, name: str, scores: list[MacroF1], note: str = "") -> Figure:
    dots = [Dot(s.model, (s.macro_f1, s.low, s.high), heading=s.question) for s in scores]
    rows = [score._asdict() for score in scores]
    return Figure(finding, name, Dots(dots, "Macro-F1", reach=0.1), rows, note=note)


def by_label(scores: Scores) -> Figure:
    ranked = sorted(scores["labels"].items(), key=lambda item: -item[1]["f1"])
    dots = [
        Dot(
            label,
            (found["f1"], found["intervals"]["f1"][0], found["intervals"]["f1"][1])
            if found["support"]
            else NOTHING,
            notes=[decimal(found["precision"]), decimal(found["recall"]), f"{found['support']:,}"],
            hollow=found["support"] < FEW_POSTS,
        )
        for label, found in ranked
    ]
    scored = [(label, found["f1"]) for label, found in ranked if found["support"]] or [("", 0)]
    (best, highest), (worst, lowest) = scored[0], scored[-1]
    finding = (
        f"It does best on {quoted(best)} (F1 {decimal(highest)}) and worst on {quoted(worst)} "
        f"({decimal(lowest)})."
    )
    if decimal(highest) == decimal(lowest):
        finding = f"Every label that was scored has an F1 of {decimal(highest)}."
    titles = ["Precision", "Recall", "Posts" if findings.counted_as(scores) == "post" else "Uses"]
    chart = Dots(dots, "F1", "F1", f"Fewer than {FEW_POSTS} posts", titles)
    return Figure(finding, "scores_by_label", chart, label_rows(scores))


def question_marks(scores: Scores) -> Figure | None:
    """None, unless a label goes with question marks."""
    labels = [
        a for a in findings.rivalled_by_question_marks(scores) if scores["labels"][a]["support"]
    ]
    if not labels:
        return None
    in_f1 = {row["label"]: row for row in scores["question_marks"]}
    rows: list[Mapping[str, object]] = []
    dots = []
    for label in labels:
        own = scores["labels"][label]
        ours, theirs = own["average_precision"], own["question_mark_average_precision"]
        row = {
            "label": label,
            "average_precision": ours,
            "question_marks_average_precision": theirs,
        }
        f1 = None
        if rival := in_f1.get(label):
            f1, (low, high) = rival["f1"], rival["interval"]
            row |= {"f1": own["f1"], "question_marks_f1": f1, "lead": rival["lead"]}
            row |= {"lead_low": low, "lead_high": high}
        rows.append(row)
        dots += [
            Dot(name, (value, None, None), notes=[decimal(its_f1)], heading=label)
            for name, value, its_f1 in (
                ("This model", ours, own["f1"]),
                ("Question marks", theirs, f1),
            )
        ]
    chart = Dots(dots, "Average precision", note_titles=["F1"])
    return Figure(findings.beside_question_marks(scores, labels[0]), "question_marks", chart, rows)


def learning_curve(points: list[CurvePoint], scores: Scores) -> Figure | None:
    """None, unless the posts were few enough for training to draw one."""
    if not points:
        return None
    sizes = [point["posts"] for point in points]
    curve = Curve(sizes, [(point["macro_f1"], None, None) for point in points])
    chart = Lines({"Macro-F1": [curve]}, {n: f"{n:,}" for n in sizes}, "", axis="Labelled posts")
    return Figure(findings.learning_curve(points, scores), "learning_curve", chart, points)


def confusion(scores: Scores) -> Figure:
    labels, rows = scores["confusion"]["labels"], confusion_rows(scores)
    finding = "It never took one label for another."
    if mistakes := [row for row in rows if row["true"] != row["predicted"] and row["posts"]]:
        worst = max(mistakes, key=lambda row: row["posts"])
        noun = "post" if findings.counted_as(scores) == "post" else "use"
        finding = (
            f"Its commonest mistake is to take {quoted(worst['true'])} for "
            f"{quoted(worst['predicted'])}: {worst['posts']:,} of "
            f"{counted(scores['labels'][worst['true']]['support'], noun)} "
            f"({percent(worst['share_of_true'])})."
        )
    support = np.array([scores["labels"][label]["support"] for label in labels])
    shown = np.sort(np.argsort(-support, kind="stable")[:_MOST_IN_MATRIX])
    shares = np.array([row["share_of_true"] for row in rows], float).reshape(len(labels), -1)
    names, cells = [labels[i] for i in shown], shares[np.ix_(shown, shown)].tolist()
    chart = Matrix(names, names, cells, row_title="True label", column_title="Label given, in %")
    note = f"These are the {len(shown)} commonest labels. The CSV has all {len(labels)}."
    return Figure(finding, "confusion", chart, rows, note=note * (len(shown) < len(labels)))


def calibration(review: CalibrationReview | None) -> Figure | None:
    if review is None:
        return None
    observed = [(one["observed"], one["low"], one["high"]) for one in review.shown]
    curves = [
        Curve([0, 1], [(0, None, None), (1, None, None)], is_reference=True),
        Curve([one["expected"] for one in review.shown], observed),
    ]
    chart = Lines(
        {"How often it was right": curves},
        {step / 5: percent(step / 5) for step in range(6)},
        "Observed, with its 95% interval",
        "Perfect",
        "Probability that the model gave",
        percent,
    )
    verdict = (
        "It is too sure of itself" if review.is_too_sure else "It is more often right than it says"
    )
    if review.is_good:
        verdict = "Yes"
    elif review.is_unclear:
        verdict = "These posts are too few to tell"
    finding = (
        f"{verdict}: on average, its probabilities are {100 * review.error:.1f} points from how "
        "often it is right."
    )
    note = f"Ranges with fewer than {FEW_POSTS // 2} posts are only in the CSV."
    return Figure(
        finding, "calibration", chart, review.bins, note=note * (review.shown != review.bins)
    )
