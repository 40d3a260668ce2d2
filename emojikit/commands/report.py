"""The `report` command."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

from emojikit.commands.forum_options import FORUM, ForumOptions, ForumResult
from emojikit.commands.options import Option, parameters
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables, refuse_to_misname_a_page
from emojikit.commands.summary import Part, Summary, Table
from emojikit.posts.settings import Source
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted

if TYPE_CHECKING:
    from emojikit.forum.dashboard import Dashboard
    from emojikit.reports.charts.canvas import Chart
    from emojikit.reports.page import Page

_STUDIES = "The page of a comparison or a model"  # a panel of --help
_OTHER_FORMATS = "--figures saves SVG and CSV. For a PDF, print the page from a browser."
_FOR_EVERY_PAGE = ("source", "output", "figures", "title", "workers", "scheduler")
_ONLY_FOR = {"pair": "comparison", "against": "model", "n_groups": "model"}  # the rest: a forum


@dataclass(frozen=True)
class ReportOptions(ForumOptions):
    source: Annotated[
        Source,
        Option("Forum posts, a comparison or a model. Default: standard input.", path="posts"),
    ] = STANDARD_STREAM
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option("The HTML file. Default: standard output.", "FILE", short="-o", path="output"),
    ] = None
    title: Annotated[str | None, Option("The name of the course, study or model.")] = None
    figures: Annotated[
        StrPath | None,
        Option("Save each figure here as SVG, and each table as CSV.", "FOLDER", path="output"),
    ] = None
    examples: Annotated[
        int,
        Option(
            "Quote every waiting post, and N posts for each topic and passage. The page is then "
            "for the teaching team only.",
            minimum=0,
        ),
    ] = 0
    reading: Annotated[
        Sequence[StrPath],
        Option(
            "A reading that the posts are about: PDF, Word, HTML or text.", "FILE", path="input"
        ),
    ] = ()
    by: Annotated[
        str | None,
        Option(
            "The field that tells pooled runs of a course apart, or `file`. Default: course.",
            "FIELD",
            panel=FORUM,
        ),
    ] = None
    tags: Annotated[
        Sequence[str],
        Option("The hashtags to show. Default: the usual ones.", "TAGS", commas=True, panel=FORUM),
    ] = ()
    pair: Annotated[
        Sequence[str],
        Option("Draw this pair of groups. Default: the first twelve.", "A,B", panel=_STUDIES),
    ] = ()
    against: Annotated[
        StrPath | None,
        Option(
            "The model to beat, such as the one before grouping.",
            "MODEL",
            path="input",
            panel=_STUDIES,
        ),
    ] = None
    n_groups: Annotated[
        int | None,
        Option(
            "Cut a model's labels into N groups, not as `cluster` would.", minimum=2, panel=_STUDIES
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.by in ("month", "week", "day"):
            raise UsageError(
                f"--by {self.by} would part questions from their answers",
                hint="--by tells runs of a course apart. The page already shows each week.",
            )
        refuse_to_misname_a_page(self.output, _OTHER_FORMATS)


class Report(Result):
    """A page. Its tables and figures are those that `--figures` saves."""

    def __init__(self, page: "Page", options: ReportOptions) -> None:
        self._page, self._options = replace(page, title=options.title or page.title), options
        self.kind, self.headline = page.kind, page.headline
        self.figures: list[Path] = []  # the files that were saved

    @cached_property
    def html(self) -> str:
        return self._page.html()

    def save(self, path: StrPath) -> Self:
        refuse_to_misname_a_page(path, _OTHER_FORMATS)
        self._inputs.refuse_as_output(path)
        with open_output(path, private=self._options.examples > 0) as file:
            file.write(self.html.encode())
        return self

    def save_figures(self, folder: StrPath) -> Self:
        from emojikit.posts.writers.destinations import Content, warn_of_leftovers, write_folder

        contents: dict[str, Content] = {
            name: partial(list, [content]) for name, content in self._page.files()
        }
        inputs = self._options.files_read()
        for name in contents:
            inputs.refuse_as_output(Path(folder, name))
        self.figures = write_folder(Path(folder), contents, private=self._options.examples > 0)
        warn_of_leftovers(Path(folder), self.figures)
        return self

    def printed(self) -> str:
        if self._options.output or self._options.figures:
            return ""
        if sys.stdout.isatty():
            raise UsageError("a page is no use in a terminal", hint="Name its file: -o report.html")
        with open_output(STANDARD_STREAM, private=self._options.examples > 0) as output:
            output.write(self.html.encode())
        return ""

    def tables(self) -> Tables:
        figures = (each for section in self._page.sections for each in section.figures)
        return {each.name: partial(list, each.rows) for each in figures if each.rows}

    def charts(self) -> Mapping[str, "Chart"]:
        figures = (each for section in self._page.sections for each in section.figures)
        return {each.name: each.chart for each in figures if each.chart}

    def describe(self) -> Summary:
        return Summary(f"{self.headline.removesuffix('.')}.", self._files_written())

    def _files_written(self) -> list[Part]:
        output, folder = self._options.output, self._options.figures
        private = ", which only you can read" if self._options.examples else ""
        return [
            f"Wrote {output} ({len(self.html.encode()) / 1e3:,.0f} kB){private}." if output else "",
            f"Saved {counted(len(self.figures), 'file')} in {folder}." if folder else "",
        ]

    def _repr_html_(self) -> str:
        """The page itself, in a frame that keeps its style and script away from the notebook."""
        return (
            f'<iframe srcdoc="{escape(self.html)}" title="{escape(self.headline)}" '
            'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
            'style="width:100%;height:720px;border:1px solid #dcdee0;background:#fff"></iframe>'
        )


class ForumReport(Report, ForumResult):
    """An instructor's dashboard."""

    def __init__(self, dashboard: "Dashboard", options: ReportOptions, read: Sequence[str]) -> None:
        from emojikit.reports.forum.page import dashboard_page

        super().__init__(
            dashboard_page(dashboard, with_all_passages=bool(options.figures)), options
        )
        self._dashboard, self._how_it_was_read = dashboard, read

    def tables(self) -> Tables:
        from emojikit.reports.forum import tables

        dashboard, view = self._dashboard, self._dashboard.views[0]
        return {
            "topics": partial(tables.topic_rows, dashboard),
            "waiting": partial(tables.waiting_rows, dashboard),
            "ranking": partial(tables.ranking_rows, view),
            "passages": partial(tables.passage_rows, view, dashboard.place_of),
            "weeks": partial(tables.week_rows, view),
            "runs": partial(tables.run_rows, dashboard),
            **super().tables(),
        }

    def _row_types(self) -> Mapping[str, type]:
        from emojikit.reports.forum import tables

        return {
            "topics": tables.TopicRow,
            "waiting": tables.WaitingRow,
            "ranking": tables.RankingRow,
            "passages": tables.PassageRow,
            "weeks": tables.WeekRow,
            "runs": tables.RunRow,
        }

    def charts(self) -> Mapping[str, "Chart"]:
        from emojikit.reports.forum.needs import topics_chart

        topics = {"topics": topics_chart(self._dashboard)} if self._dashboard.topics else {}
        return {**topics, **super().charts()}

    def describe(self) -> Summary:
        from emojikit.reports.forum import findings

        dashboard, finding = self._dashboard, super().describe().finding
        waiting = findings.waiting_finding(dashboard)
        rows = [[t.name, t.size.students, t.size.threads, t.size.waiting] for t in dashboard.topics]
        columns = ["topic", "students" if dashboard.authors else "posts", "threads", "waiting"]
        if not dashboard.knows_replies:
            columns, rows = columns[:2], [row[:2] for row in rows]
        parts: list[Part] = [
            waiting * (waiting != finding),
            self._page.standfirst,
            Table("What they are stuck on", columns, rows[:5]) if rows else "",
            *self._how_it_was_read,
            *map(findings.about_model, dashboard.models),
            "" if self._options.staff else findings.about_staff(dashboard),
            *self._files_written(),
            findings.HOLDS_POSTS if dashboard.has_quotes else findings.HOW_TO_QUOTE,
        ]
        posts = shlex.join(map(str, self._options.paths("posts"))) or "POSTS"
        return Summary(
            finding, parts, f"emojikit alerts {posts} --state course.state --top 10 --digest"
        )


@step(ReportOptions)
def report(options: ReportOptions) -> Report:
    """Make one HTML page from forum posts, a comparison or a model.

    Forum posts give an instructor's dashboard: what students are stuck on, and who is waiting for
    an answer. They need no tags or predictions. The page opens offline, and holds no student's
    post unless you ask for --examples.

    Examples:
      emojikit report exports/ --staff staff.txt --reading week3.pdf --examples 3 -o course.html
      emojikit report east-west -o east-west.html --figures figures
    """
    from emojikit.runtime.workers import without_garbage_collection

    artifact = _artifact(options)
    _refuse_idle_options(options, artifact.kind if artifact else "forum")
    with without_garbage_collection():
        result = (
            Report(_page_of(artifact, options), options) if artifact else _forum_report(options)
        )
        if options.figures:
            result.save_figures(options.figures)
        return result.save(options.output) if options.output else result


def _forum_report(options: ReportOptions) -> ForumReport:
    from emojikit.forum.dashboard import build_dashboard

    forum = options.load_forum(options.source, options.by)
    dashboard = build_dashboard(
        forum,
        readings=options.reading,
        affect=options.affect,
        tags=options.tags,
        min_students=options.min_students,
        examples=options.examples,
        runs_are_named=options.by is not None,
    )
    return ForumReport(dashboard, options, [*forum.how_it_was_read, *forum.unmatched])


def _page_of(artifact: Artifact, options: ReportOptions) -> "Page":
    if artifact.kind == "model":
        from emojikit.classify.review import review_model
        from emojikit.reports.model.page import model_page

        return model_page(review_model(artifact, options.against, options.n_groups))
    from emojikit.reports.comparison.page import comparison_page

    return comparison_page(artifact, options.pair)


def _artifact(options: ReportOptions) -> Artifact | None:
    """None where the source is posts."""
    paths = options.paths("posts")
    if not any((path / MANIFEST).exists() for path in paths):
        return None
    if len(paths) > 1:
        raise UsageError("a page is about one artifact", hint="Name a second model with --against.")
    artifact = Artifact.open(paths[0])
    if artifact.kind not in _ONLY_FOR.values():
        raise EmojikitError(
            f"{artifact.path} is of the kind {artifact.kind!r}, which has no page",
            hint="Report on what `compare` or `train-classifier` made, or on forum posts.",
        )
    return artifact


def _refuse_idle_options(options: ReportOptions, kind: str) -> None:
    for parameter in parameters(ReportOptions):
        own = _ONLY_FOR.get(parameter.name, "forum")
        is_given = parameter.name not in _FOR_EVERY_PAGE and (
            getattr(options, parameter.name) != parameter.default
        )
        if is_given and own != kind:
            raise UsageError(f"{parameter.flag} is for the page of a {own}, not of a {kind}")
