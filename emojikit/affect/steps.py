"""The steps of the forum study: `train-classifier`, `predict`, `evaluate` and `cluster`."""

from typing import TYPE_CHECKING, Any

from emojikit.affect.options import (
    ClusterOptions,
    EvaluateOptions,
    PredictOptions,
    TrainClassifierOptions,
)
from emojikit.runtime.steps import step

if TYPE_CHECKING:
    from emojikit.affect.clustering import Proposal
    from emojikit.affect.predicting import PredictionCounts
    from emojikit.posts.stream import PostStream
    from emojikit.runtime.artifacts import Artifact

__all__ = ["cluster", "evaluate", "predict", "train_classifier"]


@step(TrainClassifierOptions)
def train_classifier(options: TrainClassifierOptions) -> "Artifact":
    """Learn to predict the emoji, hashtag or label that a post was given.

    Labels are taken out of the text, posts are split by author, and the model is calibrated on
    validation posts and scored on test posts. `linear` takes seconds; an encoder scores higher,
    takes minutes to hours, and resumes when the same command is run again.

    Example:
      emojikit train-classifier forum.jsonl --labels-from hashtags -o affect
      emojikit train-classifier coded.csv --labels-from field:code --freeze \\
        --model sentence-transformers/all-MiniLM-L6-v2 --blend -o confusion
    """
    from emojikit.affect.training import train

    return train(options)


@step(PredictOptions)
def predict(options: PredictOptions) -> "PostStream[PredictionCounts]":
    """Add `prediction` and `probabilities` to each post.

    `prediction` follows the rule chosen in training, so it is not always the likeliest label.
    A post that carries labels of its own also gets `labels`, for `evaluate`.

    Example:
      emojikit predict affect new.jsonl | jq 'select(.probabilities["#lost"] > 0.5)'
      emojikit predict confusion forum.jsonl --to-label 100 -o next.jsonl
    """
    from emojikit.affect.predicting import predict_posts

    return predict_posts(options)


@step(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> dict[str, Any]:
    """Score `prediction` against `labels`, or show a model's test scores.

    Gives scores by label and their averages, from 0 to 1 and with 95% intervals, the confusion
    matrix, calibration, and two baselines: the commonest label, and flagging every question mark.
    Prints JSON when piped.

    Example:
      emojikit predict affect next-term.jsonl | emojikit evaluate --mistakes 10
      emojikit evaluate grouped --against affect
    """
    from emojikit.affect import evaluating

    return evaluating.evaluate(options)


@step(ClusterOptions)
def cluster(options: ClusterOptions) -> "Proposal":
    """Propose groups of labels that a model cannot tell apart.

    Writes the groups as YAML that you can edit, and shows the tree, how stable each group is, and
    what merging alone would score.

    Example:
      emojikit cluster affect --n-groups 8 --apart '#lost' -o groups.yaml
      emojikit train-classifier forum.jsonl --labels-from hashtags --groups groups.yaml -o grouped
    """
    from emojikit.affect.clustering import propose_groups

    return propose_groups(options)
