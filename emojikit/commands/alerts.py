"""The `alerts` command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from emojikit.commands.forum_options import ForumOptions, ForumResult
from emojikit.commands.options import Option
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.commands.results import Tables
from emojikit.commands.summary import Summary
from emojikit.runtime.errors import UsageError
from emojikit.runtime.files import json_lines, open_output
from emojikit.runtime.paths import STANDARD_STREAM, StrPath
from emojikit.runtime.wording import counted

if TYPE_CHECKING:
    from emojikit.forum.alerts.records import Alert
    from emojikit.forum.alerts.watching import Batch

_RULES = "What raises an alert"  # a panel of --help


@dataclass(frozen=True)
class AlertsOptions(ForumOptions, StreamOptions):
    posts: Posts = STANDARD_STREAM
    _: KW_ONLY
    state: Annotated[
        StrPath,
        Option("Remembers what was sent. The first run makes it.", "FILE", path="output"),
    ]
    digest: Annotated[bool, Option("Write a short text for mail, instead of JSONL.")] = False
    top: Annotated[
        int | None,
        Option("Give the N posts likeliest to need help. The others wait their turn.", minimum=0),
    ] = None
    resend: Annotated[bool, Option("Repeat the last alerts too, if their mail was lost.")] = False
    threshold: Annotated[
        float | None,
        Option(
            "Flag posts from this probability on, and no others. Default: the model's own.",
            minimum=0,
            maximum=1,
            panel=_RULES,
        ),
    ] = None
    min_share: Annotated[
        float,
        Option(
            "The share of a passage's posts that must need help.",
            minimum=0,
            maximum=1,
            panel=_RULES,
        ),
    ] = 0.25
    evidence: Annotated[
        Literal["both", "model", "tags"],
        Option("Go by the model's guesses, by students' own tags, or by either.", panel=_RULES),
    ] = "both"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.threshold is not None and self.evidence == "tags":
            raise UsageError("--threshold is for a model's guesses, which --evidence tags ignores")
        if self.state == STANDARD_STREAM:
            raise UsageError("--state takes a file, which the next run can read")


@dataclass(frozen=True, repr=False)
class Alerts(ForumResult):
    """The alerts of one run. They count as sent."""

    _batch: "Batch"
    _options: AlertsOptions = field(compare=False)
    _unmatched: Sequence[str] = ()

    is_nightly = True

    @property
    def alerts(self) -> list["Alert"]:
        """Posts, the most worth answering first; then passages."""
        return self._batch.alerts

    @property
    def new_posts(self) -> int:
        return self._batch.new_posts

    @property
    def waiting(self) -> int:
        """How many posts `top` held back for a later run."""
        return self._batch.waiting

    def as_digest(self) -> str:
        from emojikit.forum.alerts.digest import digest

        return digest(self._batch, self._options.top)

    def tables(self) -> Tables:
        return {
            "posts": lambda: [alert for alert in self.alerts if alert["kind"] == "post"],
            "passages": lambda: [alert for alert in self.alerts if alert["kind"] == "passage"],
        }

    def _row_types(self) -> Mapping[str, type]:
        from emojikit.forum.alerts.records import PassageAlert, PostAlert

        return {"posts": PostAlert, "passages": PassageAlert}

    def save(self, path: StrPath) -> Self:
        self._inputs.refuse_as_output(path)
        with open_output(path, private=True) as file:
            file.write(
                self.as_digest().encode() if self._options.digest else json_lines(self.alerts)
            )
        return self

    def describe(self) -> Summary:
        from emojikit.forum.quality import name_model

        posts = sum(alert["kind"] == "post" for alert in self.alerts)
        found = f"{counted(posts, 'post')} worth answering"
        if passages := len(self.alerts) - posts:
            found += f" and {counted(passages, 'passage')} to look at"
        parts = [
            f"{counted(self.new_posts, 'post was', 'posts were')} new to {self._options.state}.",
            f"{counted(self.waiting, 'more post')} will come with later runs." * bool(self.waiting),
            *self._unmatched,
        ]
        if not self._options.digest:  # which ends with these
            parts += [
                f"Model: {name_model(n)}. {words}" for n, words in self._batch.quality.items()
            ]
        return Summary(f"Found {found}." if self.alerts else "Nothing new needs an answer.", parts)


@step(AlertsOptions)
def alerts(options: AlertsOptions) -> Alerts:
    """Name the posts most worth answering, and the passages where confusion is gathering.

    It is made for cron: each alert comes once, and a quiet night prints nothing. Posts need no
    tags or predictions, as the built-in model reads them. Alerts quote students' posts, with
    contact details and known names masked.

    Example:
      emojikit alerts exports/ --state course.state --top 10 --digest
    """
    from emojikit.classify.data.reading import without_empty_folders
    from emojikit.forum.alerts.scoring import Rules
    from emojikit.forum.alerts.watching import raise_alerts
    from emojikit.runtime.workers import without_garbage_collection

    def send(batch: "Batch") -> None:
        if options.output is not None:
            Alerts(batch, options).save(options.output)

    rules = Rules(
        affect=options.affect,
        evidence=options.evidence,
        threshold=options.threshold,
        top=options.top,
        min_students=options.min_students,
        min_share=options.min_share,
    )
    with without_garbage_collection():
        forum = options.load_forum(without_empty_folders(options.posts))
        batch = raise_alerts(forum, Path(options.state), rules, send, resend=options.resend)
    return Alerts(batch, options, forum.unmatched)
