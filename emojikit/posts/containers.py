"""Tell what kind of file an input is, and cut it into blocks."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from emojikit.posts.blocks import Block, JsonLines, Lines, Origin
from emojikit.posts.converting import FieldNames
from emojikit.posts.delimited import delimited_blocks, find_layout
from emojikit.posts.inputs import ENCODING_HINT, as_utf8, whole_lines
from emojikit.posts.json_documents import json_blocks
from emojikit.posts.workbooks import spreadsheet_blocks
from emojikit.runtime.errors import EmojikitError

_SPREADSHEET_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_POSTS = {
    "a web page": rb"\W{0,9}<(?:!doctype html|html[ >])",
    "XML": rb"\W{0,9}<\?xml ",
    "a PDF": rb"%PDF-",
    "a tar archive (unpack it first)": rb".{257}ustar[\0 ]",
}
_JSON_DOCUMENT = re.compile(
    rb"""window\.YTD\. | (?:\[\s*)+(?:[{\]]|$)       # an array of records
       | \{(?:[^\r\n]*[{\[])?[ \t]*[\r\n]+\s*+(?!\{".*\}\s*[\r\n]\{")  # an object that goes on
       | \{[^\r\n]*,[ \t]*[\r\n]+\s*"
    """,
    re.VERBOSE,
)
_JSON_LINE = re.compile(rb'(?:^|[\r\n])[ \t]*\{\s*(?:"[^"\r\n]*"\s*:|\})')


def read_blocks(
    chunks: Iterable[bytes | None],
    origin: Origin,
    suffix: str,
    format: str | None,
    names: FieldNames,
) -> Iterator[Block | None]:
    """None stands for a lull in a pipe."""
    head, chunks = _peek(iter(chunks))
    if format == "xlsx" or (format is None and head.startswith(_SPREADSHEET_MAGIC)):
        yield from spreadsheet_blocks(b"".join(filter(None, chunks)), origin, names)
        return
    for what, signature in _NOT_POSTS.items() if format is None else ():
        if re.match(signature, head, re.DOTALL | re.IGNORECASE):
            raise EmojikitError(f"{origin.label} is {what}, not a file of posts")
    head, chunks = _peek(as_utf8(chunks, origin.encoding, origin.label))
    if head[:200].count(0) > len(head[:200]) // 4 or head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise EmojikitError(f"{origin.label}:1: not {origin.encoding.upper()} text", ENCODING_HINT)
    format = format or _guess_format(head.removeprefix(codecs.BOM_UTF8).lstrip(), suffix, names)
    if format == "json":
        yield from json_blocks(chunks, origin)
    elif format == "table":
        lines = whole_lines(chunks, origin.label)
        yield from delimited_blocks(lines, find_layout(head, names), origin, names)
    else:
        kind = JsonLines if format == "jsonl" else Lines
        yield from (lines and kind(origin, *lines) for lines in whole_lines(chunks, origin.label))


def _peek(chunks: Iterator[bytes | None]) -> tuple[bytes, Iterator[bytes | None]]:
    head = b""
    for chunk in chunks:
        head += chunk or b""
        if len(head) > 4096 or re.search(rb"\S.*[\r\n]", head):
            break
    return head, chain([head], chunks)


def _guess_format(head: bytes, suffix: str, names: FieldNames) -> str:
    if _JSON_DOCUMENT.match(head):
        return "json"
    if _JSON_LINE.match(head) or suffix in (".jsonl", ".ndjson", ".json", ".js"):
        return "jsonl"
    if suffix in (".csv", ".tsv") or names.text:
        return "table"
    if _JSON_LINE.search(head, 0, 4096) or (head.startswith(b"{") and suffix != ".txt"):
        return "jsonl"
    layout = find_layout(head, names)
    lines = [line for line in head[: 1 << 16].splitlines()[:30] if line.strip()]
    if layout.names_text and layout.width > 1:
        # Not "Great post, thanks" or "message, me": a header has a name in every cell, and no more.
        header = head.splitlines()[layout.header_row]
        return "table" if layout.delimiter == "\t" or b", " not in header else "text"
    is_tabbed = len(lines) > 1 and len({line.count(b"\t") for line in lines[:-1]}) == 1
    return "table" if is_tabbed and b"\t" in lines[0].strip() else "text"
