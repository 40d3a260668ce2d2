"""A classifier's scores, as the results of the classifier commands show them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from emojikit.classify.scores import HEADLINE, Controls, Headline, Interval, Scores
from emojikit.commands.results import Tables
from emojikit.commands.summary import Part, Table
from emojikit.reports.model import findings
from emojikit.reports.model.tables import confusion_rows, label_rows
from emojikit.runtime.wording import listed

if TYPE_CHECKING:
    from emojikit.reports.charts.canvas import Chart
    from emojikit.reports.page import Figure

SCORE_NAMES = ["accuracy", "macro-F1", "weighted F1"]
_MOST_RIVALS = 3


def score_tables(scores: Scores) -> Tables:
    calibration = scores["calibration"]
    return {
        "labels": lambda: label_rows(scores),
        "confusion": lambda: confusion_rows(scores),
        "calibration": lambda: calibration["bins"] if calibration else [],
    }


def score_charts(scores: Scores, *others: "Figure | None") -> dict[str, "Chart"]:
    from emojikit.classify.review import review_calibration
    from emojikit.reports.model import figures

    calibration = figures.calibration(review_calibration(scores))
    return charts_of(figures.by_label(scores), figures.confusion(scores), calibration, *others)


def charts_of(*figures: "Figure | None") -> dict[str, "Chart"]:
    return {figure.name: figure.chart for figure in figures if figure and figure.chart}


def beside_baselines(scores: Scores) -> list[Part]:
    rivalled = findings.rivalled_by_question_marks(scores)[:_MOST_RIVALS]
    return [
        f"{findings.beside_guessing(scores)} {findings.how_often_right(scores)}",
        *(findings.beside_question_marks(scores, label) for label in rivalled),
    ]


def by_label(scores: Scores) -> list[Part]:
    rows = [
        [
            label,
            one["support"],
            one["precision"],
            one["recall"],
            one["f1"],
            span(one["intervals"]["f1"]),
            one["average_precision"],
        ]
        for label, one in scores["labels"].items()
    ]
    counted = "posts" if findings.counted_as(scores) == "post" else "uses"
    columns = [
        "label",
        counted,
        "precision",
        "recall",
        "F1",
        "F1's 95% interval",
        "average precision",
    ]
    absent = [label for label, one in scores["labels"].items() if not one["support"]]
    return [
        f"Macro-F1 counts a 0 for {listed(absent)}, which no post here has." if absent else "",
        Table("Scores by label", columns, rows),
    ]


def left_out(dropped: Mapping[str, int]) -> str:
    reasons = listed(f"{count:,} ({reason})" for reason, count in dropped.items())
    return reasons and f"Posts left out: {reasons}."


def controls_table(title: str, controls: Controls) -> Table:
    standings = [controls["random"][name] for name in HEADLINE]
    rows: list[list[object]] = [
        ["labels as they are", *headline_cells(controls["unmerged"])],
        ["merged, not retrained", *headline_cells(controls["merged"])],
        ["these groups, taking the likeliest", *(one["chosen"] for one in standings)],
        ["random groups, taking the likeliest", *(one["mean"] for one in standings)],
        ["share of random groups beaten", *(f"{int(one['percentile'])}%" for one in standings)],
    ]
    return Table(title, ["", *SCORE_NAMES], rows)


def headline_cells(scores: Headline) -> list[float]:
    return [scores[name] for name in HEADLINE]


def span(interval: Interval) -> str:
    return f"{interval[0]:.3f}–{interval[1]:.3f}"
