"""The options of every step that reads posts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Literal

from emojikit.commands.options import Option, Options, Scheduler, Workers
from emojikit.posts.record import OTHER_NAMES
from emojikit.posts.settings import ReadSettings, Source
from emojikit.runtime.errors import UsageError, suggestion
from emojikit.runtime.paths import StrPath

Posts = Annotated[
    Source, Option("Files or folders of posts. Default: standard input.", path="posts")
]


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    text_field: Annotated[
        str | None, Option("The field or column that holds the text.", metavar="NAME")
    ] = None
    fields: Annotated[
        Mapping[str, str],
        Option("Take a known field from a column: author=uid.", "FIELD=COLUMN", flag="--field"),
    ] = field(default_factory=dict)
    format: Annotated[
        Literal["jsonl", "json", "table", "xlsx", "text"] | None,
        Option("What the input is, where its name and first bytes mislead."),
    ] = None
    encoding: Annotated[str, Option("The input's encoding.", metavar="NAME")] = "utf-8"
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, Option("How to read a date such as 01/02/2024.")
    ] = None
    bad_lines: Annotated[
        StrPath | None,
        Option("Put lines that cannot be read here, and go on.", "FILE", path="output"),
    ] = None
    workers: Workers = None
    scheduler: Scheduler = None

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "".encode(self.encoding)
        except LookupError:
            raise UsageError(f"--encoding {self.encoding} is not known") from None
        if unknown := [name for name in self.fields if name not in OTHER_NAMES]:
            hint = suggestion(unknown[0], list(OTHER_NAMES))
            raise UsageError(f"--field: {unknown[0]!r} is not a known field", hint)

    def read_settings(self) -> ReadSettings:
        return ReadSettings(**{one.name: getattr(self, one.name) for one in fields(ReadSettings)})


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
        if str(self.output).lower().endswith((".csv", ".tsv", ".xlsx")):
            raise UsageError(
                f"posts are written as JSONL, so {self.output} would be misnamed",
                hint="Write a .jsonl file; `emojikit export` turns it into CSV.",
            )
