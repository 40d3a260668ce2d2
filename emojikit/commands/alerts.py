"""The `alerts` command."""

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from emojikit.commands.forum_options import ForumOptions
from emojikit.commands.options import Option
from emojikit.commands.reading import Posts, StreamOptions
from emojikit.commands.registry import step
from emojikit.runtime.paths import STANDARD_STREAM, StrPath

if TYPE_CHECKING:
    from emojikit.forum.alerts.watching import Alerts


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
    from emojikit.forum.alerts.watching import raise_alerts

    return raise_alerts(options)
