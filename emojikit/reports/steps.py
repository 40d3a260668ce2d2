"""The steps that tell people what was found: `report` and `alerts`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from emojikit.posts.options import Posts, ReadOptions, Source, StreamOptions
from emojikit.runtime.errors import UsageError
from emojikit.runtime.options import STANDARD_STREAM, Option, StrPath
from emojikit.runtime.steps import step

if TYPE_CHECKING:
    from emojikit.reports.alerts.watching import Alerts
    from emojikit.reports.reporting import Report

__all__ = ["alerts", "report"]


@dataclass(frozen=True, kw_only=True)
class ForumOptions(ReadOptions):
    affect: Annotated[
        Sequence[str],
        Option(
            "The tags or labels to watch, taken together. Default: lost, confused or urgent.",
            metavar="LABELS",
            commas=True,
            suggestions=("lost", "question", "lightbulb-moment"),
        ),
    ] = ()
    min_students: Annotated[
        int, Option("A passage stands out only if this many students show the affect.", minimum=1)
    ] = 3
    names: Annotated[
        StrPath | None,
        Option("A class list: these names are masked in quoted posts too.", "FILE", path="input"),
    ] = None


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


@dataclass(frozen=True)
class AlertsOptions(ForumOptions, StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    state: Annotated[
        StrPath,
        Option(
            "Keeps the counts, and what was sent. Made on the first run.", "FILE", path="output"
        ),
    ]
    digest: Annotated[bool, Option("Write a short text for mail, instead of JSONL.")] = False
    threshold: Annotated[
        float | None,
        Option(
            "Flag posts from this probability on. Default: the model's, for 80% precision.",
            minimum=0,
            maximum=1,
        ),
    ] = None
    min_share: Annotated[
        float,
        Option("The share of a passage's posts that must show the affect.", minimum=0, maximum=1),
    ] = 0.25
    top: Annotated[
        int | None, Option("Give the N best posts; the others wait for a later run.", minimum=0)
    ] = None
    evidence: Annotated[
        Literal["both", "model", "tags"],
        Option("Go by the model's guesses, by students' own tags, or by either."),
    ] = "both"
    resend: Annotated[bool, Option("Repeat the last alerts too, if their mail was lost.")] = False


@step(AlertsOptions)
def alerts(options: AlertsOptions) -> "Alerts":
    """Name the posts most worth answering, and the passages where an affect is gathering.

    For cron: each alert comes once, counts build up from night to night, and a quiet night prints
    nothing. Alerts that could not be written come with the next run.

    Example:
      emojikit -q predict affect new.jsonl | emojikit alerts --state course.state --digest
    """
    from emojikit.reports.alerts.watching import raise_alerts

    return raise_alerts(options)
