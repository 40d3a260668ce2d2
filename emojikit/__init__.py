"""emojikit's steps as functions, with the names and defaults of the commands."""

from emojikit.affect.steps import cluster, evaluate, predict, train_classifier
from emojikit.corpus.steps import filter, stats, tokenize
from emojikit.cultures.steps import compare, liwc_project
from emojikit.embeddings.steps import neighbors, train_w2v
from emojikit.exports.steps import export
from emojikit.reports.steps import alerts, report
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.version import __version__
from emojikit.studies.steps import demo, run

__all__ = [
    "EmojikitError",
    "UsageError",
    "__version__",
    "alerts",
    "cluster",
    "compare",
    "demo",
    "evaluate",
    "export",
    "filter",
    "liwc_project",
    "neighbors",
    "predict",
    "report",
    "run",
    "stats",
    "tokenize",
    "train_classifier",
    "train_w2v",
]
