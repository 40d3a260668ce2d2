"""Which texts may need a repair. Nearly none do, so all are screened in one pass."""

import re
from collections.abc import Sequence
from functools import cache

from emojikit.text.repairs.escapes import has_escapes
from emojikit.text.repairs.html import without_html
from emojikit.text.repairs.mojibake import misread_utf8, without_mojibake

_ORDINARY = bytes(set(range(1, 128)) - set(b"<&\\"))


def suspects(texts: Sequence[str]) -> list[int]:
    """The places of the texts that a repair might change."""
    data = "\0".join(["", *texts]).encode(errors="replace")
    data = re.sub(rb"""\0[bu]['"]""", b"\0<", data)  # the start of a Python literal
    rest = data.translate(None, _ORDINARY).decode()  # far shorter, in a Latin script
    if rest.count("\0") != len(texts):
        return list(range(len(texts)))
    found, index, start_at = [], -1, 0
    for match in _suspect().finditer(rest):
        index += rest.count("\0", start_at, start_at := match.start())
        found.append(index)
    return found


def looks_damaged(text: str) -> bool:
    return has_escapes(text) or without_html(without_mojibake(text)) != text


@cache
def _suspect() -> re.Pattern[str]:
    return re.compile(misread_utf8(r"<&\\", r"(?<=[<&\\])|") + r"[^\0]*")
