"""The model's page: how well it scores, where it errs, and whether to believe its probabilities."""

from emojikit.classify.review import ModelReview
from emojikit.classify.scores import beats_guessing
from emojikit.reports.model import figures, findings, grouping
from emojikit.reports.model.figures import MacroF1
from emojikit.reports.page import Figure, Page, Section
from emojikit.runtime.wording import counted, decimal, interval, listed, quoted


def model_page(review: ModelReview) -> Page:
    scores, title = review.scores, f"Classifier: {review.title}"
    parts = {"facts": _facts(review)}
    if review.is_too_early:
        why = findings.too_early_to_score(scores, review.manifest["split"])
        return Page("model", title, findings.TOO_EARLY.removesuffix("."), why, [], parts)
    several = (
        " Off it, a cell counts posts where the row's label was missed and the column's was given "
        "wrongly."
    )
    sections = [
        _section(
            "labels",
            "Scores by label",
            figures.by_label(scores),
            "Precision is how often the model is right when it gives a label, and recall is how "
            "many of the posts with that label it finds. F1 balances the two; 1 is perfect.",
        ),
        _section(
            "rivals",
            "Beside simpler answers",
            _rivals(review),
            "Macro-F1 is the plain mean of the labels' F1, so a rare label counts as much as a "
            "common one. Guessing hands out the model's predictions at random.",
        ),
        _section(
            "question-marks",
            "Beside question marks",
            figures.question_marks(scores),
            "Looking for question marks needs no model. Average precision asks how many of the "
            "first posts have the label when all are sorted from the likeliest down; 1 is perfect.",
        ),
        _section(
            "curve",
            "Would more labels help?",
            figures.learning_curve(review.curve, scores),
            "Each point is the score of a model that learnt from that many posts. If the line "
            "still climbs at its end, more labels should help. For a neural model, the line is "
            "that of the linear model that was trained beside it.",
        ),
        _section(
            "confusion",
            "What it mistakes for what",
            figures.confusion(scores),
            "Each row is the posts that truly have a label, and its cells are the percentages that "
            "were given each label. A dark diagonal is good." + several * scores["multi_label"],
        ),
        _section(
            "calibration",
            "Can its probabilities be believed?",
            figures.calibration(review.calibration),
            "Posts are sorted by the probability of their likeliest label. On the dashed line, a "
            "probability of 80% is right eight times in ten; below it, the model is too sure.",
        ),
        *_grouping_sections(review),
    ]
    verdict = "where" if beats_guessing(scores) else "which is not clearly better than guessing:"
    headline = (
        f"The model scores a macro-F1 of {decimal(scores['macro_f1'])} on "
        f"{counted(len(scores['labels']), 'label')}, {verdict} "
        f"{'guessing' if beats_guessing(scores) else 'that'} scores "
        f"{decimal(max(scores['guessing_macro_f1'], scores['majority']['macro_f1']))}"
    )
    standfirst = (
        f"It was scored on {scores['posts']:,} {review.scored_on} posts. "
        f"{findings.how_often_right(scores)} Its weighted F1 is "
        f"{decimal(scores['weighted_f1'])}{interval(*scores['intervals']['weighted_f1'])}."
    )
    standfirst = f"{standfirst} {findings.picked_posts(review.manifest['split'])}".strip()
    shown = [section for section in sections if section.figures]
    return Page("model", title, headline, standfirst, shown, parts)


def _section(name: str, title: str, figure: Figure | None, how_to_read: str = "") -> Section:
    return Section(name, title, [figure] if figure else [], how_to_read)


def _rivals(review: ModelReview) -> Figure:
    scores, majority = review.scores, review.scores["majority"]
    low, high = scores["intervals"]["macro_f1"]
    rows = [
        MacroF1("This model", scores["macro_f1"], low, high),
        *(MacroF1(name, found["macro_f1"]) for name, found in review.rivals.items()),
        MacroF1("Guessing", scores["guessing_macro_f1"]),
        MacroF1(f"Always {quoted(majority['label'])}", majority["macro_f1"]),
    ]
    finding = f"It scores {decimal(scores['macro_f1'])}. {findings.beside_guessing(scores)}"
    for name, found in list(review.rivals.items())[:1]:
        finding = (
            f"It scores {decimal(scores['macro_f1'])}, and {name} {decimal(found['macro_f1'])}. "
            f"{findings.mcnemar_test(found['mcnemar'])}"
        )
    return figures.macro_f1_figure(finding, "baselines", rows)


def _grouping_sections(review: ModelReview) -> list[Section]:
    title, found = "Which labels it cannot tell apart", review.grouping
    if found is None:
        finding = "There is nothing to group: that takes three labels and ten posts."
        return [_section("tree", title, Figure(finding))]
    note = ""
    if found.is_retrained and not found.learnt_the_same:
        note = f"The model learnt other groups than this cut gives: {grouping.joins(found.learnt)}."
    if not found.is_retrained and any(len(members) > 1 for members in found.learnt.values()):
        note = (
            "This model's labels are groups already. To see what that gained, name the model "
            "from before grouping with --against."
        )
    retrained = review if found.is_retrained else None
    return [
        _section(
            "tree",
            title,
            grouping.tree(found.grouping, note),
            "Two labels join early, on the left, if their probabilities rise and fall together on "
            "the validation posts. Those that join before the dashed line form a group. Whether to "
            "merge them is for you to say.",
        ),
        _section(
            "gain",
            "What grouping gains",
            grouping.gain(found.controls, retrained) if found.controls else None,
            "Fewer labels score higher whatever they are. So a grouping has to beat random groups "
            "of the same sizes, and a retrained model has to beat the old one with its "
            "probabilities added up. The line of the random groups spans 95% of them.",
        ),
    ]


def _facts(review: ModelReview) -> dict[str, str]:
    manifest, split = review.manifest, review.manifest["split"]
    libraries = [f"{name} {version}" for name, version in manifest["libraries"].items()]
    facts = {
        "Model": review.name,
        "Labels from": manifest["options"]["labels_from"],
        "Posts": findings.split_sizes(split),
        "Split by": split["by"],
        "Inputs": listed(each["name"] for each in manifest["inputs"]),
        "Seed": str(manifest["options"]["seed"]),
        "Software": ", ".join([f"emojikit {manifest['emojikit']}", *libraries]),
    }
    if leaks := [f"{one['feature']} gives away {one['label']}" for one in manifest["giveaways"]]:
        facts["Caution"] = f"{listed(leaks)}, so the scores may flatter the model."
    return facts
