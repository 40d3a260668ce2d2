"""Replace the people in a post by pseudonyms that only the holder of a key can repeat."""

import hmac
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from emojikit.posts.record import Post, as_string, names_a_person, plain_name
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import StrPath
from emojikit.text.patterns import EMAIL, NAME

KEY_VARIABLE = "EMOJIKIT_KEY"

_PERSON = re.compile(
    rf"(?<![A-Za-z0-9._%+-])(?P<email>{EMAIL})"
    rf"|(?<=[@＠])(?![0-9][\ufe0f\u20e3]){NAME}(?![\ufe0f\u20e3])"
    r"|(?:(?<=\bu/)|(?<=/user/)|(?<=/users/))[A-Za-z0-9_-]{3,}"  # Reddit's and Mastodon's
    r"|(?:(?<=twitter\.com/)|(?<=[/.]x\.com/)|(?<=instagram\.com/))(?!i/)\w+"
    r"|(?<=weibo\.com/)\d+|(?<=bsky\.app/profile/)[\w.:-]+|did:(?:plc|web):[\w.-]+"
)
_LISTS_PEOPLE = re.compile("(?:user)?mentions|mentioned(?:users)?|recipients|艾特用户").fullmatch
_NAME_IN_LIST = re.compile(r"[\w.-]+")
_MAY_NAME_PEOPLE = ("text", "source_text", "url", "id", "thread", "parent")


@dataclass(frozen=True)
class Pseudonyms:
    key: bytes = field(repr=False)

    @classmethod
    def with_key_from(cls, path: StrPath | None) -> Self:
        key = Path(path).read_bytes() if path else os.environb.get(KEY_VARIABLE.encode(), b"")
        if not key.strip():
            raise UsageError(
                f"{path} is empty" if path else "--pseudonymize needs a secret key",
                hint=f"Put a long random one in {KEY_VARIABLE}, or in a file for --key-file.",
            )
        return cls(key.strip())

    def of(self, name: str) -> str:
        """The same in any letter case, so that an author and their mentions stay one person."""
        return "u" + hmac.digest(self.key, name.lower().encode(), "sha256")[:8].hex()

    def apply(self, post: Post) -> None:
        for name, value in post.items():
            post[name] = self._without_people(name, value)

    def _without_people(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._without_people(name, item) for item in value]
        lists_people = _LISTS_PEOPLE(plain_name(name))
        if lists_people and isinstance(value, str):  # a table's cell
            return _NAME_IN_LIST.sub(lambda match: self.of(match[0]), value)
        if lists_people or names_a_person(name):
            return value and self.of(as_string(value))
        if isinstance(value, dict):
            return {key: self._without_people(key, item) for key, item in value.items()}
        if isinstance(value, str) and (name in _MAY_NAME_PEOPLE or "@" in value or "://" in value):
            return _PERSON.sub(self._replacement, value)
        return value

    def _replacement(self, match: re.Match[str]) -> str:
        return self.of(match[0]) + ("@example.org" if match["email"] else "")
