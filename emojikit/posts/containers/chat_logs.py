"""Plain text in a source's own layout, as WhatsApp saves a chat."""

from collections.abc import Iterator
from itertools import chain, islice

from emojikit.posts.blocks import Records
from emojikit.posts.chunks import whole_lines
from emojikit.posts.containers.container import Container, Opened, undecodable
from emojikit.posts.source_reader import ChatLog
from emojikit.posts.sources import SOURCES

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
    records = iter(layout.records(chain.from_iterable(_numbered_lines(opened)), opened.origin))
    while batch := list(islice(records, _RECORDS_A_BLOCK)):
        numbers, items = zip(*batch, strict=True)
        yield Records(opened.origin, numbers, list(items))


def _numbered_lines(opened: Opened) -> Iterator[Iterator[tuple[int, str]]]:
    for first, data in filter(None, whole_lines(opened.chunks, opened.origin.label)):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            raise undecodable(error, opened.origin, first) from error
        yield enumerate(map(bytes.decode, data.splitlines()), first)


CONTAINER = Container(_recognises, _blocks)
