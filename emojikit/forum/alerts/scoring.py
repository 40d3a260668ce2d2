"""Whether a predicted post shows the affect that is watched."""

from collections import defaultdict
from collections.abc import Sequence

from emojikit.classify.spelling import label_key
from emojikit.classify.thresholds import PRECISION
from emojikit.commands.alerts import AlertsOptions
from emojikit.forum.alerts.state import State
from emojikit.posts.record import Post
from emojikit.reports.forum.affects import Affect, check_known
from emojikit.runtime.errors import EmojikitError


def score(post: Post, affect: Affect, threshold: float | None) -> tuple[float, float]:
    """The affect's probability, and the threshold that it has to reach."""
    chances = {label: p for label, p in post["probabilities"].items() if affect.covers(label)}
    is_multi_label = isinstance(post.get("prediction"), list)
    total = max([0, *chances.values()]) if is_multi_label else min(1, sum(chances.values()))
    if threshold is None:
        # Probabilities are calibrated, so where the model names no threshold this is as good.
        likeliest = max(chances, key=chances.__getitem__, default=None)
        threshold = (post.get("alert_thresholds") or {}).get(likeliest, PRECISION)
    return round(total, 6), threshold


def choose_affect(posts: Sequence[Post], state: State, options: AlertsOptions) -> Affect:
    """The same on every night. The state learns the labels of tonight's models."""
    keys = sorted(map(label_key, options.affect))
    if state.affect not in (None, keys):
        begun = f"--affect {','.join(state.affect)}" if state.affect else "no --affect"
        raise EmojikitError(
            f"{options.state} was begun with {begun}",
            hint="Give each affect a state file of its own.",
        )
    state.affect = keys
    offered: defaultdict[str, Post] = defaultdict(dict)
    for post in posts:
        if isinstance(renamed := post.get("label_groups"), dict):
            state.group_of |= renamed
        if "probabilities" in post:
            offered[str(post.get("model"))] |= post["probabilities"]
    # Earlier nights count too: `predict --top` may leave the affect out of all of tonight's posts.
    for model, tonight in offered.items():
        state.labels[model] = [*dict.fromkeys([*state.labels.get(model, ()), *tonight])]
    labels = [*dict.fromkeys(label for model in offered for label in state.labels[model])]
    affect = Affect.chosen(options.affect, labels, state.group_of)
    for model in offered:
        check_known(options.affect, state.labels[model], state.group_of)
        if not affect.shown_by(state.labels[model]):
            raise EmojikitError(
                f"none of the model's labels stands for confusion: {', '.join(labels)}",
                hint="Name the one to watch with --affect.",
            )
    return affect
