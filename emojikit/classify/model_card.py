"""What the readers of predicted posts need to know about the model that predicted them.

`predict` puts it on the first post that it writes, as `model_card`.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

MODEL_CARD = "model_card"


class LabelQuality(TypedDict):
    """How well one label was found among posts that the model had not learnt from."""

    share: float  # of those posts that have the label: the average precision of guessing
    average_precision: float
    question_mark_average_precision: float
    beats_question_marks: bool  # the 95% interval of the difference is above zero
    precision: float  # of `prediction`
    recall: float


class ModelCard(TypedDict):
    name: str  # as in each post's `model`
    groups: dict[str, list[str]]  # each label that it predicts, and the user's labels within it
    multi_label: bool
    alert_thresholds: dict[str, float]
    quality: dict[str, LabelQuality]  # empty where it is unknown
    measured_on: str  # a phrase such as "412 cross-validated posts"


def model_cards(posts: Iterable[Mapping[str, Any]]) -> dict[str, ModelCard]:
    """The card of each model that predicted some of these posts, by the model's name.

    Where the card was filtered out, or emojikit 0.1 wrote the posts, it is pieced together from
    them. It then has no `quality`, and may lack some labels and thresholds.
    """
    given: dict[str, ModelCard] = {}
    pieced: dict[str, ModelCard] = {}
    for post in posts:
        name = str(post.get("model"))
        if name in given or not isinstance(post.get("probabilities"), dict):
            continue
        if _is_card(card := post.get(MODEL_CARD)):
            given[name] = card  # type: ignore[assignment]
        else:
            _add_what_shows(post, pieced.setdefault(name, _blank_card(name)))
    return pieced | given


def _is_card(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= ModelCard.__required_keys__


def _blank_card(name: str) -> ModelCard:
    return ModelCard(
        name=name, groups={}, multi_label=False, alert_thresholds={}, quality={}, measured_on=""
    )


def _add_what_shows(post: Mapping[str, Any], card: ModelCard) -> None:
    card["multi_label"] |= isinstance(post.get("prediction"), list)
    for label in post["probabilities"]:
        card["groups"].setdefault(label, [label])
    if isinstance(thresholds := post.get("alert_thresholds"), dict):
        card["alert_thresholds"] |= thresholds
    if isinstance(group_of := post.get("label_groups"), dict):
        for label, group in group_of.items():
            if label not in (members := card["groups"].setdefault(group, [])):
                members.append(label)
