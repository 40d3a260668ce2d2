"""Replace the people in a post by pseudonyms that only the holder of a key can repeat.

No list of the fields that may name someone is ever whole, so only fields on a list pass.
"""

import hmac
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from emojikit.corpus.criteria import replace_text
from emojikit.posts.record import Post, as_record, as_string, names_a_person, plain_name
from emojikit.runtime.errors import UsageError
from emojikit.runtime.paths import StrPath
from emojikit.text.contacts import PHONE_NUMBERS
from emojikit.text.patterns import EMAIL, NAME, compiled
from emojikit.text.quantities import PHONE, SPACED_PHONE

KEY_VARIABLE = "EMOJIKIT_KEY"

_PERSON = (
    rf"(?<![A-Za-z0-9._%+-])(?P<email>{EMAIL})"
    rf"|(?<=[@＠])(?![0-9][\ufe0f\u20e3]){NAME}(?![\ufe0f\u20e3])"
    r"|(?<=<@[!&])\d+"  # Discord's
    r"|(?:(?<=\bu/)(?=[\w-]{3})|(?<=/user/)|(?<=/users/))[A-Za-z0-9_-]+"  # Reddit's and Mastodon's
    r"|(?:(?<=twitter\.com/)|(?<=[/.]x\.com/)|(?<=instagram\.com/))(?!i/)\w+"
    r"|(?<=weibo\.com/)\d+|(?<=bsky\.app/profile/)[\w.:-]+|did:(?:plc|web):[\w.-]+"
    r"|(?:(?<=linkedin\.com/in/)|(?<=github\.com/))[\w%-]+"
    r"|(?:(?<=\b[tm]\.me/)|(?<=\bwa\.me/))(?!c/)\+?\w+"
    r"|(?<=facebook\.com/)(?!groups/|\w+\.php)\w+(?:\.\w+)*|(?<=/profile\.php\?id=)\d+"
    r"|(?<=\d{15}_)\d+\b"  # the id of an Instagram post ends in its writer's
)
_LISTS_PEOPLE = re.compile("(?:user)?mentions|mentioned(?:users)?|recipients|艾特用户").fullmatch
_NAME_IN_LIST = re.compile(r"[\w.-]+")
_IS_A_PERSON = re.compile("(?:in)?replyto|(?:sis)?(?:user|login)id|from|to").fullmatch
_FREE_TEXT = ("text", "title", "source_text", "location")
_MAY_NAME_PEOPLE = (*_FREE_TEXT, "url", "id", "thread", "parent")
_ANY_PHONE = "|".join([*PHONE_NUMBERS, SPACED_PHONE, PHONE])
_PHONE = re.compile(rf"(?<![\w/=.%+-])(?:{_ANY_PHONE})(?![\w/]|:\d)", re.ASCII)
# Coordinates are left out too: they may be those of a home, and have given the country by now.
_PASSED = frozenset(
    """
    id text title author role created_at verbatim lang source_lang country location url document
    anchor course topic channel subreddit thread parent repost staff_only resolved tags reactions
    file tokens emoji tokenizer label labels prediction probabilities model in_training
    label_groups alert_thresholds model_card picked picked_to_label
    """.split()
)


def holds_a_person(field: str) -> bool:
    name = plain_name(field)
    return bool(names_a_person(field) or _IS_A_PERSON(name) or _LISTS_PEOPLE(name))


@dataclass(frozen=True)
class Pseudonyms:
    key: bytes = field(repr=False)
    also_passed: frozenset[str] = frozenset()  # the user's fields, each by its `plain_name`

    @classmethod
    def with_key_from(cls, path: StrPath | None, keep: Iterable[str] = ()) -> Self:
        key = Path(path).read_bytes() if path else os.fsencode(os.getenv(KEY_VARIABLE, ""))
        if not key.strip():
            raise UsageError(
                f"{path} is empty" if path else "--pseudonymize needs a secret key",
                hint=f"Put a long random one in {KEY_VARIABLE}, or in a file for --key-file.",
            )
        return cls(key.strip(), frozenset(map(plain_name, keep)))

    def of(self, name: str) -> str:
        """The same in any letter case, so that an author and their mentions stay one person."""
        return "u" + hmac.digest(self.key, name.lower().encode(), "sha256")[:8].hex()

    def apply(self, post: Post) -> list[str]:
        """Change the post, and name the fields that were left out of it."""
        record, text = as_record(post), post["text"]
        left_out = [n for n in record if n not in _PASSED and plain_name(n) not in self.also_passed]
        for name in left_out:
            del record[name]
        for name, value in record.items():
            record[name] = self._without_people(name, value)
            if name in _FREE_TEXT and isinstance(record[name], str):
                record[name] = _PHONE.sub("<phone>", record[name])
        if post["text"] != text:
            replace_text(post, post["text"])
        return left_out

    def _without_people(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._without_people(name, item) for item in value]
        lists_people = _LISTS_PEOPLE(plain_name(name))
        if lists_people and isinstance(value, str):  # a table's cell
            return _NAME_IN_LIST.sub(lambda match: self.of(match[0]), value)
        if holds_a_person(name):
            return value and self.of(as_string(value))
        if isinstance(value, dict):
            return {key: self._without_people(key, item) for key, item in value.items()}
        if isinstance(value, str) and (name in _MAY_NAME_PEOPLE or "@" in value or "://" in value):
            return compiled(_PERSON).sub(self._replacement, value)
        return value

    def _replacement(self, match: re.Match[str]) -> str:
        return self.of(match[0]) + ("@example.org" if match["email"] else "")
