"""One night's posts: add them to what is known, and queue the alerts that are new."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from emojikit.commands.alerts import AlertsOptions
from emojikit.forum.alerts.scoring import choose_affect, score
from emojikit.forum.alerts.state import Alert, State
from emojikit.forum.quoting.known import People
from emojikit.forum.quoting.wary import WaryMasker
from emojikit.posts.record import Post
from emojikit.reports.forum.notes import NOWHERE, Note, passage_name, writings_of
from emojikit.reports.forum.tallies import Tally, guessed, said, tally_by
from emojikit.reports.forum.threads import answered, fill_in_places


class Night:
    def __init__(
        self, posts: Sequence[Post], as_read: Sequence[Note], state: State, options: AlertsOptions
    ) -> None:
        self._posts, self._as_read, self._state, self._options = posts, as_read, state, options
        people = People(options.names)
        for post in posts:
            people.learn_from(post)
        tags = " ".join({tag for note in as_read for tag in note.tags})
        self._masker = WaryMasker(people, tags, writings_of(as_read))
        self._affect = choose_affect(posts, state, options)

    def watch(self, keys: Sequence[str]) -> None:
        """`keys` are those of tonight's posts in the state."""
        state, tonight = self._state, dict(zip(keys, self._posts, strict=True))
        urls = {key: note.url for key, note in zip(keys, self._as_read, strict=True)}
        remembered = map(self._remembered, self._as_read, self._posts)
        state.notes.update(zip(keys, remembered, strict=True))
        # Placing fills in what is missing from what is known tonight, which may yet change.
        notes = {key: replace(note) for key, note in state.notes.items()}
        fill_in_places(everything := list(notes.values()))
        by_staff = answered(everything, lambda reply: reply.is_staff)
        dealt_with = {key for key, note in notes.items() if note in by_staff}
        raised = set(state.raised)
        new = [
            self._post_alert(key, notes[key], post, urls[key])
            for key, post in tonight.items()
            if (notes[key].tags or notes[key].guesses)
            and key not in dealt_with
            and key not in raised
        ]
        new += [alert for alert in self._passage_alerts(everything) if alert["key"] not in raised]
        if not state.fields_seen.get("author") and any(alert["kind"] == "passage" for alert in new):
            logging.getLogger(__name__).warning(
                "no post has an author, so --min-students counts posts. Name the column with "
                "--field author=COLUMN."
            )
        state.raised += [alert["key"] for alert in new]
        state.unsent = [alert for alert in state.unsent if alert["key"] not in dealt_with] + new

    def _remembered(self, note: Note, post: Post) -> Note:
        """No more of a post than later counts need."""
        is_counted = self._options.evidence != "model" and not note.is_staff
        return replace(
            note,
            author=note.author and self._state.disguised(note.author),
            tags=[*dict.fromkeys(self._affect.among(note.tags))] if is_counted else [],
            guesses=self._guesses(post) if "probabilities" in post and not note.is_staff else None,
            text="",
            url=None,
        )

    def _guesses(self, post: Post) -> list[str]:
        probability, threshold = score(post, self._affect, self._options.threshold)
        return self._affect.among(post["probabilities"]) if probability >= threshold else []

    def _post_alert(self, key: str, note: Note, post: Post, url: str | None) -> Alert:
        probability = threshold = None
        if "probabilities" in post:
            probability, threshold = score(post, self._affect, self._options.threshold)
        return {
            "kind": "post",
            "key": key,
            "affect": "+".join(note.guesses or note.tags),
            "id": note.id,
            "url": url,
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

    def _passage_alerts(self, notes: Sequence[Note]) -> list[Alert]:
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
            if tally := next(iter(over.values()), None):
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
        return [alert for _, _, alert in sorted(alerts, key=lambda ranked: ranked[:2])]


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
