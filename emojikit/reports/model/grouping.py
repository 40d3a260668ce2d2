"""Which labels a model cannot tell apart, and what grouping them gains."""

from emojikit.classify.data.label_groups import Groups
from emojikit.classify.evaluation.outcomes import Outcomes
from emojikit.classify.label_clustering.linkage import Grouping, group_labels
from emojikit.classify.label_clustering.permutation_baseline import merging_controls
from emojikit.reports.charts.tree import Tree
from emojikit.reports.model.rivals import (
    RESAMPLES,
    SEED,
    Rivals,
    mcnemar_sentence,
    score_chart,
    score_row,
)
from emojikit.reports.page import Figure, Row, Section
from emojikit.runtime.wording import counted, decimal, listed, percent, quoted

_FEWEST_POSTS = 10


def grouping_sections(rivals: Rivals, n_groups: int | None) -> list[Section]:
    """Of a retrained model beside its predecessor, or else of what `cluster` would propose."""
    retrained = rivals.other if "controls" in rivals.compared else None
    source = retrained or rivals.model
    splits = Outcomes.of_model(source)
    chosen_on = splits["validation"]
    if len(chosen_on.labels) < 3 or len(chosen_on) < _FEWEST_POSTS:
        finding = f"There is nothing to group: that takes three labels and {_FEWEST_POSTS} posts."
        return [Section("tree", "Which labels it cannot tell apart", [Figure(finding)])]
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
        controls = merging_controls(splits, grouping.groups, goal, RESAMPLES, SEED)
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
            f"{RESAMPLES:,} draws.",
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
    chart = Tree(
        grouping.tree,
        grouping.labels,
        grouping.cut,
        [a for name in merged for a in grouping.groups[name]],
        "Distance: 1 − correlation, by average linkage",
    )
    return Figure(finding, "dendrogram", chart, rows, note=note)


def _merged(groups: Groups) -> str:
    joined = (members for members in groups.values() if len(members) > 1)
    return "; ".join(f"{quoted(first)} with {listed(map(quoted, rest))}" for first, *rest in joined)


def _gain(rivals: Rivals, controls: Row) -> Figure:
    before, merged = controls["unmerged"]["macro_f1"], controls["merged"]["macro_f1"]
    random, question = controls["random"]["macro_f1"], "Where the gain comes from"
    rows = [score_row("Before grouping", before, question)]
    rows.append(score_row("Merged, not retrained", merged, question))
    finding = f"Merging alone would take macro-F1 from {decimal(before)} to {decimal(merged)}."
    note = ""
    if "controls" in rivals.compared:
        rows.append(rivals.own_row("Retrained on the groups", question))
        after = rivals.scores["macro_f1"]
        finding = (
            f"Grouping takes macro-F1 from {decimal(before)} to {decimal(after)}; merging the old "
            f"model's answers, with no retraining, gives {decimal(merged)}."
        )
        note = f"Retrained against merged. {mcnemar_sentence(rivals.compared['mcnemar'])} "
    question = "Against chance, by the likeliest group"
    rows.append(score_row("These groups", random["chosen"], question))
    rows.append(score_row("Random groups", random["mean"], question, *random["interval"]))
    finding += f" These groups beat {random['percentile']:.0f}% of random ones."
    if rivals.split == "validation" or rivals.is_cross_validated:
        note += "These posts also chose the groups, which flatters them."
    return Figure(finding, "grouping_gain", score_chart(rows), rows, note=note)
