"""`alerts`: add tonight's posts to what is known, and say what is new.

Alerts are saved before they are written out, and struck off only afterwards. So a failure in
between can repeat an alert, but cannot lose one.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from emojikit.affect.spelling import label_key, labels_in
from emojikit.affect.thresholds import PRECISION
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.reports.alerts.digest import digest
from emojikit.reports.alerts.shape import check_shape
from emojikit.reports.alerts.state import Alert, State, locked
from emojikit.reports.forum.affects import Affect, check_known
from emojikit.reports.forum.notes import NOWHERE, Note, answered, passage_name, place
from emojikit.reports.forum.privacy import Masker, People
from emojikit.reports.forum.tallies import Tally, guessed, said, tally_by
from emojikit.reports.steps import AlertsOptions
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
    reader, path = PostReader(options.posts, options), Path(options.state)
    posts = [_checked(post, reader.where, options) for post in reader]
    with locked(path) as state:
        known = len(state.notes)
        check_shape(posts, reader.counts, state)
        if posts:
            _Night(posts, state, options).watch()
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
    found = post.get("probabilities")
    chances = found.values() if isinstance(found, dict) else ()
    if options.evidence == "tags":
        post.pop("probabilities", None)
    elif not (chances and all(type(p) in (int, float) and 0 <= p <= 1 for p in chances)):
        raise EmojikitError(
            f"{where}: the post has no `probabilities` by label",
            hint="Pipe it through `predict` first, or go by students' tags with --evidence tags.",
        )
    return post


def _urgency(alert: Alert) -> tuple[bool, float, str]:
    """A student who says so comes before a guess, and of equals the one who has waited longest."""
    return not alert["tagged"], -(alert["probability"] or 0), alert["created_at"] or ""


class _Night:
    def __init__(self, posts: Sequence[Post], state: State, options: AlertsOptions) -> None:
        self._posts, self._state, self._options = posts, state, options
        people = People(options.names)
        for post in posts:
            people.note(post)
            if isinstance(renamed := post.get("label_groups"), dict):
                state.group_of |= renamed
        self._masker = Masker(people)
        self._affect = self._choose_affect()

    def watch(self) -> None:
        state = self._state
        tonight = dict(map(self._remember, self._posts))
        # Placing fills in what is missing from what is known tonight, which may yet change.
        notes = {key: replace(note) for key, note in state.notes.items()}
        place(everything := list(notes.values()))
        by_staff = answered(everything, lambda reply: reply.is_staff)
        dealt_with = {key for key, note in notes.items() if id(note) in by_staff}
        found = [
            self._post_alert(key, notes[key], post)
            for key, post in tonight.items()
            if (notes[key].tags or notes[key].guesses) and key not in dealt_with
        ]
        raised = set(state.raised)
        new = [a for a in [*found, *self._passage_alerts(everything)] if a["key"] not in raised]
        if not state.fields_seen.get("author") and any(alert["kind"] == "passage" for alert in new):
            logging.getLogger(__name__).warning(
                "no post has an author, so --min-students counts posts. Name the column with "
                "--field author=COLUMN."
            )
        state.raised += [alert["key"] for alert in new]
        state.unsent = [alert for alert in state.unsent if alert["key"] not in dealt_with] + new

    def _choose_affect(self) -> Affect:
        state, asked = self._state, self._options.affect
        keys = sorted(map(label_key, asked))
        if state.affect not in (None, keys):
            raise EmojikitError(
                f"{self._options.state} was begun with "
                + (f"--affect {','.join(state.affect)}" if state.affect else "no --affect"),
                hint="Give each affect a state file of its own.",
            )
        state.affect = keys
        # `predict --top` may leave the affect out of all of tonight's posts.
        models = dict.fromkeys(str(p.get("model")) for p in self._posts if "probabilities" in p)
        for model in models:
            offered = (
                a for p in self._posts if str(p.get("model")) == model for a in p["probabilities"]
            )
            state.labels[model] = [*dict.fromkeys([*state.labels.get(model, ()), *offered])]
        labels = [*dict.fromkeys(label for model in models for label in state.labels[model])]
        affect = Affect.chosen(asked, labels, state.group_of)
        for model in models:
            check_known(asked, state.labels[model], state.group_of)
            if not affect.shown_by(state.labels[model]):
                raise EmojikitError(
                    f"none of the model's labels stands for confusion: {', '.join(labels)}",
                    hint="Name the one to watch with --affect.",
                )
        return affect

    def _remember(self, post: Post) -> tuple[str, Post]:
        """Keep no more of a post than later counts need."""
        note, state = Note.of(post), self._state
        key = state.disguised(note.identity)
        tags = [*note.tags, *labels_in(post.get("labels"), separated=False)]
        is_counted = self._options.evidence != "model" and not note.is_staff
        state.notes[key] = replace(
            note,
            author=note.author and state.disguised(note.author),
            tags=[*dict.fromkeys(self._affect.among(tags))] if is_counted else [],
            guesses=self._guesses(post) if "probabilities" in post and not note.is_staff else None,
            text="",
            url=None,
        )
        return key, post

    def _guesses(self, post: Post) -> list[str]:
        probability, threshold = self._score(post)
        return self._affect.among(post["probabilities"]) if probability >= threshold else []

    def _score(self, post: Post) -> tuple[float, float]:
        """The affect's probability, and the threshold that it has to reach."""
        chances = {a: post["probabilities"][a] for a in self._affect.among(post["probabilities"])}
        is_multi_label = isinstance(post.get("prediction"), list)
        total = max([0, *chances.values()]) if is_multi_label else min(1, sum(chances.values()))
        threshold = self._options.threshold
        if threshold is None:
            # Probabilities are calibrated, so where the model names no threshold this is as good.
            likeliest = max(chances, key=chances.__getitem__, default=None)
            threshold = (post.get("alert_thresholds") or {}).get(likeliest, PRECISION)
        return round(total, 6), threshold

    def _post_alert(self, key: str, note: Note, post: Post) -> Alert:
        probability, threshold = self._score(post) if "probabilities" in post else (None, None)
        return {
            "kind": "post",
            "key": key,
            "affect": "+".join(note.guesses or note.tags),
            "id": note.id,
            "url": Note.of(post).url,
            "tagged": bool(note.tags),
            "predicted": bool(note.guesses),
            "probability": probability,
            "threshold": threshold,
            "model": post.get("model"),
            "created_at": note.created_at,
            **_where(note),
            # What a student wrote for the staff alone should not travel by mail.
            "text": None if note.staff_only else self._masker.quote(post["text"]),
        }

    def _passage_alerts(self, notes: Sequence[Note]) -> Iterator[Alert]:
        options = self._options
        tagged, predicted = (
            tally_by(lambda note: note.passage, labelled, self._affect)
            for labelled in (said(notes), guessed(notes))
        )
        alerts = []
        for passage in tagged.keys() - {NOWHERE}:
            tallies = {"tagged": tagged[passage], "predicted": predicted.get(passage, Tally())}
            over = {
                name: tally
                for name, tally in tallies.items()
                if tally.students >= options.min_students and tally.share >= options.min_share
            }
            for tally in list(over.values())[:1]:
                alert = {
                    "kind": "passage",
                    "key": self._state.disguised(f"passage {passage}"),
                    "affect": "+".join(tally.labels),
                    **_where(tally.affected[0]),
                    "raised_by": list(over),
                    **{name: _counts(each) for name, each in tallies.items()},
                    "model": next(reversed(self._state.labels), None),
                }
                alerts.append((-tally.share, passage, alert))
        return (alert for _, _, alert in sorted(alerts, key=lambda ranked: ranked[:2]))


def _where(note: Note) -> Alert:
    return {
        "document": note.document or None,
        "anchor": note.anchor,
        "thread": note.thread,
        "passage": passage_name(note) if note.passage[1] else None,
    }


def _counts(tally: Tally) -> Alert:
    return {
        "posts": len(tally.affected),
        "of_posts": tally.posts,
        "share": round(tally.share, 4),
        "students": tally.students if any(note.author for note in tally.affected) else None,
        "ids": [note.id for note in tally.affected if note.id],
    }
