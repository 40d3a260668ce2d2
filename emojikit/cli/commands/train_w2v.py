from typing import Any

from emojikit.cli.display import Display
from emojikit.commands.summary import Table
from emojikit.commands.train_w2v import TrainW2vOptions
from emojikit.embeddings.ladder import LOWEST_RUNG
from emojikit.runtime.artifacts import Artifact

_SIZES = ("posts", "tokens", "vocabulary", "emoji")


def show(result: Artifact, options: TrainW2vOptions, display: Display) -> None:
    manifest = result.manifest
    corpora = manifest["members"] if options.by else {result.path.name: manifest["corpus"]}
    rows = [
        [name, *(corpus[size] for size in _SIZES), max(corpus["rungs"], default=None)]
        for name, corpus in corpora.items()
    ]
    posts = sum(corpus["posts"] for corpus in corpora.values())
    each = f" for each of {len(corpora)} values of {options.by}" if options.by else ""
    runs = f"{options.runs} runs" if options.runs > 1 else "one run"
    dropped = ", ".join(f"{n:,} {reason}" for reason, n in manifest["posts"]["dropped"].items())
    display.summary(
        f"Trained {runs}{each} on {posts:,} posts, into {options.output}",
        f"Dropped: {dropped}." if dropped else "",
        Table("Corpora", ["", *_SIZES, "largest sample"], rows),
        _without_ladder(corpora) if options.ladder else "",
    )


def _without_ladder(corpora: dict[str, Any]) -> str:
    small = ", ".join(name for name, corpus in corpora.items() if not corpus["rungs"])
    return small and (
        f"Too little data for the size ladder in {small}: `compare` can describe, but not test, "
        f"a corpus without two halves of {LOWEST_RUNG:,} tokens by different authors."
    )
