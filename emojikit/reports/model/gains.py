"""What a model gains over simpler ones, and what it gains by grouping labels."""

from emojikit.affect.controls import merging_controls
from emojikit.affect.evaluating import compare_models
from emojikit.affect.grouping import Grouping, group_labels
from emojikit.affect.groups import Groups
from emojikit.affect.outcomes import Outcomes
from emojikit.reports.charts.dots import Dot, Dots
from emojikit.reports.charts.tree import Tree
from emojikit.reports.page import Figure, Row, Section
from emojikit.reports.shares import is_beyond_chance
from emojikit.reports.wording import counted, decimal, listed, percent, quoted
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.options import StrPath

_RESAMPLES, _SEED = 1000, 0  # as `cluster` has them, so that the page and its file agree
_FEWEST_POSTS = 10


class Rivals:
    """A model's scores on its last split, and those of the model that it is set against."""

    def __init__(self, model: Artifact, against: StrPath | None) -> None:
        self.model, self.metrics = model, model.json("metrics")
        self.split = "test" if self.metrics["test"] else "validation"
        self.scores: Row = self.metrics[self.split]
        split = model.manifest["split"]
        self.is_cross_validated = split["folds"] > 1 and not split["test"]
        self.other = Artifact.open(against, "model") if against else None
        self.compared = compare_models(model, self.other, _RESAMPLES, _SEED) if self.other else {}

    def figure(self) -> Figure:
        others = {
            f"{kind} alone": found[self.split] for kind, found in self.metrics["baselines"].items()
        }
        if self.other and "controls" not in self.compared:
            others = {self.other.name: self.compared["against"] | self.compared, **others}
        majority = self.scores["majority"]
        rows = [
            self.own_row("This model"),
            *(_row(name, found["macro_f1"]) for name, found in others.items()),
            _row(f"Always {quoted(majority['label'])}", majority["macro_f1"]),
        ]
        lead = round(self.scores["macro_f1"], 2) - round(majority["macro_f1"], 2)
        finding = f"It beats always giving the commonest label by {decimal(lead)} of macro-F1."
        if rows[0]["low"] <= majority["macro_f1"]:
            finding = "It is not clearly better than always giving the commonest label."
        for name, found in list(others.items())[:1]:
            finding = (
                f"It scores {decimal(self.scores['macro_f1'])}, and {name} "
                f"{decimal(found['macro_f1'])}. {_mcnemar(found['mcnemar'])}"
            )
        return Figure(finding, "baselines", _chart(rows), rows)

    def own_row(self, name: str, question: str = "") -> Row:
        return _row(name, self.scores["macro_f1"], question, *self.scores["intervals"]["macro_f1"])


def grouping_sections(rivals: Rivals, n_groups: int | None) -> list[Section]:
    """Of a retrained model beside its predecessor, or else of what `cluster` would propose."""
    retrained = rivals.other if "controls" in rivals.compared else None
    source = retrained or rivals.model
    splits = Outcomes.of_model(source)
    chosen_on = splits["validation"]
    if len(chosen_on.labels) < 3 or len(chosen_on) < _FEWEST_POSTS:
        finding = f"There is nothing to group: that takes three labels and {_FEWEST_POSTS} posts."
        return [Section("tree", "Which labels it cannot tell apart", [Figure(finding)], "")]
    learnt: Groups = rivals.model.json("model")["groups"]
    grouping = _grouping(chosen_on, n_groups or (len(learnt) if retrained else None))
    is_grouped = any(len(members) > 1 for members in learnt.values())
    note = ""
    if retrained and {*map(frozenset, learnt.values())} != {
        *map(frozenset, grouping.groups.values())
    }:
        note = f"The model learnt other groups than this cut gives: {_merged(learnt)}."
    if retrained:
        gain = _gain(rivals, rivals.compared["controls"])
    elif 1 < len(grouping.groups) < len(grouping.labels):
        goal = source.manifest["options"]["decide_for"]
        controls = merging_controls(splits, grouping.groups, goal, _RESAMPLES, _SEED)
        gain = _gain(rivals, controls[rivals.split])
    else:
        gain = None
    if is_grouped and not retrained:
        note = (
            "This model's labels are groups already. To see what that gained, name the model "
            "from before grouping with --against."
        )
    sections = [
        Section(
            "tree",
            "Which labels it cannot tell apart",
            [_tree(grouping, note)],
            "Two labels join early, on the left, if their probabilities rise and fall together on "
            "the validation posts. Those that join before the dashed line form a group. Whether to "
            "merge them is for the teaching team to say.",
        ),
        Section(
            "gain",
            "What grouping gains",
            [gain] if gain else [],
            "Fewer labels score higher whatever they are. So a grouping has to beat random groups "
            "of the same sizes, and a retrained model has to beat the old one with its "
            "probabilities added up. The line of the random groups spans 95% of "
            f"{_RESAMPLES:,} draws.",
        ),
    ]
    return [section for section in sections if section.figures]


def _grouping(outcomes: Outcomes, n_groups: int | None) -> Grouping:
    arguments = outcomes.whole_probabilities(), outcomes.labels
    return group_labels(*arguments, voices=outcomes.voices, n_groups=n_groups)


def _tree(grouping: Grouping, note: str) -> Figure:
    rows = [
        {"label": label, "group": name, "stability": grouping.stability[name]}
        | {f"r with {other}": r for other, r in zip(grouping.labels, correlations, strict=True)}
        for name, members in grouping.groups.items()
        for label in members
        for correlations in [grouping.correlation[grouping.labels.index(label)].tolist()]
    ]
    merged = [name for name, members in grouping.groups.items() if len(members) > 1]
    finding = (
        f"No two of the {len(grouping.labels)} labels are close enough to join before the cut."
    )
    if merged:
        finding = (
            f"The {len(grouping.labels)} labels fall into {counted(len(grouping.groups), 'group')}"
        )
        members = sum(len(grouping.groups[name]) for name in merged)
        finding += f", by joining {_merged(grouping.groups)}." if members <= 10 else "."
        stable = listed(f"{name} in {percent(grouping.stability[name])}" for name in merged)
        note = (
            f"How often each group came out the same in resamples of the writers: {stable}. {note}"
        )
    chart = Tree(grouping, "Distance: 1 − correlation, by average linkage")
    return Figure(finding, "dendrogram", chart, rows, note=note)


def _merged(groups: Groups) -> str:
    joined = (members for members in groups.values() if len(members) > 1)
    return "; ".join(f"{quoted(first)} with {listed(map(quoted, rest))}" for first, *rest in joined)


def _gain(rivals: Rivals, controls: Row) -> Figure:
    before, merged = controls["unmerged"]["macro_f1"], controls["merged"]["macro_f1"]
    random, question = controls["random"]["macro_f1"], "Where the gain comes from"
    rows = [_row("Before grouping", before, question)]
    rows.append(_row("Merged, not retrained", merged, question))
    finding = f"Merging alone would take macro-F1 from {decimal(before)} to {decimal(merged)}."
    note = ""
    if "controls" in rivals.compared:
        rows.append(rivals.own_row("Retrained on the groups", question))
        after = rivals.scores["macro_f1"]
        finding = (
            f"Grouping takes macro-F1 from {decimal(before)} to {decimal(after)}; merging the old "
            f"model's answers, with no retraining, gives {decimal(merged)}."
        )
        note = f"Retrained against merged. {_mcnemar(rivals.compared['mcnemar'])} "
    question = "Against chance, by the likeliest group"
    rows.append(_row("These groups", random["chosen"], question))
    rows.append(_row("Random groups", random["mean"], question, *random["interval"]))
    finding += f" These groups beat {random['percentile']:.0f}% of random ones."
    if rivals.split == "validation" or rivals.is_cross_validated:
        note += "These posts also chose the groups, which flatters them."
    return Figure(finding, "grouping_gain", _chart(rows), rows, note=note)


def _mcnemar(test: Row) -> str:
    if not test["only_first_right"] + test["only_second_right"]:
        return "The two are right on the very same posts."
    verdict = "more than chance" if is_beyond_chance(test["p"]) else "which could be chance"
    p = "< 0.001" if test["p"] < 0.001 else f"= {test['p']:.2g}"
    return (
        f"This model alone is right on {counted(test['only_first_right'], 'post')} and the other "
        f"alone on {test['only_second_right']:,}, {verdict} (McNemar's p {p})."
    )


def _row(
    name: str, score: float, question: str = "", low: float | None = None, high: float | None = None
) -> Row:
    return {"question": question, "model": name, "macro_f1": score, "low": low, "high": high}


def _chart(rows: list[Row]) -> Dots:
    dots = [
        Dot(r["model"], (r["macro_f1"], r["low"], r["high"]), heading=r["question"]) for r in rows
    ]
    return Dots(dots, "Macro-F1", reach=0.1)
