"""The `report` command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from emojikit.commands.forum_options import ForumOptions
from emojikit.commands.options import Option
from emojikit.commands.registry import step
from emojikit.posts.settings import Source
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.reports.reporting import Report


@dataclass(frozen=True)
class ReportOptions(ForumOptions):
    source: Annotated[
        Source,
        Option("A comparison, a model, or forum posts. Default: standard input.", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option("The HTML file. Default: standard output.", "FILE", short="-o", path="output"),
    ] = None
    figures: Annotated[
        StrPath | None,
        Option("Save each figure here as SVG, with its CSV.", "FOLDER", path="output"),
    ] = None
    title: Annotated[str | None, Option("The name of the study, model or course.")] = None
    pair: Annotated[
        Sequence[str], Option("Comparison: draw this pair. Default: the first twelve.", "A,B")
    ] = ()
    against: Annotated[
        StrPath | None,
        Option("Model: the one to beat, such as the one before grouping.", "MODEL", path="input"),
    ] = None
    n_groups: Annotated[
        int | None, Option("Model: cut the tree into N groups, not as `cluster` would.", minimum=2)
    ] = None
    reading: Annotated[
        Sequence[StrPath],
        Option(
            "Forum: the HTML or text of a reading, named as its document.", "FILE", path="input"
        ),
    ] = ()
    tags: Annotated[
        Sequence[str],
        Option("Forum: the hashtags to show. Default: the usual ones.", "TAGS", commas=True),
    ] = ()
    examples: Annotated[
        int, Option("Forum: posts to quote for each passage and tag; 0 quotes none.", minimum=0)
    ] = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if Path(self.output or "").suffix.lower() in (".pdf", ".svg", ".png", ".csv", ".docx"):
            raise UsageError(
                f"a report is HTML, so it cannot be {self.output}",
                hint="--figures saves SVG and CSV. For a PDF, print the page from a browser.",
            )


@step(ReportOptions)
def report(options: ReportOptions) -> "Report":
    """Make one HTML page from a comparison, a model or forum posts.

    The page opens offline and can be sent by mail. Forum posts may be tagged, predicted or both;
    their page is an instructor's dashboard, and names no student.

    Examples:
      emojikit report east-west -o east-west.html --figures figures
      emojikit report grouped --against affect -o model.html
      emojikit predict affect forum.jsonl | emojikit report --reading cells.html -o course.html
    """
    from emojikit.reports.reporting import make_report

    return make_report(options)
