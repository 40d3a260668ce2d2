"""Take contact details and known people out of a post before it is quoted."""

import re
from pathlib import Path

import regex

from emojikit.forum.quoting.english import Kind, kind_of
from emojikit.posts.record import Post, as_string, names_a_person
from emojikit.runtime.paths import StrPath
from emojikit.runtime.wording import one_line, shortened
from emojikit.text.patterns import EMAIL, NAME, URL
from emojikit.text.scripts import CJK

MASK = "[name]"

_LONGEST_QUOTE = 320
_CONTACT = regex.compile(
    rf"(?P<link>{URL})|(?P<email>{EMAIL})"
    r"|(?P<number>(?<![\d.])(?:(?:\+\d{1,3}[ -]?)?\(?\d{3}\)?[ .-]\d{3,4}[ .-]\d{4}|\+?\d{7,}))"
    rf"|(?P<name><user>|[@＠](?:{NAME}|\w+)(?:[\p{{Latin}}\d_]|[.-]\w)*)"
)
_SPACED_LETTER = rf"[\w--[{CJK}]]"
_TOKEN = regex.compile(rf"(?<![#\w--[{CJK}]]){_SPACED_LETTER}+(?:[-.]{_SPACED_LETTER}+)*", regex.V1)
_PART = re.compile(rf"[^\W{CJK}]+")
_UNSPACED = regex.compile(f"[{CJK}]{{2,}}")


def without_contacts(text: str) -> str:
    return _CONTACT.sub(lambda found: f"[{found.lastgroup}]", text)


class People:
    """The names and ids that the posts' own fields, or a class list, give away."""

    def __init__(self, class_list: StrPath | None) -> None:
        self.names = set(Path(class_list).read_text("utf-8-sig").splitlines() if class_list else ())
        self._columns: dict[tuple[str, ...], list[str]] = {}

    def learn_from(self, post: Post) -> None:
        if (columns := tuple(post)) not in self._columns:
            self._columns[columns] = [*filter(names_a_person, columns)]
        for column in self._columns[columns]:
            value = post[column]
            for each in filter(None, value.values() if isinstance(value, dict) else [value]):
                self.names.add(as_string(each))


class Masker:
    def __init__(self, people: People) -> None:
        names = "\n".join(people.names)
        self._known = {
            token
            for token in {*_TOKEN.findall(names.lower())}
            if len(token) > (3 if token.isdigit() else 1)  # a short number is more likely a page
        }
        self._first_parts = {part for token in self._known for part in _PART.findall(token)[:1]}
        unspaced = {*_UNSPACED.findall(names), *_UNSPACED.findall(names.replace(" ", ""))}
        self._unspaced = regex.compile(r"\L<names>", names=unspaced) if unspaced else None

    def quote(self, text: str, length: int = _LONGEST_QUOTE) -> str:
        # Masked before it is cut, since half of a name or an address would not be recognised.
        return shortened(one_line(self.mask(text[: 2 * length + 100])), length)

    def mask(self, text: str) -> str:
        text = without_contacts(text)
        if not self._first_parts.isdisjoint(_PART.findall(text.lower())):  # as few posts do
            text = _TOKEN.sub(lambda found: MASK if self._is_known(found[0]) else found[0], text)
        return self._unspaced.sub(MASK, text) if self._unspaced else text

    def names_somebody(self, code: str) -> bool:
        """In a link or an id, even a name that is a word is taken for a name."""
        return "@" in code or any(map(self._is_known, _TOKEN.findall(code.upper())))

    def _is_known(self, token: str) -> bool:
        if token.lower() in self._known:  # a student called Will does not take "will" with him
            return not (token.islower() and kind_of(token) is not Kind.UNKNOWN)
        parts = token.replace(".", "-").split("-")
        return len(parts) > 1 and any(map(self._is_known, parts))
