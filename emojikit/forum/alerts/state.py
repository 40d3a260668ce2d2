"""What `alerts` remembers from run to run."""

import hmac
import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

import orjson
from xopen import xopen

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.alerts.records import Alert
from emojikit.forum.posts import ForumPost
from emojikit.forum.threads import link_replies
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import beside, json_lines, open_output, sole_writer

_KIND, _FORMAT_VERSION = "emojikit alerts", 2


@dataclass(slots=True, eq=False)
class SeenPost:
    """No more of a post than later counts need."""

    id: str | None
    author: str | None  # disguised
    created_at: str | None
    document: str
    anchor: str | None
    thread: str | None
    parent: str | None
    is_staff: bool
    tags: list[str]  # those that show the affect
    guesses: list[str] | None  # likewise; None if no model saw it
    course: str = ""
    digest: str = ""  # of its text, disguised
    could_answer: bool = False
    is_solved: bool = False  # as its writer or the platform says
    in_alerted_passage: bool = False

    def as_post(self) -> ForumPost:
        return ForumPost(
            id=self.id,
            author=self.author,
            created_at=self.created_at,
            course=self.course,
            document=self.document,
            anchor=self.anchor,
            thread=self.thread,
            parent=self.parent,
            is_staff=self.is_staff,
            tags=self.tags,
            guesses=self.guesses,
        )


@dataclass
class State:
    """It names no author, and holds a post's text only while its alert may have to be repeated."""

    kind: str = _KIND
    format_version: int = _FORMAT_VERSION
    affect: list[str] | None = None  # as it was asked for in the first run
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    posts_seen: int = 0
    fields_seen: dict[str, int] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)  # by model
    group_of: dict[str, str] = field(default_factory=dict)
    quality: dict[str, str] = field(default_factory=dict)  # by model, in words
    posts: dict[str, SeenPost] = field(default_factory=dict)  # by the `key` of their alerts
    raised: list[str] = field(default_factory=list)  # the `key` of every alert that was ever made
    unsent: list[Alert] = field(default_factory=list)
    last_sent: list[Alert] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.exists():
            return cls()
        if not path.stat().st_size:
            return cls._instead_of_empty(path)
        with xopen(path, "rb", threads=0) as file:
            try:
                saved = orjson.loads(file.read())
                if saved["kind"] != _KIND:
                    raise ValueError(saved["kind"])
                if saved["format_version"] > _FORMAT_VERSION:
                    raise EmojikitError(f"{path} is in a newer format", hint="Upgrade emojikit.")
                if saved["format_version"] == 1:
                    return cls._from_format_1(saved)
                return cls(
                    **saved | {"posts": {k: SeenPost(**p) for k, p in saved["posts"].items()}}
                )
            except (ValueError, KeyError, TypeError, AttributeError, EOFError, OSError) as error:
                raise EmojikitError(
                    f"{path} is damaged or is not the state of `alerts`, so it was left alone",
                    hint="Restore a copy, or name a new file, with which every alert comes again.",
                ) from error

    @classmethod
    def _instead_of_empty(cls, path: Path) -> Self:
        """`touch` makes an empty file, but so does a failed copy over a real state."""
        if beside(path, "used").exists():
            raise EmojikitError(
                f"{path} is empty, though it held the state of earlier runs",
                hint="Restore a copy. Or delete it, and every alert comes again.",
            )
        logging.getLogger(__name__).warning(
            "%s was empty, so it starts afresh. If it held a state, earlier alerts come again.",
            path,
        )
        return cls()

    @classmethod
    def _from_format_1(cls, saved: dict[str, Any]) -> Self:
        kept, notes = {each.name for each in fields(SeenPost)}, saved.pop("notes")
        posts = {key: SeenPost(**{k: n[k] for k in n.keys() & kept}) for key, n in notes.items()}
        saved |= {"format_version": _FORMAT_VERSION, "posts": posts}
        state = cls(**saved)
        for alert in (*saved["unsent"], *saved["last_sent"]):
            alert["course"] = None
            if alert["kind"] == "post":
                alert |= {"labelled": False, "has_reply": False, "title": None}
        # A passage may have another name in the next export, but it will have the same posts.
        placed, raised = {seen: seen.as_post() for seen in posts.values()}, {*state.raised}
        link_replies([*placed.values()])
        for seen, post in placed.items():
            seen.in_alerted_passage = state.passage_key("", post.passage) in raised
        return state

    def save(self, path: Path) -> None:
        with open_output(path, private=True) as file:
            file.write(json_lines([self]))
        beside(path, "used").touch()

    def disguised(self, name: str) -> str:
        return hmac.digest(self.salt.encode(), name.encode(errors="replace"), "sha256")[:8].hex()

    def passage_key(self, course: str, passage: Passage) -> str:
        return self.disguised(f"passage {passage}{course}")


@contextmanager
def locked(path: Path) -> Iterator[State]:
    """The state, which no other run can read until this one has written it for the last time."""
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_writer(path.resolve().with_name(f"{path.resolve().name}.run")))
        except EmojikitError as error:
            raise EmojikitError(f"another run is using {path}", error.hint) from None
        yield State.load(path)
