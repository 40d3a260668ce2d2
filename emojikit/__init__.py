"""emojikit's steps as functions, with the names and defaults of the commands."""

from typing import TYPE_CHECKING

from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.version import __version__

if TYPE_CHECKING:
    from emojikit.commands.alerts import alerts
    from emojikit.commands.cluster import cluster
    from emojikit.commands.compare import compare
    from emojikit.commands.evaluate import evaluate
    from emojikit.commands.export import export
    from emojikit.commands.fetch import fetch
    from emojikit.commands.filter import filter
    from emojikit.commands.label import label
    from emojikit.commands.liwc_project import liwc_project
    from emojikit.commands.load import load
    from emojikit.commands.neighbors import neighbors
    from emojikit.commands.predict import predict
    from emojikit.commands.profile import profile
    from emojikit.commands.report import report
    from emojikit.commands.stats import stats
    from emojikit.commands.tokenize import tokenize
    from emojikit.commands.train_classifier import train_classifier
    from emojikit.commands.train_w2v import train_w2v
    from emojikit.pipeline.commands.demo import demo
    from emojikit.pipeline.commands.run import run
else:

    def __getattr__(name: str) -> object:
        """A function is imported when it is first used: every command would wait for all twenty."""
        if name not in __all__:
            raise AttributeError(f"module 'emojikit' has no attribute {name!r}")
        from emojikit.commands.registry import function_named

        return function_named(name)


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
    "fetch",
    "filter",
    "label",
    "liwc_project",
    "load",
    "neighbors",
    "predict",
    "profile",
    "report",
    "run",
    "stats",
    "tokenize",
    "train_classifier",
    "train_w2v",
]


def __dir__() -> list[str]:
    return __all__
