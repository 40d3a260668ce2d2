"""Blocks of tokenised posts as arrays: the part of encoding that runs on workers."""

import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.id_streams import AUTHORS
from emojikit.posts.facets import facet
from emojikit.posts.record import BadPost, Post
from emojikit.text.contacts import mask_contact_details
from emojikit.text.emoji import canonical, find_emoji

ANYONE = -1
# Without authors, equal posts of this many tokens are taken for copies, and so for one author's.
_TOKENS_OF_A_COPY = 8


@dataclass(frozen=True)
class EncodedBlock:
    tokens: list[str]  # the block's own vocabulary
    ids: NDArray[np.int32]  # places in `tokens`, post after post
    lengths: NDArray[np.int32]
    authors: NDArray[np.int32]
    known_authors: NDArray[np.int32]  # of the posts that name one
    days: set[str]
    languages: Counter[str]
    tokenizers: set[str | None]
    fields: list[str]  # of its first post


def encode_block(by: str | None, posts: list[Post]) -> dict[str | None, EncodedBlock]:
    """A block for each value of the field `by`. Posts that have none are under None."""
    parts: defaultdict[str | None, list[Post]] = defaultdict(list)
    for post in posts:
        parts[facet(post, by) if by else ""].append(post)
    return {value: _encode(part) for value, part in parts.items()}


def qualified(token: str) -> str:
    """Other tools' tokens may spell an emoji without its variation selector."""
    return (canonical(token) or token) if find_emoji(token) else token


def _tokens_of(post: Post) -> list[str]:
    tokens = post.get("tokens")
    if not isinstance(tokens, list):
        problem = "this post has no `tokens`" if tokens is None else "`tokens` is not a list"
        raise BadPost(post, problem, "Pass the posts through `emojikit tokenize` first.")
    return tokens


def _encode(posts: list[Post]) -> EncodedBlock:
    index: defaultdict[str, int] = defaultdict(count().__next__)
    try:
        rows = [mask_contact_details(_tokens_of(post)) for post in posts]
        ids = np.fromiter(map(index.__getitem__, chain.from_iterable(rows)), np.int32)
        well_formed = all(map(_is_token, index))
    except TypeError:
        well_formed = False
    if not well_formed:
        bad = next(post for post in posts if not all(map(_is_token, post["tokens"])))
        raise BadPost(bad, "`tokens` must hold only strings, and no empty one", None)
    tokenizers = {str(post["tokenizer"]) if post.get("tokenizer") else None for post in posts}
    authors = np.fromiter(map(_author, posts), np.int32)
    return EncodedBlock(
        tokens=list(map(qualified, index) if None in tokenizers else index),
        ids=ids,
        lengths=np.fromiter(map(len, rows), np.int32),
        authors=authors,
        known_authors=authors[[bool(post.get("author")) for post in posts]],
        days={post["created_at"][:10] for post in posts if post.get("created_at")},
        languages=Counter(str(post.get("lang") or "und") for post in posts),
        tokenizers=tokenizers,
        fields=list(posts[0]),
    )


def _is_token(value: object) -> bool:
    return isinstance(value, str) and value != ""


def _author(post: Post) -> int:
    """Whose post it is, as far as that can be told. One author's posts are never split up."""
    key = post.get("author")
    if not key and len(post["tokens"]) >= _TOKENS_OF_A_COPY:
        key = " ".join(post["tokens"])
    return zlib.crc32(key.encode()) % AUTHORS if key else ANYONE
