from typing import TYPE_CHECKING

from emojikit.cli.display import Display
from emojikit.commands.predict import PredictOptions
from emojikit.commands.summary import Table

if TYPE_CHECKING:
    from emojikit.classify.predicting import PredictionCounts
    from emojikit.posts.stream import PostStream


def show(stream: "PostStream[PredictionCounts]", options: PredictOptions, display: Display) -> None:
    counts = stream.summary
    rows = [[label, n, f"{n / counts.posts:.1%}"] for label, n in counts.by_label.items() if n]
    display.summary(
        f"Predicted {counts.posts:,} posts with {counts.model}.",
        f"Wrote the {counts.to_label:,} unlabelled ones that it is least sure of."
        if options.to_label
        else "",
        counts.reading.describe() if counts.reading.dropped else "",
        Table("Predictions", ["label", "posts", "share"], rows) if rows else "",
    )
