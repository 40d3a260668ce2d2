"""The `compare` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from emojikit.commands.options import ArtifactOutput, Option, Options, Preset, Seed
from emojikit.commands.registry import step
from emojikit.embeddings.settings import STEADY_COUNT
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact


@dataclass(frozen=True)
class CompareOptions(Options):
    paper: ClassVar[Mapping[str, Any]] = {
        "min_count": 5,
        "min_total": 1001,
        "commonest": 200,
        "emoji_version": 1.0,
        "pooling": "counts",
        "similarity": "pearson",
        "equal_sizes": False,
        "resamples": 0,
    }

    projections: Annotated[
        Sequence[StrPath],
        Option("Two or more folders from `liwc-project`; us.liwc is called us.", path="input"),
    ]
    _: KW_ONLY
    output: ArtifactOutput = None
    group: Annotated[
        Mapping[str, Sequence[str]],
        Option("Name a culture and its corpora.", metavar="NAME=a,b", commas=True),
    ] = field(default_factory=dict)
    funnel: Annotated[
        Sequence[StrPath],
        Option("A file from `filter --funnel`; shards add up.", metavar="FILE", path="input"),
    ] = ()
    categories: Annotated[
        Sequence[str],
        Option(
            "The categories to compare, or all. Default: the study's, for a dictionary like LIWC.",
            metavar="a,b",
            commas=True,
        ),
    ] = ()
    min_count: Annotated[int, Option("Uses that an emoji needs in each corpus.", minimum=1)] = (
        STEADY_COUNT
    )
    min_sample_count: Annotated[
        int, Option("Uses that an emoji needs in each equal sample, to be tested.", minimum=1)
    ] = 10
    min_total: Annotated[
        int, Option("Uses that an emoji needs in all, for Figures 3 to 5.", minimum=0)
    ] = 0
    commonest: Annotated[
        int | None, Option("Use only so many emoji for Figure 6. Default: all.", minimum=1)
    ] = None
    emoji_version: Annotated[
        float | None, Option("Leave out emoji newer than this release of Unicode Emoji.")
    ] = None
    min_emoji: Annotated[int, Option("Emoji that a correlation or test needs.", minimum=4)] = 10
    fdr: Annotated[
        float, Option("The false discovery rate of `differs`.", minimum=0, maximum=1)
    ] = 0.05
    resamples: Annotated[int, Option("Resamples behind an interval; 0 for none.", minimum=0)] = 1000
    equal_sizes: Annotated[
        bool, Option("Judge agreement and differences on samples of equal size.")
    ] = True
    pooling: Annotated[
        Literal["shares", "counts"],
        Option("A group's use: its corpora's mean share, or their sum."),
    ] = "shares"
    similarity: Annotated[
        Literal["cosine", "pearson"], Option("How alike two emoji are, for Figure 3.")
    ] = "cosine"
    seed: Seed = 0
    preset: Preset = None


@step(CompareOptions)
def compare(options: CompareOptions) -> "Artifact":
    """Compare corpora: which emoji they use, and what they mean by them.

    Every agreement has an interval, and a ceiling: how well a corpus agrees with itself at the same
    size. Emoji and categories that differ by more than that noise are marked `differs`.

    Example:
      emojikit compare us.liwc uk.liwc cn.liwc jp.liwc --group West=us,uk --group East=cn,jp -o ew
    """
    from emojikit.cultures.comparing import compare_projections

    return compare_projections(options)
