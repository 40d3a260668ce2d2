"""Read back how a trained model did."""

from typing import TYPE_CHECKING

from emojikit.classify.model_card import LabelQuality, ModelCard
from emojikit.classify.model_files import CLASSIFIER, METRICS, ModelManifest, model_name, scored_on
from emojikit.classify.models.registry import BUILTIN
from emojikit.classify.scores import Scores
from emojikit.runtime.artifacts import Artifact

if TYPE_CHECKING:
    from emojikit.classify.evaluation.held_out import ModelOutcomes


def saved_outcomes(model: Artifact) -> "ModelOutcomes":
    from emojikit.classify.evaluation.held_out import ModelOutcomes

    saved = model.read(CLASSIFIER)
    return ModelOutcomes.load(model, saved["labels"], saved["multi_label"])


def final_scores(model: Artifact) -> Scores:
    """emojikit 0.1 saved fewer, so those of its models are computed again."""
    metrics = model.read(METRICS)
    scores = metrics["test"] or metrics["validation"]
    if scores.keys() >= Scores.__required_keys__:
        return scores
    from emojikit.classify.evaluation.metrics import score

    options = model.details(ModelManifest)["options"]
    return score(saved_outcomes(model).final, options["resamples"], options["seed"])


def saved_card(model: Artifact) -> ModelCard:
    saved, scores = model.read(CLASSIFIER), final_scores(model)
    quality = {
        label: LabelQuality(
            share=found["support"] / scores["posts"],
            average_precision=found["average_precision"],
            question_mark_average_precision=found["question_mark_average_precision"],
            beats_question_marks=found["average_precision_lead"][0] > 0,
            precision=found["precision"],
            recall=found["recall"],
        )
        for label, found in scores["labels"].items()
        if found["support"] and found["average_precision"] and found["average_precision_lead"]
    }
    return ModelCard(
        name=model_name(model),
        groups=saved["groups"],
        multi_label=saved["multi_label"],
        alert_thresholds=dict(zip(saved["labels"], saved["alert_thresholds"], strict=True)),
        quality=quality,
        measured_on=f"{scores['posts']:,} {scored_on(model)} posts",
    )


def is_too_early_to_score(model: Artifact) -> bool:
    """`label` picks the posts that the built-in model finds hardest. Scores that had to include
    those say little about a model that started from it."""
    picked = model.details(ModelManifest)["split"].get("picked_and_scored")
    return bool(picked) and BUILTIN in model.read(CLASSIFIER)["models"]
