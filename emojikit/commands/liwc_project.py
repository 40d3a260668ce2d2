"""The `liwc-project` command."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from emojikit.commands.options import ArtifactOutput, Option, Preset
from emojikit.commands.registry import step
from emojikit.embeddings.settings import (
    DEFAULT_SPACE,
    Space,
)
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact
from typing import TYPE_CHECKING, Literal

from emojikit.commands.options import Options
from emojikit.lexicons.lexicon import ENCODING

if TYPE_CHECKING:
    from emojikit.runtime.artifacts import Artifact


SpaceChoice = Annotated[Space, Option("How vectors are prepared before cosines are taken.")]


Orthogonalization = Literal["none", "symmetric", "gram-schmidt"]


@dataclass(frozen=True)
class LiwcProjectOptions(Options):
    paper: ClassVar[Mapping[str, Any]] = {
        "orthogonalize": "gram-schmidt",
        "space": "raw",
        "min_words": 1,
    }

    embeddings: Annotated[
        StrPath, Option("A folder from `train-w2v`, or a word2vec file.", path="input")
    ]
    _: KW_ONLY
    output: ArtifactOutput = None
    lexicon: Annotated[
        StrPath | None,
        Option(
            "A .dic, .dicx, CSV or YAML dictionary. Default: the built-in one, which is not LIWC.",
            metavar="FILE",
            path="input",
        ),
    ] = None
    encoding: Annotated[str, Option("The dictionary's encoding.", metavar="NAME")] = ENCODING
    lang: Annotated[
        str | None,
        Option(
            "The corpus's language. Default: its posts'.", "CODE", suggestions=("en", "zh", "ja")
        ),
    ] = None
    min_words: Annotated[
        int, Option("Words that a category must match, or it is missing.", minimum=1)
    ] = 3
    orthogonalize: Annotated[
        Orthogonalization, Option("Make the axes perpendicular, at a cost in accuracy.")
    ] = "none"
    space: SpaceChoice = DEFAULT_SPACE
    counts: Annotated[
        StrPath | None,
        Option("For a word2vec file: a word and its count on each line.", "FILE", path="input"),
    ] = None
    preset: Preset = None


@step(LiwcProjectOptions)
def liwc_project(options: LiwcProjectOptions) -> "Artifact":
    """Score each emoji on a dictionary's categories and on Ekman's emotion words.

    A score is the cosine between the emoji and the mean of the category's words, averaged over the
    runs. The dictionary's word lists are not written into the result.

    Example:
      emojikit liwc-project us.w2v -o us.liwc
      emojikit liwc-project us.w2v --lexicon LIWC2015.dic -o us.liwc
    """
    from emojikit.cultures.projecting import project

    return project(options)
