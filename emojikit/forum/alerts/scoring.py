"""Whether a post shows the affect that is watched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.decision import PRECISION
from emojikit.classify.model_card import ModelCard
from emojikit.classify.needs_help.labels import LABEL
from emojikit.forum.affects import Affect, check_known, groups_in
from emojikit.forum.alerts.state import State
from emojikit.forum.posts import ForumPost
from emojikit.forum.quality import stems_from_builtin
from emojikit.runtime.errors import EmojikitError


@dataclass(frozen=True)
class Rules:
    affect: Sequence[str] = ()
    evidence: Literal["both", "model", "tags"] = "both"
    threshold: float | None = None  # in the place of the model's own
    top: int | None = None
    min_students: int = 3
    min_share: float = 0.25


class Score(NamedTuple):
    tags: list[str]  # those of its tags and labels that show the affect
    guesses: list[str] | None  # likewise, if the probability reaches the threshold
    probability: float | None
    threshold: float | None
    verdict: bool | None  # a person's, where it is about this affect


def score(post: ForumPost, affect: Affect, cards: Mapping[str, ModelCard], rules: Rules) -> Score:
    if post.is_staff:
        return Score([], None, None, None, None)
    verdict = post.verdict if affect.covers(LABEL) else None
    tags = [*dict.fromkeys(affect.among([*post.tags, *post.labels]))]
    if rules.evidence == "model" or verdict is False:
        tags = []
    if rules.evidence == "tags" or not post.probabilities:
        return Score(tags, None, None, None, verdict)
    card, watched = cards[str(post.model)], affect.among(post.probabilities)
    probability = affect.probability(post.probabilities, multi_label=card["multi_label"])
    if (threshold := rules.threshold) is None:
        # Probabilities are calibrated, so where the model names no threshold this is as good.
        likeliest = max(watched, key=post.probabilities.__getitem__, default="")
        threshold = card["alert_thresholds"].get(likeliest, PRECISION)
    is_sure = probability >= threshold if verdict is None else verdict
    return Score(tags, watched if is_sure else [], probability, threshold, verdict)


def choose_affect(cards: Mapping[str, ModelCard], state: State, asked: Sequence[str]) -> Affect:
    """The same in every run. The state learns the labels of this run's models."""
    state.group_of |= groups_in(cards.values())
    # Earlier runs count too: a filter may have left the affect out of all of this run's posts.
    for model, card in cards.items():
        state.labels[model] = [*dict.fromkeys([*state.labels.get(model, ()), *card["groups"]])]
    trained = [model for model in cards if not stems_from_builtin(model)]
    labels = [*dict.fromkeys(label for model in trained for label in state.labels[model])]
    affect = Affect.chosen(asked, labels, state.group_of)
    for model in trained:
        check_known(asked, state.labels[model], state.group_of)
        if not affect.shown_by(state.labels[model]):
            raise EmojikitError(
                f"none of the model's labels stands for confusion: {', '.join(labels)}",
                hint="Name the one to watch with --affect.",
            )
    return affect


def check_same_affect(state: State, asked: Sequence[str], state_name: str) -> None:
    keys = sorted(map(label_key, asked))
    if state.affect not in (None, keys):
        begun = f"--affect {','.join(state.affect)}" if state.affect else "no --affect"
        raise EmojikitError(
            f"{state_name} was begun with {begun}", hint="Give each affect a state file of its own."
        )
    state.affect = keys
