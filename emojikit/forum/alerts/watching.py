"""`alerts`: read tonight's posts, and hand over the alerts that are due.

Alerts are saved before they are written out, and struck off only afterwards. So a failure in
between can repeat an alert, but cannot lose one.
"""

from dataclasses import dataclass
from pathlib import Path

from emojikit.classify.reading import without_empty_folders
from emojikit.commands.alerts import AlertsOptions
from emojikit.forum.alerts.digest import digest
from emojikit.forum.alerts.night import Night
from emojikit.forum.alerts.shape import check_shape
from emojikit.forum.alerts.state import Alert, locked
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post, are_probabilities
from emojikit.reports.forum.notes import Note
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines, open_output
from emojikit.runtime.workers import without_garbage_collection


@dataclass(frozen=True)
class Alerts:
    alerts: list[Alert]  # posts, the most worth answering first; then passages
    new_posts: int
    waiting: int  # held back by `top`

    def as_digest(self) -> str:
        return digest(self.alerts, self.waiting)


@without_garbage_collection()
def raise_alerts(options: AlertsOptions) -> Alerts:
    reader, path = (
        PostReader(without_empty_folders(options.posts), options.read_settings()),
        Path(options.state),
    )
    posts = [_checked(post, reader.where, options) for post in reader]
    with locked(path) as state:
        known = len(state.notes)
        notes = list(map(Note.of, posts))
        keys = [state.disguised(note.identity) for note in notes]
        # In a folder of all the term's exports, the old files would hide a change in tonight's.
        new = [post for post, key in zip(posts, keys, strict=True) if key not in state.notes]
        check_shape(posts, new, reader.counts, state)
        if posts:
            Night(posts, notes, state, options).watch(keys)
        state.save(path)

        flagged = sorted((a for a in state.unsent if a["kind"] == "post"), key=_urgency)
        due, waiting = flagged[: options.top], flagged[len(flagged[: options.top]) :]
        due += [alert for alert in state.unsent if alert["kind"] == "passage"]
        due += state.last_sent if options.resend else []
        result = Alerts(due, len(state.notes) - known, len(waiting))
        if options.output is not None:
            with open_output(options.output) as output:
                output.write(result.as_digest().encode() if options.digest else json_lines(due))
        if due:
            state.unsent, state.last_sent = waiting, due
            state.save(path)
    return result


def _checked(post: Post, where: str, options: AlertsOptions) -> Post:
    if options.evidence == "tags":
        post.pop("probabilities", None)
    elif not are_probabilities(post.get("probabilities")):
        raise EmojikitError(
            f"{where}: the post has no `probabilities` by label",
            hint="Pipe it through `predict` first, or go by students' tags with --evidence tags.",
        )
    return post


def _urgency(alert: Alert) -> tuple[bool, float, str]:
    """A student who says so comes before a guess, and of equals the one who has waited longest."""
    return not alert["tagged"], -(alert["probability"] or 0), alert["created_at"] or ""
