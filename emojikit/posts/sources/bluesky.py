"""Bluesky's post views, alone or in a feed, from the API or its Python SDK; and Jetstream."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, RawPost, SourceReader
from emojikit.posts.sources.drafting import pick
from emojikit.text.markup import MENTION

_POST = "app.bsky.feed.post"
_SHAPES = (
    {"uri", "record", "author"},
    {"post", "reason"},
    {"did", "time_us", "kind"},
    {"$type", "payload"},
)


def recognises(fields: Set[str]) -> bool:
    return any(shape <= fields for shape in _SHAPES)


def read(item: Record, origin: Origin) -> Iterator[Found]:
    if "time_us" in item or "payload" in item:
        event = item.get("payload", item)
        commit = event.get("commit") or event
        if commit.get("collection") == _POST and commit["operation"] == "create":
            yield _post(f"at://{event['did']}/{_POST}/{commit['rkey']}", commit["record"])
        else:
            yield Dropped("notice")
        return
    view = item.get("post", item)
    reason = pick(item, "reason.$type reason.py_type") or ""
    yield _post(view["uri"], view["record"]) | {"repost": reason.endswith("reasonRepost")}


def _post(uri: str, record: Record) -> RawPost:
    author, _, key = uri.removeprefix("at://").split("/")
    return {
        "id": uri,
        "text": _with_facets(record["text"], record.get("facets") or []),
        "author": author,
        "created_at": pick(record, "createdAt created_at"),
        "lang": next(iter(record.get("langs") or ()), None),
        "url": f"https://bsky.app/profile/{author}/post/{key}",
        "thread": pick(record, "reply.root.uri"),
        "parent": pick(record, "reply.parent.uri"),
    }


def _with_facets(text: str, facets: list[Record]) -> str:
    """A handle or a shortened link reads like words. Facets say at which bytes they are."""
    spans = sorted(
        (
            pick(facet, "index.byteStart index.byte_start") or 0,
            pick(facet, "index.byteEnd index.byte_end"),
            whole,
        )
        for facet in facets
        for feature in facet["features"]
        if (whole := MENTION if feature.get("did") else feature.get("uri"))
    )
    written, pieces, done = text.encode(), [], 0
    for start, end, whole in spans:
        shown = written[start:end]
        # A link may also lie behind words of the writer's own, which stay.
        if start >= done and (whole == MENTION or (b"." in shown and b" " not in shown)):
            pieces += [written[done:start], whole.encode()]
            done = end
    return b"".join([*pieces, written[done:]]).decode(errors="ignore")


SOURCE = SourceReader("Bluesky", recognises, read)
