"""What commands return: a summary, tables as DataFrames, figures, and a way to be saved."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

from emojikit.commands.options import HasInputs
from emojikit.commands.summary import Summary
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import UsageError, suggestion
from emojikit.runtime.files import format_suffix, json_document, open_output
from emojikit.runtime.paths import StrPath

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

    from emojikit.reports.charts.canvas import Chart

# Each table's name, and a function that gives its rows when they are first wanted.
Tables = Mapping[str, Callable[[], Iterable[Mapping[str, Any]]]]
_NOT_PAGES = ".pdf .svg .png .docx .csv .tsv .xlsx .ods .parquet .zip .json .jsonl".split()


def refuse_to_misname_a_page(path: StrPath | None, hint: str) -> None:
    """A file of such a name would not open, and may be there already with somebody's data."""
    if path and format_suffix(path) in _NOT_PAGES:
        raise UsageError(f"a page is HTML, so it cannot be {path}", hint)


class Result(HasInputs):
    """A command's result defines `describe` and `save`, and perhaps `tables` and `charts`."""

    # cron mails whatever a job prints, so a nightly command has a summary only on a terminal.
    is_nightly: ClassVar[bool] = False

    def describe(self) -> Summary:
        raise NotImplementedError

    def save(self, path: StrPath) -> Self:
        """Write what the command's `-o` would have written."""
        raise NotImplementedError

    def printed(self) -> str:
        """What the command has for standard output, other than posts or JSON."""
        return ""

    def tables(self) -> Tables:
        """Each is also an attribute, which gives it as a DataFrame."""
        return {}

    def charts(self) -> Mapping[str, "Chart"]:
        """By name, with the main one first."""
        return {}

    def figure(self, name: str | None = None) -> "Figure":
        """The main figure, or the one of this name, for matplotlib to show or save."""
        from emojikit.reports.charts.canvas import as_figure

        if not (charts := self.charts()):
            raise UsageError("this result has no figure")
        if name is not None and name not in charts:
            raise UsageError(f"there is no figure called {name!r}", suggestion(name, [*charts]))
        return as_figure(charts[name or next(iter(charts))])

    def __getattr__(self, name: str) -> "pandas.DataFrame":
        if name.startswith("_"):  # pickle and notebooks probe for these
            raise AttributeError(name)
        if name not in (tables := self.tables()):
            known = f" Its tables are: {', '.join(tables)}." if tables else ""
            raise AttributeError(f"{type(self).__name__} has nothing called {name!r}.{known}")
        import pandas

        return pandas.DataFrame(list(tables[name]()))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables()]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe().sentences()[0]}>"

    def _repr_html_(self) -> str:
        from emojikit.commands.notebook import as_html

        return as_html(self.describe(), next(iter(self.charts().values()), None), [*self.tables()])


class ArtifactResult(Result, Artifact):
    """A result that is a folder. Each of its JSONL files is a table."""

    @classmethod
    def of(cls, artifact: Artifact) -> Self:
        return cls(artifact.path, artifact.manifest)

    def tables(self) -> Tables:
        return {name: partial(self.table, name) for name in self.names(".jsonl")}

    def save(self, path: StrPath) -> Self:
        self._inputs.refuse_as_output(path)
        return self.of(self.copy_to(path))


class JsonResult(Result, dict[str, Any]):
    """A result that a command prints: drawn on a terminal, and as JSON when piped."""

    def save(self, path: StrPath) -> Self:
        self._inputs.refuse_as_output(path)
        with open_output(path) as file:
            file.write(json_document(self))
        return self
