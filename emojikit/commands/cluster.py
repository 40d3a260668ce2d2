"""The `cluster` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from emojikit.commands.classifier_options import USUAL_CUTS, Resamples
from emojikit.commands.options import Option, Preset, Seed
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.posts.settings import Source
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.classify.label_clustering.proposal import Proposal


@dataclass(frozen=True)
class ClusterOptions(ReadOptions):
    posts: Annotated[
        Source,
        Option("A model, or predicted posts. Default: standard input.", "MODEL", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option("The groups file. Default: standard output.", "FILE", short="-o", path="output"),
    ] = None
    overwrite: Annotated[bool, Option("Replace the groups file even if it was edited.")] = False
    threshold: Annotated[
        float | None,
        Option(
            f"Cut the tree at this height. Default: {USUAL_CUTS['correlation']:g}; "
            f"{USUAL_CUTS['euclidean']:g} for euclidean.",
            minimum=0,
        ),
    ] = None
    n_groups: Annotated[int | None, Option("Cut the tree into N groups.", minimum=2)] = None
    apart: Annotated[
        Sequence[str],
        Option("Keep these labels in different groups; keep a single one alone.", "A,B"),
    ] = ()
    distance: Annotated[
        Literal["correlation", "euclidean"],
        Option("1 − r, or the distance between two labels' rows of correlations."),
    ] = "correlation"
    split: Annotated[
        Literal["validation", "test"], Option("Which of a model's posts choose the groups.")
    ] = "validation"
    resamples: Resamples = 1000
    seed: Seed = 0
    preset: Preset = None

    paper: ClassVar[Mapping[str, Any]] = {"distance": "euclidean", "split": "test"}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.threshold is not None and self.n_groups:
            raise UsageError("--threshold and --n-groups cannot both cut the tree")


@step(ClusterOptions)
def cluster(options: ClusterOptions) -> "Proposal":
    """Propose groups of labels that a model cannot tell apart.

    Writes the groups as YAML that you can edit, and shows the tree, how stable each group is, and
    what merging alone would score.

    Example:
      emojikit cluster affect --n-groups 8 --apart '#lost' -o groups.yaml
      emojikit train-classifier forum.jsonl --labels-from hashtags --groups groups.yaml -o grouped
    """
    from emojikit.classify.label_clustering.proposal import propose_groups

    return propose_groups(options)
