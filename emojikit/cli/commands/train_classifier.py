from typing import Any

from emojikit.cli.commands.evaluate import (
    describe_dropped,
    describe_mcnemar,
    describe_scores,
    score_tables,
)
from emojikit.cli.display import Display
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.runtime.artifacts import Artifact

_RISE_WORTH_HAVING = 0.02  # in macro-F1, over two doublings


def show(model: Artifact, options: TrainClassifierOptions, display: Display) -> None:
    metrics, posts, split = model.json("metrics"), model.manifest["posts"], model.manifest["split"]
    part = "test" if metrics["test"] else "validation"
    scores = metrics[part]
    scored_on = part if split[part] else "cross-validated"
    sizes = [
        f"{split[name]:,} {name}" for name in ("training", "validation", "test") if split[name]
    ]
    folds = f", in {split['folds']} folds" if split["folds"] > 1 else ""
    several = posts["with_several_labels"] and not options.multi_label
    display.summary(
        f"{describe_scores(scores)} on {scores['posts']:,} {scored_on} posts, for "
        f"{len(scores['labels'])} labels; the commonest label alone scores "
        f"{scores['majority']['macro_f1']:.3f}. Wrote {options.output}.",
        f"Read {posts['read']:,} posts, and split {posts['used']:,} by {split['by']}: "
        f"{', '.join(sizes)}{folds}. {describe_dropped(posts['dropped'])}".strip(),
        f"{posts['with_several_labels']:,} posts have several labels, and count once for each."
        if several
        else "",
        f"The {split['picked']:,} posts that --to-label picked are learnt from, but not scored."
        if split["picked"]
        else "",
        "The saved model was then fitted again on all the posts." if options.refit else "",
        *(
            f"The {kind} model alone scores {found[part]['macro_f1']:.3f}. "
            + describe_mcnemar(found[part]["mcnemar"], "that")
            for kind, found in metrics["baselines"].items()
        ),
        *score_tables(scores),
        _describe_curve(metrics["learning_curve"]),
    )


def _describe_curve(curve: list[dict[str, Any]]) -> str:
    if not curve:
        return ""
    points = ", ".join(f"{point['macro_f1']:.3f} with {point['posts']:,}" for point in curve)
    rising = curve[-1]["macro_f1"] - curve[0]["macro_f1"] > _RISE_WORTH_HAVING
    return f"The linear model's macro-F1 is {points} posts. " + (
        "More labels should help: `predict --to-label N` picks the posts."
        if rising
        else "That shows no gain from more labels: read the mistakes before you add any."
    )
