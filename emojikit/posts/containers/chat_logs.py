"""Plain text in a source's own layout, as WhatsApp saves a chat."""

from collections.abc import Iterator
from itertools import islice

from emojikit.posts.blocks import ENCODING_HINT, Records, not_in_encoding
from emojikit.posts.chunks import whole_lines
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.source_reader import ChatLog
from emojikit.posts.sources import SOURCES
from emojikit.runtime.errors import EmojikitError

_RECORDS_A_BLOCK = 3000


def _layout(opened: Opened) -> ChatLog | None:
    head = opened.start[:8192].decode(errors="replace")
    logs = (source.chat_log for source in SOURCES if source.chat_log)
    return next((log for log in logs if log.recognises(head)), None)


def _recognises(opened: Opened) -> bool:
    return not opened.names.text and not opened.header and _layout(opened) is not None


def _blocks(opened: Opened) -> Iterator[Records]:
    layout = _layout(opened)
    assert layout is not None
    records = iter(layout.records(_lines(opened), opened.origin))
    while batch := list(islice(records, _RECORDS_A_BLOCK)):
        numbers, items = zip(*batch, strict=True)
        yield Records(opened.origin, numbers, list(items))


def _lines(opened: Opened) -> Iterator[tuple[int, str]]:
    origin = opened.origin
    for first, data in filter(None, whole_lines(opened.chunks, origin.label)):
        try:
            lines = list(map(bytes.decode, data.removeprefix(b"\xef\xbb\xbf").splitlines()))
        except UnicodeDecodeError as error:
            line = first + data.count(b"\n", 0, data.find(error.object))
            cause = not_in_encoding(error.object[error.start], origin.encoding).cause
            raise EmojikitError(f"{origin.label}:{line}: {cause}", ENCODING_HINT) from error
        yield from enumerate(lines, first)


CONTAINER = Container(_recognises, _blocks)
