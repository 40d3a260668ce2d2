"""The `export` command."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from emojikit.commands.options import Option
from emojikit.commands.reading import ReadOptions
from emojikit.commands.registry import step
from emojikit.posts.settings import Source
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from pathlib import Path


@dataclass(frozen=True)
class ExportOptions(ReadOptions):
    source: Annotated[
        Source,
        Option("Any folder that emojikit made, or posts. Default: standard input.", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath,
        Option(
            "A folder for everything, a .csv file for a table, or a .txt, .vec or .bin file for "
            "vectors; - is standard output.",
            short="-o",
            path="output",
        ),
    ] = STANDARD_STREAM
    table: Annotated[str | None, Option("Only this table.", metavar="NAME")] = None
    run: Annotated[
        int | None, Option("Only the vectors of this run, counted from 0.", minimum=0)
    ] = None
    to: Annotated[
        Literal["csv", "word2vec", "word2vec-binary"] | None,
        Option("Only the tables, or only the vectors. Default: as -o suggests."),
    ] = None


@step(ExportOptions)
def export(options: ExportOptions) -> list["Path"]:
    """Write posts or an artifact's tables as CSV, and vectors in word2vec's format.

    The CSV files open in R, pandas and Excel. Text that a spreadsheet would run as a formula gets
    a ' before it. R's jsonlite reads the JSONL itself, with every text and id as it is.

    Example:
      emojikit export east-west -o tables
      emojikit export predicted.jsonl -o predicted.csv
      emojikit export us.w2v --run 0 -o us.vec
    """
    from emojikit.exports.exporting import export_source

    return export_source(options)
