"""The `neighbors` command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from emojikit.commands.liwc_project import SpaceChoice
from emojikit.commands.options import Option, Seed
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.embeddings.settings import (
    DEFAULT_SPACE,
    STEADY_COUNT,
)
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class NeighborsOptions(ReadOptions):
    query: Annotated[
        str, Option("An emoji, its name (skull or :skull:), or a word.", metavar="EMOJI")
    ]
    embeddings: Annotated[
        Sequence[StrPath], Option("Folders from `train-w2v`, or word2vec files.", path="input")
    ]
    _: KW_ONLY
    top: Annotated[int, Option("Words to list, and emoji.", minimum=1)] = 10
    word: Annotated[bool, Option("Take the query as a word, even if it names an emoji.")] = False
    min_count: Annotated[
        int | None,
        Option(
            f"Uses that a neighbour needs. Default: {STEADY_COUNT}, or fewer in a small corpus.",
            minimum=1,
        ),
    ] = None
    space: SpaceChoice = DEFAULT_SPACE
    posts: Annotated[
        Sequence[StrPath],
        Option("Posts to quote examples from; once for each corpus, in order.", path="input"),
    ] = ()
    examples: Annotated[int, Option("Posts to quote from each corpus.", minimum=1)] = 3
    seed: Seed = 0


@step(NeighborsOptions)
def neighbors(options: NeighborsOptions) -> dict[str, Any]:
    """List the words and emoji nearest to an emoji.

    Similarities are averaged over the runs, and corpora stand side by side.

    Example:
      emojikit neighbors skull 2019.w2v 2024.w2v --posts 2019.jsonl --posts 2024.jsonl
    """
    from emojikit.embeddings.neighbors import find_neighbors

    return find_neighbors(options)
