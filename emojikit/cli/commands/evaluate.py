from typing import Any

from emojikit.classify.evaluation.metrics import HEADLINE
from emojikit.cli.display import Display
from emojikit.commands.evaluate import EvaluateOptions
from emojikit.commands.summary import Part, Table

SCORE_NAMES = dict(zip(HEADLINE, ["accuracy", "macro-F1", "weighted F1"], strict=True))
_WIDEST_MATRIX = 12


def show(scores: dict[str, Any], options: EvaluateOptions, display: Display) -> None:
    parts = [*score_tables(scores), _confusion(scores), *_calibration(scores["calibration"])]
    if "mcnemar" in scores:
        other = "the other, merged" if "controls" in scores else "the other"
        rows = [["this one", *headline_cells(scores)], [other, *headline_cells(scores["against"])]]
        parts += [Table("Side by side", ["", *SCORE_NAMES.values()], rows)]
        parts += [describe_mcnemar(scores["mcnemar"], other)]
    if "controls" in scores:
        parts += [controls_table("What grouping gives without retraining", scores["controls"])]
        if scores["split"] != "test":
            parts += ["If `cluster` chose the groups, it chose them on these same posts."]
    if "mistakes" in scores:
        parts += [_mistakes(scores["mistakes"])]
    posts = f"{scores['posts']:,} {scores.get('split', 'labelled')} posts"
    dropped = describe_dropped(scores.get("dropped", {}))
    display.answer(scores, f"{describe_scores(scores)} on {posts}.", dropped, *parts)


def describe_scores(scores: dict[str, Any]) -> str:
    low, high = scores["intervals"]["macro_f1"]
    return f"Macro-F1 {scores['macro_f1']:.3f} (95% interval {low:.3f} to {high:.3f})"


def describe_dropped(dropped: dict[str, int]) -> str:
    reasons = "; ".join(f"{reason}, {count:,}" for reason, count in dropped.items())
    return reasons and f"Left out: {reasons}."


def describe_mcnemar(test: dict[str, Any], other: str) -> str:
    return (
        f"McNemar: only this one is right on {test['only_first_right']:,} posts, and only {other} "
        f"on {test['only_second_right']:,}; p = {test['p']:.2g}."
    )


def headline_cells(scores: dict[str, Any]) -> list[float]:
    return [scores[name] for name in HEADLINE]


def score_tables(scores: dict[str, Any]) -> list[Part]:
    majority = scores["majority"]
    overall = [
        [title, scores[name], _range(scores["intervals"][name]), majority[name]]
        for name, title in SCORE_NAMES.items()
    ]
    by_label = [
        [
            label,
            row["support"],
            row["precision"],
            row["recall"],
            row["f1"],
            _range(row["intervals"]["f1"]),
        ]
        for label, row in scores["labels"].items()
    ]
    absent = [label for label, row in scores["labels"].items() if not row["support"]]
    return [
        Table("Overall", ["", "score", "95% interval", f"always {majority['label']}"], overall),
        Table(
            "By label", ["label", "posts", "precision", "recall", "F1", "95% interval"], by_label
        ),
        f"True of no post here, so 0 in macro-F1: {', '.join(absent)}." if absent else "",
        *(_describe_question_marks(row) for row in scores["question_marks"]),
    ]


def controls_table(title: str, controls: dict[str, Any]) -> Table:
    def among_random(key: str) -> list[Any]:
        return [controls["random"][name][key] for name in HEADLINE]

    rows: list[list[Any]] = [
        ["labels as they are", *headline_cells(controls["unmerged"])],
        ["merged, not retrained", *headline_cells(controls["merged"])],
        ["merged, with no new rule", *among_random("chosen")],
        ["random groups, likewise", *among_random("mean")],
        ["percentile among those", *(f"{p:.1f}" for p in among_random("percentile"))],
    ]
    return Table(title, ["", *SCORE_NAMES.values()], rows)


def _describe_question_marks(row: dict[str, Any]) -> str:
    low, high = row["interval"]
    verdict = "better" if low > 0 else "worse" if high < 0 else "not clearly different"
    return (
        f"Flagging every question mark as {row['label']} gives an F1 of {row['f1']:.3f}. The model "
        f"is {verdict}: {row['lead']:+.3f} (95% interval {low:+.3f} to {high:+.3f})."
    )


def _range(interval: list[float]) -> str:
    return f"{interval[0]:.3f}–{interval[1]:.3f}"


def _confusion(scores: dict[str, Any]) -> Table:
    labels, matrix = scores["confusion"]["labels"], scores["confusion"]["matrix"]
    if len(labels) <= _WIDEST_MATRIX:
        rows = [
            [f"{n} {label}", *row]
            for n, (label, row) in enumerate(zip(labels, matrix, strict=True), 1)
        ]
        columns = ["true", *map(str, range(1, len(labels) + 1))]
        return Table("Confusion: predicted labels across", columns, rows)
    cells = [
        [true, given, count]
        for true, row in zip(labels, matrix, strict=True)
        for given, count in zip(labels, row, strict=True)
        if true != given and count
    ]
    cells.sort(key=lambda cell: -cell[2])
    title = "Commonest confusions (pipe for the whole matrix)"
    return Table(title, ["true", "predicted", "posts"], cells[:_WIDEST_MATRIX])


def _calibration(calibration: dict[str, Any] | None) -> list[Part]:
    if calibration is None:
        return []
    rows = [
        [f"{row['from']:.1f}–{row['to']:.1f}", row["count"], row["expected"], row["observed"]]
        for row in calibration["bins"]
    ]
    title = f"Calibration of the likeliest label: error {calibration['error']:.3f}"
    return [Table(title, ["probability", "posts", "expected right", "were right"], rows)]


def _mistakes(mistakes: list[dict[str, Any]]) -> Table:
    def listed(labels: Any) -> str:
        return ", ".join(map(str, labels)) if isinstance(labels, list) else str(labels)

    def post(row: dict[str, Any]) -> str:
        text = " ".join(row["text"].split())[:300]
        return f"{row['id']}: {text}" if row["id"] else text

    rows = [[listed(row["labels"]), listed(row["prediction"]), post(row)] for row in mistakes]
    return Table("Worst mistakes", ["true", "predicted", "post"], rows)
