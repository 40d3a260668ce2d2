"""The model's page: how well it scores, where it errs, and whether to believe its probabilities."""

import numpy as np

from emojikit.classify.classifier import model_name
from emojikit.classify.review import ModelReview
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.matrix import Matrix
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.model.grouping import grouping_sections
from emojikit.reports.model.rivals import Rivals, curve_sections, question_mark_sections
from emojikit.reports.page import Figure, Page, Row, Section
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.wording import counted, decimal, interval, listed, percent, quoted
from emojikit.statistics.proportions import share_with_interval

_MOST_IN_MATRIX = 30
_FEW_POSTS = 20
_WELL_CALIBRATED = 0.05


def model_page(review: ModelReview) -> Page:
    model = review.model
    rivals = Rivals(model, review.against)
    scores = rivals.scores
    sections = [
        Section(
            "labels",
            "Scores by label",
            [_by_label(scores)],
            "Precision is how often the model is right when it gives a label, and recall is how "
            "many of the posts with that label it finds. F1 balances the two; 1 is perfect.",
        ),
        Section(
            "rivals",
            "Beside simpler answers",
            [rivals.figure()],
            "Macro-F1 is the plain mean of the labels' F1, so a rare label counts as much as a "
            "common one.",
        ),
        *question_mark_sections(scores),
        *curve_sections(rivals.metrics["learning_curve"]),
        Section(
            "confusion",
            "What it mistakes for what",
            [_confusion(scores)],
            "Each row is the posts that truly have a label, and its cells are the percentages that "
            "were given each label. A dark diagonal is good."
            + " Off it, a cell counts posts where the row's label was missed and the column's was "
            "given wrongly." * scores["multi_label"],
        ),
        Section(
            "calibration",
            "Can its probabilities be believed?",
            [_calibration(scores["calibration"])],
            "Posts are sorted by the probability of their likeliest label. On the dashed line, a "
            "probability of 80% is right eight times in ten; below it, the model is too sure.",
        ),
        *grouping_sections(rivals, review.n_groups),
    ]
    posts = "cross-validated posts" if rivals.is_cross_validated else f"{rivals.split} posts"
    headline = (
        f"The model scores a macro-F1 of {decimal(scores['macro_f1'])} on "
        f"{counted(len(scores['labels']), 'label')}, where always giving the commonest scores "
        f"{decimal(scores['majority']['macro_f1'])}"
    )
    exactly = "gives exactly the right labels" if scores["multi_label"] else "is right"
    standfirst = (
        f"On {scores['posts']:,} {posts}, it {exactly} {percent(scores['accuracy'])} of the time, "
        f"with a weighted F1 of {decimal(scores['weighted_f1'])}"
        f"{interval(*scores['intervals']['weighted_f1'])}."
    )
    if rivals.split == "validation":
        standfirst += (
            " There is no test set, and these posts also tuned it, so expect a little less."
        )
    parts = {"facts": _facts(model)}
    return Page("model", f"Classifier: {model.name}", headline, standfirst, sections, parts)


def _by_label(scores: Row) -> Figure:
    rows = []
    for label, found in sorted(scores["labels"].items(), key=lambda item: -item[1]["f1"]):
        row: Row = {"label": label}
        for measure, (low, high) in found["intervals"].items():
            row |= {measure: found[measure], f"{measure}_low": low, f"{measure}_high": high}
        rows.append(row | {"support": found["support"], "predicted": found["predicted"]})
    dots = [
        Dot(
            row["label"],
            (row["f1"], row["f1_low"], row["f1_high"]) if row["support"] else (None, None, None),
            notes=[decimal(row["precision"]), decimal(row["recall"]), f"{row['support']:,}"],
            hollow=row["support"] < _FEW_POSTS,
        )
        for row in rows
    ]
    scored = [row for row in rows if row["support"]]
    best, worst = scored[0], scored[-1]
    finding = (
        f"It does best on {quoted(best['label'])} (F1 {decimal(best['f1'])}) and worst on "
        f"{quoted(worst['label'])} ({decimal(worst['f1'])})."
    )
    if decimal(best["f1"]) == decimal(worst["f1"]):
        finding = f"Every label that was scored has an F1 of {decimal(best['f1'])}."
    titles = ["Precision", "Recall", "Posts"]
    chart = Dots(dots, "F1", "F1", f"Fewer than {_FEW_POSTS} posts", titles)
    return Figure(finding, "scores_by_label", chart, rows)


def _confusion(scores: Row) -> Figure:
    labels, counts = scores["confusion"]["labels"], np.array(scores["confusion"]["matrix"])
    support = np.array([scores["labels"][label]["support"] for label in labels])
    shares = counts / np.where(support, support, np.nan)[:, None]
    rows = [
        {"true": labels[i], "predicted": labels[j], "posts": count, "share_of_true": share}
        for (i, j), count in np.ndenumerate(counts)
        for share in [float(shares[i, j]) if support[i] else None]
    ]
    mistakes = counts * (1 - np.eye(len(labels), dtype=int))
    true, given = np.unravel_index(mistakes.argmax(), mistakes.shape)
    finding = "It never took one label for another."
    if mistakes.any():
        finding = (
            f"Its commonest mistake is to take {quoted(labels[true])} for {quoted(labels[given])}: "
            f"{counts[true, given]:,} of {counted(support[true], 'post')} "
            f"({percent(shares[true, given])})."
        )
    shown = np.sort(np.argsort(-support, kind="stable")[:_MOST_IN_MATRIX])
    names, cells = [labels[i] for i in shown], shares[np.ix_(shown, shown)].tolist()
    chart = Matrix(names, names, cells, row_title="True label", column_title="Label given, in %")
    note = f"These are the {len(shown)} commonest labels. The CSV has all {len(labels)}."
    return Figure(finding, "confusion", chart, rows, note=note * (len(shown) < len(labels)))


def _calibration(calibration: Row) -> Figure:
    rows = []
    for row in calibration["bins"]:
        _, low, high = share_with_interval(row["observed"] * row["count"], row["count"])
        rows.append(row | {"low": low, "high": high})
    shown = [row for row in rows if row["count"] >= _FEW_POSTS / 2] or rows
    curves = [
        Curve([0, 1], [(0, None, None), (1, None, None)], is_reference=True),
        Curve(
            [r["expected"] for r in shown], [(r["observed"], r["low"], r["high"]) for r in shown]
        ),
    ]
    chart = Lines(
        {"How often it was right": curves},
        {step / 5: percent(step / 5) for step in range(6)},
        "Observed, with its 95% interval",
        "Perfect",
        "Probability that the model gave",
        percent,
    )
    excess = sum((row["expected"] - row["observed"]) * row["count"] for row in rows)
    verdict = "It is too sure of itself" if excess > 0 else "It is right more often than it says"
    if calibration["error"] <= _WELL_CALIBRATED:
        verdict = "Yes"
    elif all(row["low"] <= row["expected"] <= row["high"] for row in shown):
        verdict = "These posts are too few to tell"
    finding = (
        f"{verdict}: on average, its probabilities are {100 * calibration['error']:.1f} points "
        "from how often it is right."
    )
    note = f"Ranges with fewer than {_FEW_POSTS // 2} posts are only in the CSV."
    return Figure(finding, "calibration", chart, rows, note=note * (shown != rows))


def _facts(model: Artifact) -> dict[str, str]:
    manifest, split = model.manifest, model.manifest["split"]
    parts = [
        f"{split[name]:,} for {name}" for name in ("training", "validation", "test") if split[name]
    ]
    libraries = [f"{name} {version}" for name, version in manifest["libraries"].items()]
    facts = {
        "Model": model_name(model),
        "Labels from": manifest["options"]["labels_from"],
        "Posts": listed(parts) + f", in {split['folds']} folds" * (split["folds"] > 1),
        "Split by": split["by"],
        "Inputs": listed(each["name"] for each in manifest["inputs"]),
        "Seed": str(manifest["seed"]),
        "Software": ", ".join([f"emojikit {manifest['emojikit']}", *libraries]),
    }
    if giveaways := [
        f"{one['feature']} gives away {one['label']}" for one in manifest["giveaways"]
    ]:
        facts["Caution"] = f"{listed(giveaways)}, so the scores may flatter the model."
    return facts
