"""What `alerts` remembers from night to night."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import orjson

from emojikit.reports.forum.notes import Note
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines, open_output, sole_writer

Alert = dict[str, Any]

_KIND, _FORMAT_VERSION = "emojikit alerts", 1


@dataclass
class State:
    """It names no author, and holds a post's text only while its alert may have to be repeated."""

    kind: str = _KIND
    format_version: int = _FORMAT_VERSION
    affect: list[str] | None = None  # as it was asked for on the first night
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    posts_seen: int = 0
    fields_seen: dict[str, int] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)  # by model
    group_of: dict[str, str] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    raised: list[str] = field(default_factory=list)  # the `key` of every alert that was ever made
    unsent: list[Alert] = field(default_factory=list)
    last_sent: list[Alert] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.exists() or not (content := path.read_bytes()):
            return cls()
        try:
            saved = orjson.loads(content)
            if saved["kind"] != _KIND:
                raise ValueError(saved["kind"])
            if saved["format_version"] > _FORMAT_VERSION:
                raise EmojikitError(f"{path} is in a newer format", hint="Upgrade emojikit.")
            return cls(**saved | {"notes": {k: Note(**note) for k, note in saved["notes"].items()}})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise EmojikitError(
                f"{path} is damaged or is not the state of `alerts`, so it was left alone",
                hint="Restore a copy, or name a new file, with which every alert comes again.",
            ) from error

    def save(self, path: Path) -> None:
        if not path.exists():
            path.touch(0o600)  # the file that replaces it takes its mode
        with open_output(path) as file:
            file.write(json_lines([self]))

    def disguised(self, name: str) -> str:
        return hmac.digest(self.salt.encode(), name.encode(), "sha256")[:8].hex()


@contextmanager
def locked(path: Path) -> Iterator[State]:
    """The state, which no other run can read until this one has written it for the last time."""
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_writer(path.resolve().with_name(f"{path.resolve().name}.run")))
        except EmojikitError as error:
            raise EmojikitError(f"another run is using {path}", error.hint) from None
        yield State.load(path)
