"""Replace the people in a post by pseudonyms that only the holder of a key can repeat."""

import hmac
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from emojikit.posts.record import Post, as_string, names_a_person
from emojikit.runtime.errors import UsageError
from emojikit.runtime.options import StrPath
from emojikit.text.patterns import EMAIL, NAME

KEY_VARIABLE = "EMOJIKIT_KEY"

_PERSON = re.compile(
    rf"(?<![A-Za-z0-9._%+-])(?P<email>{EMAIL})"
    rf"|(?<=[@＠])(?![0-9][\ufe0f\u20e3]){NAME}(?![\ufe0f\u20e3])"
    r"|(?:(?<=\bu/)|(?<=/user/)|(?<=/users/))[A-Za-z0-9_-]{3,}"  # Reddit's and Mastodon's
    r"|(?:(?<=twitter\.com/)|(?<=[/.]x\.com/)|(?<=instagram\.com/))(?!i/)\w+"
    r"|(?<=weibo\.com/)\d+|(?<=bsky\.app/profile/)[\w.:-]+|did:(?:plc|web):[\w.-]+"
)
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
            if names_a_person(name):
                post[name] = value and self.of(as_string(value))
            elif isinstance(value, str) and (name in _MAY_NAME_PEOPLE or "@" in value):
                post[name] = _PERSON.sub(self._replacement, value)

    def _replacement(self, match: re.Match[str]) -> str:
        return self.of(match[0]) + ("@example.org" if match["email"] else "")
