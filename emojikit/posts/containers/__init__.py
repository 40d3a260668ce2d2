"""The kinds of file that records come in, and how an input's kind is told."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from emojikit.posts.blocks import ENCODING_HINT, Block, Origin
from emojikit.posts.chunks import Input, as_utf8
from emojikit.posts.columns import FieldNames
from emojikit.posts.containers import (
    chat_logs,
    delimited,
    json_documents,
    json_lines,
    parquet,
    plain_text,
    workbooks,
)
from emojikit.posts.containers.container import Container, Opened
from emojikit.posts.settings import ReadSettings
from emojikit.runtime.errors import EmojikitError, UsageError

# In the order in which they are asked.
CONTAINERS: tuple[Container, ...] = (
    workbooks.CONTAINER,
    parquet.CONTAINER,
    json_documents.CONTAINER,
    json_lines.CONTAINER,
    chat_logs.CONTAINER,
    delimited.CONTAINER,
    plain_text.CONTAINER,
)
SUFFIXES = tuple(suffix for container in CONTAINERS for suffix in container.suffixes)

_NOT_POSTS = {
    "a web page": rb"\W{0,9}<(?:!doctype html|html[ >])",
    "XML": rb"\W{0,9}<\?xml ",
    "a PDF": rb"%PDF-",
    "a tar archive (unpack it first)": rb".{257}ustar[\0 ]",
    "a database (export a table as CSV)": rb"SQLite format 3\0",
    "one of R's own files (save it with write.csv)": rb"(?:RD[AX]\d\n)?X\n\0\0\0",
    "a pickle (save it with to_csv or to_parquet)": rb"\x80[\x02-\x05]",
    "an Arrow file (save it as Parquet)": rb"ARROW1\0",
}


def read_blocks(
    source: Input, origin: Origin, suffix: str, settings: ReadSettings, names: FieldNames
) -> Iterator[Block | None]:
    """None stands for a lull in a pipe."""
    opened = Opened(source, *_peek(source.chunks()), origin, suffix, names, settings.header)
    container = _container(opened, settings, is_binary=True)
    if container is None:
        for what, signature in _NOT_POSTS.items() if settings.format is None else ():
            if re.match(signature, opened.head, re.DOTALL | re.IGNORECASE):
                raise EmojikitError(f"{origin.label} is {what}, not a file of posts")
        opened = _as_text(opened)
        container = _container(opened, settings, is_binary=False) or plain_text.CONTAINER
    if settings.header and container.format not in ("table", "xlsx"):
        raise UsageError(f"--header is for a table, and {origin.label} is not one")
    return container.blocks(opened)


def _container(opened: Opened, settings: ReadSettings, is_binary: bool) -> Container | None:
    asked = (one for one in CONTAINERS if one.is_binary == is_binary)
    if settings.format:
        return next((one for one in asked if one.format == settings.format), None)
    return next((one for one in asked if one.recognises(opened)), None)


def _as_text(opened: Opened) -> Opened:
    label, encoding = opened.origin.label, opened.origin.encoding
    head, chunks = _peek(as_utf8(opened.chunks, encoding, label))
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        hint = "Its first bytes say that it is UTF-16: add --encoding utf-16."
        raise EmojikitError(f"{label}:1: not {encoding.upper()} text", hint)
    if head[:200].count(0) > len(head[:200]) // 4:
        raise EmojikitError(f"{label}:1: not {encoding.upper()} text", ENCODING_HINT)
    return replace(opened, head=head, chunks=chunks)


def _peek(chunks: Iterator[bytes | None]) -> tuple[bytes, Iterator[bytes | None]]:
    head = b""
    for chunk in chunks:
        head += chunk or b""
        start = head.lstrip()
        if b"\n" in start or b"\r" in start or len(head) > json_documents.LARGE:
            break
    return head, chain([head], chunks)
