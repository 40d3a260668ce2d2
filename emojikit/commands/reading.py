"""The options of every step that reads posts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Literal

from emojikit.commands.options import Option, Options, Scheduler, Workers
from emojikit.posts.settings import Format, ReadSettings, Source
from emojikit.runtime.errors import UsageError, suggestion
from emojikit.runtime.paths import StrPath

Posts = Annotated[
    Source, Option("Files or folders of posts. Default: standard input.", path="posts")
]


_Reading = partial(Option, panel="Reading the input")


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    text_field: Annotated[
        str | None, _Reading("The field or column that holds the text.", "NAME")
    ] = None
    fields: Annotated[
        Mapping[str, str],
        _Reading("Take a known field from a column: author=uid.", "FIELD=COLUMN", flag="--field"),
    ] = field(default_factory=dict)
    format: Annotated[
        Format | None, _Reading("What the input is, where its name and first bytes mislead.")
    ] = None
    encoding: Annotated[str, _Reading("The input's encoding.", "NAME")] = "utf-8"
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, _Reading("How to read a date such as 01/02/2024.")
    ] = None
    header: Annotated[
        Sequence[str],
        _Reading("Name the columns of a table that has no header: id,text.", "NAMES", commas=True),
    ] = ()
    bad_lines: Annotated[
        StrPath | None,
        _Reading("Put lines that cannot be read here, and go on.", "FILE", path="output"),
    ] = None
    workers: Workers = None
    scheduler: Scheduler = None

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "".encode(self.encoding)
        except LookupError:
            raise UsageError(f"--encoding {self.encoding} is not known") from None
        for name in self.fields:
            from emojikit.posts.columns import OTHER_NAMES

            if name not in OTHER_NAMES:
                hint = suggestion(name, list(OTHER_NAMES))
                raise UsageError(f"--field: {name!r} is not a known field", hint)
        if self.scheduler and not self.uses_scheduler():
            raise UsageError(
                "--scheduler would not be used, because this work is done on one machine",
                hint="Leave it out. --workers says how many of this machine's cores to use.",
            )

    def uses_scheduler(self) -> bool:
        """A command that sends no work to a cluster, or not with these options, says so here."""
        return True

    def read_settings(self) -> ReadSettings:
        by = getattr(self, "by", None)
        return ReadSettings(
            text_field=self.text_field,
            fields=self.fields,
            format=self.format,
            encoding=self.encoding,
            date_order=self.date_order,
            header=self.header,
            bad_lines=self.bad_lines,
            workers=self.workers,
            scheduler=self.scheduler,
            adds_file="file" in (by if isinstance(by, tuple) else (by,)),
        )


@dataclass(frozen=True, kw_only=True)
class StreamOptions(ReadOptions):
    """For a step that also writes posts."""

    output: Annotated[
        StrPath | None,
        Option(
            "Write here, compressed as the extension says. Default: standard output.",
            metavar="FILE",
            short="-o",
            path="output",
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if str(self.output).lower().endswith((".csv", ".tsv", ".xlsx", ".ods", ".parquet", ".zip")):
            raise UsageError(
                f"posts are written as JSONL, so {self.output} would be misnamed",
                hint="Write a .jsonl file; `emojikit export` turns it into CSV or Parquet.",
            )
