"""`report`: choose the page that the source calls for, and write it and its figures."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from emojikit.commands.options import parameters
from emojikit.commands.report import ReportOptions
from emojikit.reports.page import Page
from emojikit.runtime.artifacts import MANIFEST, Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import open_output
from emojikit.runtime.workers import without_garbage_collection

_ONLY_FOR = {
    "comparison": ("pair",),
    "model": ("against", "n_groups"),
    "forum": ("reading", "tags", "affect", "names", "min_students", "examples"),
}


@dataclass(frozen=True)
class Report:
    kind: str  # "comparison", "model" or "forum"
    headline: str
    html: str = field(repr=False)
    figures: list[Path]


@without_garbage_collection()
def make_report(options: ReportOptions) -> Report:
    page = _page(options)
    page = replace(page, title=options.title or page.title)
    html, saved = page.html(), []
    if options.figures:
        for name, content in page.files():
            saved.append(Path(options.figures, name))
            with open_output(saved[-1]) as file:
                file.write(content)
    if options.output:
        with open_output(options.output) as file:
            file.write(html.encode())
    return Report(page.kind, page.headline, html, saved)


def _page(options: ReportOptions) -> Page:
    artifact = _artifact(options)
    _refuse_idle_options(options, artifact.kind if artifact else "forum")
    if artifact is None:
        from emojikit.reports.forum.dashboard import dashboard

        return dashboard(options)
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
    if artifact.kind not in _ONLY_FOR:
        raise EmojikitError(
            f"{artifact.path} is of the kind {artifact.kind!r}, which has no page",
            hint="Report on what `compare` or `train-classifier` made, or on forum posts.",
        )
    return artifact


def _refuse_idle_options(options: ReportOptions, kind: str) -> None:
    for parameter in parameters(ReportOptions):
        for other, names in _ONLY_FOR.items():
            is_idle = other != kind and parameter.name in names
            if is_idle and getattr(options, parameter.name) != parameter.default:
                raise UsageError(f"{parameter.flag} is for the page of a {other}, not of a {kind}")
