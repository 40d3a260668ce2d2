"""The `fetch` command."""

import os
import shlex
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from emojikit.commands.options import Option, Options
from emojikit.commands.registry import step
from emojikit.commands.results import Result, Tables
from emojikit.commands.summary import Summary
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import open_output
from emojikit.runtime.paths import StrPath, or_temporary
from emojikit.runtime.wording import counted, listed

if TYPE_CHECKING:
    from emojikit.forum.fetching.updating import Update


@dataclass(frozen=True)
class FetchOptions(Options):
    platform: Annotated[
        Literal["canvas", "moodle", "discourse"], Option("What the course's site runs.")
    ]
    address: Annotated[str, Option("The course's address, as your browser shows it.")]
    _: KW_ONLY
    output: Annotated[
        StrPath | None,
        Option(
            "The folder that keeps the course's file of posts. Give the same one each time.",
            "FOLDER",
            short="-o",
            path="output",
            required_in_shell=True,
        ),
    ] = None
    token_file: Annotated[
        StrPath | None,
        Option(
            "A file that holds your token. Without it, the token is taken from CANVAS_TOKEN, "
            "MOODLE_TOKEN or DISCOURSE_TOKEN.",
            "FILE",
            path="input",
            recorded=False,
        ),
    ] = None
    user: Annotated[
        str | None, Option("Your user name on Discourse, if its key is for all users.", "NAME")
    ] = None
    read_all: Annotated[
        bool, Option("Read every discussion again, even if it seems unchanged.", flag="--all")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.user and self.platform != "discourse":
            raise UsageError("--user is only for Discourse")
        if self.output and (Path(self.output).is_file() or Path(self.output).suffix == ".jsonl"):
            raise UsageError("fetch writes into a folder", hint="Name one, such as -o exports/.")


class FetchResult(Result, os.PathLike[str]):
    """The course's file. Give it to `report` or `alerts` as you would a path."""

    is_nightly = True

    def __init__(self, update: "Update") -> None:
        self.update = update

    def __fspath__(self) -> str:
        return str(self.update.path)

    def describe(self) -> Summary:
        update = self.update
        changes = [
            update.new and counted(update.new, "new post"),
            update.changed and counted(update.changed, "edit"),
            update.withdrawn and counted(update.withdrawn, "deletion"),
        ]
        news = listed(change for change in changes if change)
        staff = "The site did not say who is staff."
        if update.staff is not None:
            staff = f"Staff among its writers: {update.staff:,}."
        size = f"{counted(update.posts, 'post')} from {counted(update.discussions, 'discussion')}"
        refused = f"The token may not read {counted(update.refused, 'discussion')}."
        folder = shlex.quote(str(update.path.parent))
        return Summary(
            f"Fetched {news}." if news else "Nothing is new.",
            [f"{update.path} holds {size}. {staff}", refused if update.refused else ""],
            next_command=f"emojikit report {folder} -o course.html",
        )

    def tables(self) -> Tables:
        from emojikit.posts.reader import PostReader
        from emojikit.posts.settings import ReadSettings

        return {"posts": lambda: PostReader(self.update.path, ReadSettings())}

    def save(self, path: StrPath) -> Self:
        target = Path(path, self.update.path.name)
        with open_output(target, private=True) as file:
            file.write(self.update.path.read_bytes())
        return type(self)(replace(self.update, path=target))


@step(FetchOptions)
def fetch(options: FetchOptions) -> FetchResult:
    """Bring a course's posts from Canvas, Moodle or Discourse.

    It keeps one file up to date with new posts, edits and deletions, and never changes anything on
    the site. If it fails, the file stays as it was. Under cron it prints only problems.

    Example:
      emojikit fetch canvas https://school.example/courses/17 --token-file token.txt -o exports/
    """
    from emojikit.forum.fetching.platforms import open_course
    from emojikit.forum.fetching.updating import update_export

    course = open_course(options.platform, options.address, options.token_file, options.user)
    folder = or_temporary(options.output, "exports")
    return FetchResult(update_export(course, options.platform, folder, read_all=options.read_all))
