"""How far the guesses can be trusted, in the words that the page and the digest share."""

import re
from collections.abc import Sequence

from emojikit.classify.model_card import ModelCard
from emojikit.forum.affects import Affect
from emojikit.runtime.wording import decimal, percent, quoted
from emojikit.text.scripts import CJK

_SAMPLE = 500  # posts, to tell the forum's language


def is_builtin(model: str) -> bool:
    """As it comes, and not as `train-classifier` has adapted it to a course."""
    if not stems_from_builtin(model):
        return False
    from emojikit.classify.needs_help.model import model_name

    return model == model_name()


def stems_from_builtin(model: str) -> bool:
    """It is the built-in model of this release or another, adapted or not."""
    return model.startswith("builtin@")


def name_model(model: str) -> str:
    return f"emojikit's built-in model ({model})" if is_builtin(model) else model


def describe_quality(card: ModelCard, affect: Affect, texts: Sequence[str]) -> str:
    """What is worst comes first. `texts` are those that the model was given."""
    if is_builtin(card["name"]) and _are_in_other_languages(texts):
        return (
            "Most of these posts are not in English, Chinese or Japanese, so the model is hardly "
            "better than looking for question marks."
        )
    if not (watched := affect.among(card["quality"])):
        return "How often this model is right is not known."
    label = max(watched, key=lambda label: card["quality"][label]["share"])
    quality = card["quality"][label]
    scores = (
        f"its average precision is {decimal(quality['average_precision'])}, against "
        f"{decimal(quality['question_mark_average_precision'])}"
    )
    of_label = "" if stems_from_builtin(card["name"]) else f" as {quoted(label)}"
    record = (
        f"It was tested on {card['measured_on']}. There it was right on "
        f"{percent(quality['precision'])} of the posts that it flagged{of_label}, and it found "
        f"{percent(quality['recall'])} of those that it should have flagged."
    )
    if is_builtin(card["name"]) and _are_chinese_or_japanese(texts):
        return f"How often it is right in Chinese or Japanese has not been measured. {record}"
    if quality["beats_question_marks"]:
        return f"{record} That is better than looking for question marks ({scores})."
    is_ahead = quality["average_precision"] > quality["question_mark_average_precision"]
    doubt = ", a lead that may be chance" if is_ahead else ""
    verdict = (
        f"This model {'may be' if is_ahead else 'is'} no better than looking for question marks"
    )
    return f"{verdict} ({scores}{doubt}). {record}"


def _are_in_other_languages(texts: Sequence[str]) -> bool:
    from emojikit.classify.needs_help.model import unfamiliar_share

    return unfamiliar_share(texts) > 0.5


def _are_chinese_or_japanese(texts: Sequence[str]) -> bool:
    sample = texts[:: 1 + len(texts) // _SAMPLE]
    return 2 * sum(bool(re.search(f"[{CJK}]", text)) for text in sample) > len(sample)
