"""What a model gains over simpler answers, and what it would gain from more labels."""

from emojikit.classify.evaluating import compare_models
from emojikit.commands.cluster import ClusterOptions
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.panels import Curve, Lines
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import counted, decimal, interval, quoted
from emojikit.statistics.proportions import is_beyond_chance

RESAMPLES, SEED = ClusterOptions.resamples, ClusterOptions.seed  # so that page and file agree


class Rivals:
    """A model's scores on its last split, and those of the model that it is set against."""

    def __init__(self, model: Artifact, against: StrPath | None) -> None:
        self.model, self.metrics = model, model.json("metrics")
        self.split = "test" if self.metrics["test"] else "validation"
        self.scores: Row = self.metrics[self.split]
        split = model.manifest["split"]
        self.is_cross_validated = split["folds"] > 1 and not split["test"]
        self.other = Artifact.open(against, "model") if against else None
        self.compared = compare_models(model, self.other, RESAMPLES, SEED) if self.other else {}

    def figure(self) -> Figure:
        others = {
            f"{kind} alone": found[self.split] for kind, found in self.metrics["baselines"].items()
        }
        if self.other and "controls" not in self.compared:
            others = {self.other.name: self.compared["against"] | self.compared, **others}
        majority = self.scores["majority"]
        rows = [
            self.own_row("This model"),
            *(score_row(name, found["macro_f1"]) for name, found in others.items()),
            score_row(f"Always {quoted(majority['label'])}", majority["macro_f1"]),
        ]
        lead = round(self.scores["macro_f1"], 2) - round(majority["macro_f1"], 2)
        finding = f"It beats always giving the commonest label by {decimal(lead)} of macro-F1."
        if rows[0]["low"] <= majority["macro_f1"]:
            finding = "It is not clearly better than always giving the commonest label."
        for name, found in list(others.items())[:1]:
            finding = (
                f"It scores {decimal(self.scores['macro_f1'])}, and {name} "
                f"{decimal(found['macro_f1'])}. {mcnemar_sentence(found['mcnemar'])}"
            )
        return Figure(finding, "baselines", score_chart(rows), rows)

    def own_row(self, name: str, question: str = "") -> Row:
        return score_row(
            name, self.scores["macro_f1"], question, *self.scores["intervals"]["macro_f1"]
        )


def question_mark_sections(scores: Row) -> list[Section]:
    """None, unless a label goes with question marks."""
    if not (found := scores["question_marks"]):
        return []
    rows, dots = [], []
    for each in found:
        label, (low, high) = each["label"], each["interval"]
        own = scores["labels"][label]
        rows.append(
            {"label": label, "f1": own["f1"], "question_marks_f1": each["f1"]}
            | {"lead": each["lead"], "lead_low": low, "lead_high": high}
        )
        dots.append(Dot("This model", (own["f1"], *own["intervals"]["f1"]), heading=label))
        dots.append(Dot("Every question mark", (each["f1"], None, None), heading=label))
    first = rows[0]
    low, high = first["lead_low"], first["lead_high"]
    verdict = "beats" if low > 0 else "loses to" if high < 0 else "is not clearly different from"
    finding = (
        f"On {quoted(first['label'])}, it {verdict} flagging every question mark: its lead in F1 "
        f"is {decimal(first['lead'])}{interval(low, high)}."
    )
    figure = Figure(finding, "question_marks", Dots(dots, "F1", reach=0.1), rows)
    how_to_read = (
        "Giving a label to every post with a question mark needs no model. Both are scored on the "
        "same posts, so a lead can be clear even where the model's interval is wide."
    )
    return [Section("question-marks", "Beside question marks", [figure], how_to_read)]


def curve_sections(points: list[Row]) -> list[Section]:
    """None, unless the posts were few enough for training to draw a learning curve."""
    if not points:
        return []
    sizes, first, last = [point["posts"] for point in points], points[0], points[-1]
    curve = Curve(sizes, [(point["macro_f1"], None, None) for point in points])
    chart = Lines({"Macro-F1": [curve]}, {n: f"{n:,}" for n in sizes}, "", axis="Labelled posts")
    finding = (
        f"From {first['posts']:,} to {last['posts']:,} labelled posts, macro-F1 goes from "
        f"{decimal(first['macro_f1'])} to {decimal(last['macro_f1'])}."
    )
    how_to_read = (
        "Each point is the linear model's cross-validated score, learnt from so many of the posts. "
        "While the line climbs, more labels will help: predict --to-label picks the posts."
    )
    figure = Figure(finding, "learning_curve", chart, points)
    return [Section("curve", "Would more labels help?", [figure], how_to_read)]


def mcnemar_sentence(test: Row) -> str:
    if not test["only_first_right"] + test["only_second_right"]:
        return "The two are right on the very same posts."
    verdict = "more than chance" if is_beyond_chance(test["p"]) else "which could be chance"
    p = "< 0.001" if test["p"] < 0.001 else f"= {test['p']:.2g}"
    return (
        f"This model alone is right on {counted(test['only_first_right'], 'post')} and the other "
        f"alone on {test['only_second_right']:,}, {verdict} (McNemar's p {p})."
    )


def score_row(
    name: str, score: float, question: str = "", low: float | None = None, high: float | None = None
) -> Row:
    return {"question": question, "model": name, "macro_f1": score, "low": low, "high": high}


def score_chart(rows: list[Row]) -> Dots:
    dots = [
        Dot(r["model"], (r["macro_f1"], r["low"], r["high"]), heading=r["question"]) for r in rows
    ]
    return Dots(dots, "Macro-F1", reach=0.1)
