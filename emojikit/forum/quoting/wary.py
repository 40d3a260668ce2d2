"""Show only words that are known not to be names: no export lists all whom its posts mention."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from emojikit.forum.quoting.known import Masker, People, without_contacts
from emojikit.forum.quoting.spaced import HIDDEN, Vocabulary, Writing
from emojikit.forum.quoting.unspaced import hide_unspaced

_SEVERAL_HIDDEN = re.compile(r"\[(…|name)\](?:[ -]?\[(?:…|name)\])+")


class WaryMasker(Masker):
    def __init__(self, people: People, reading: str = "", writings: Iterable[Writing] = ()) -> None:
        super().__init__(people)
        # Many may write the same @name or address. What most links share is the platform's.
        prose = (
            each._replace(text=f"{without_contacts(each.text)} {_path(each.url or '')}")
            for each in writings
        )
        self._reading, self._vocabulary = reading, Vocabulary(reading, prose)

    def mask(self, text: str) -> str:
        text = hide_unspaced(self._vocabulary.hide_others(super().mask(text)), self._reading)
        return _SEVERAL_HIDDEN.sub(r"[\1]", text)

    def link(self, url: str | None) -> str | None:
        """A link to a post, unless its path may name somebody, as a title's words can."""
        return None if url and self.is_telling(_path(url)) else url

    def is_telling(self, code: str | None) -> bool:
        """Some forums build an id from the writer's, or from a title. A number tells nothing."""
        if not code or code.isdigit():
            return False
        return (
            self.names_somebody(code)
            or not self._vocabulary.knows_all(code)
            or HIDDEN in hide_unspaced(code, self._reading)
        )


def _path(url: str) -> str:
    return unquote("/".join(url.split("/")[3:]))
