"""The figures of which labels a model cannot tell apart, and of what grouping them gains."""

from emojikit.classify.data.label_groups import Groups
from emojikit.classify.label_clustering.linkage import Grouping
from emojikit.classify.review import ModelReview
from emojikit.classify.scores import Controls
from emojikit.reports.charts.tree import Tree
from emojikit.reports.model import findings
from emojikit.reports.model.figures import MacroF1, macro_f1_figure
from emojikit.reports.page import Figure
from emojikit.runtime.wording import counted, decimal, listed, percent, quoted

_MOST_NAMED = 10  # labels, in a sentence


def tree(grouping: Grouping, note: str = "") -> Figure:
    correlations = dict(zip(grouping.labels, grouping.correlation.tolist(), strict=True))
    rows = [
        {"label": label, "group": name, "stability": grouping.stability[name]}
        | {
            f"r with {other}": r
            for other, r in zip(grouping.labels, correlations[label], strict=True)
        }
        for name, members in grouping.groups.items()
        for label in members
    ]
    merged = {name: members for name, members in grouping.groups.items() if len(members) > 1}
    joined, labels = [label for members in merged.values() for label in members], grouping.labels
    finding = f"No two of the {len(labels)} labels are close enough to join before the cut."
    if merged:
        finding = f"The {len(labels)} labels fall into {counted(len(grouping.groups), 'group')}"
        finding += f", by joining {joins(merged)}." if len(joined) <= _MOST_NAMED else "."
        stable = listed(f"{name} in {percent(grouping.stability[name])}" for name in merged)
        note = (
            f"How often each group came out the same in resamples of the writers: {stable}. {note}"
        )
    measure = "1 − correlation" if grouping.distance == "correlation" else "Euclidean"
    chart = Tree(
        grouping.tree, labels, grouping.cut, joined, f"Distance: {measure}, by average linkage"
    )
    return Figure(finding, "dendrogram", chart, rows, note=note)


def joins(groups: Groups) -> str:
    joined = (members for members in groups.values() if len(members) > 1)
    return "; ".join(f"{quoted(first)} with {listed(map(quoted, rest))}" for first, *rest in joined)


def gain(controls: Controls, retrained: ModelReview | None = None) -> Figure:
    before, merged = controls["unmerged"]["macro_f1"], controls["merged"]["macro_f1"]
    random, question = controls["random"]["macro_f1"], "Where the gain comes from"
    rows = [
        MacroF1("Before grouping", before, question=question),
        MacroF1("Merged, not retrained", merged, question=question),
    ]
    finding = f"Merging alone would take macro-F1 from {decimal(before)} to {decimal(merged)}."
    note = ""
    if retrained:
        after, (low, high) = retrained.scores["macro_f1"], retrained.scores["intervals"]["macro_f1"]
        rows.append(MacroF1("Retrained on the groups", after, low, high, question))
        finding = (
            f"Grouping takes macro-F1 from {decimal(before)} to {decimal(after)}; merging the old "
            f"model's answers, with no retraining, gives {decimal(merged)}."
        )
        note = f"Retrained against merged. {findings.mcnemar_test(retrained.rivalry['mcnemar'])}"
    question, (low, high) = "Against chance, by the likeliest group", random["interval"]
    rows.append(MacroF1("These groups", random["chosen"], question=question))
    rows.append(MacroF1("Random groups", random["mean"], low, high, question))
    finding += f" {findings.beside_random_groups(controls)}"
    return macro_f1_figure(finding, "grouping_gain", rows, note)
