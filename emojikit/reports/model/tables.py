"""A classifier's scores as rows, for DataFrames and CSV files."""

from typing import TypedDict

from emojikit.classify.scores import Scores


class ConfusionRow(TypedDict):
    true: str
    predicted: str
    posts: int
    share_of_true: float | None


def label_rows(scores: Scores) -> list[dict[str, object]]:
    """The label with the best F1 first."""
    rows = []
    for label, found in sorted(scores["labels"].items(), key=lambda item: -item[1]["f1"]):
        row: dict[str, object] = {"label": label}
        for measure in ("precision", "recall", "f1"):
            low, high = found["intervals"][measure]
            row |= {measure: found[measure], f"{measure}_low": low, f"{measure}_high": high}
        for name in (
            "average_precision",
            "question_mark_average_precision",
            "support",
            "predicted",
        ):
            row[name] = found[name]
        rows.append(row)
    return rows


def confusion_rows(scores: Scores) -> list[ConfusionRow]:
    labels, matrix = scores["confusion"]["labels"], scores["confusion"]["matrix"]
    return [
        ConfusionRow(
            true=true,
            predicted=given,
            posts=count,
            share_of_true=count / support
            if (support := scores["labels"][true]["support"])
            else None,
        )
        for true, row in zip(labels, matrix, strict=True)
        for given, count in zip(labels, row, strict=True)
    ]
