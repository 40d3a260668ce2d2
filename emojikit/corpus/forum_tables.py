"""The forum study's descriptive tables: which tags go together, in posts and in paragraphs."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import Any, TypedDict

import numpy as np

from emojikit.posts.record import Post
from emojikit.text.hashtags import find_hashtags

Passage = tuple[str, str]  # a document, and a place in it
NOWHERE: Passage = ("", "")

FEWEST_POSTS = 5  # tagged ones, for a passage to count in correlations
_MOST_CORRELATED = 100  # tags; a course has a dozen, but a reply thread on Twitter may have any


class TagPair(TypedDict):
    tag_a: str
    tag_b: str
    n_both: int
    lift: float


class TagCorrelation(TypedDict):
    tag_a: str
    tag_b: str
    r: float | None
    n_paragraphs: int


def all_tags(post: Post) -> list[str]:
    """What the writer tagged the post with: Nota Bene's spans, then typed hashtags."""
    typed, spans = find_hashtags(post["text"]), post.get("tags")
    if not isinstance(spans, list):
        return typed
    return [tag for tag in spans if str(tag).startswith("#")] + typed


def own_tags(post: Post, tags: Collection[str] | None = None) -> list[str]:
    """Those of a post's tags that are among `tags`, once each."""
    return [tag for tag in dict.fromkeys(all_tags(post)) if tags is None or tag in tags]


def passage(document: str | None, anchor: str | None, thread: str | None) -> Passage:
    """A paragraph; else a thread; else the document as a whole."""
    return document or "", anchor or thread or ""


def passage_of(post: Post) -> Passage:
    return passage(post.get("document"), post.get("anchor"), post.get("thread"))


def reading_order(passage: Passage) -> list[Any]:
    """A sort key by which p[2] comes before p[10]."""
    pieces = re.split(r"(\d{1,18})", "\0".join(passage))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def tag_pairs(tag_sets: Iterable[Collection[str]]) -> list[TagPair]:
    """Lift is how many times more often two tags share a post than if they were independent."""
    posts, both, total = Counter[str](), Counter[tuple[str, str]](), 0
    for tags in filter(None, tag_sets):
        total += 1
        posts.update(set(tags))
        both.update(combinations(sorted(set(tags)), 2))
    rows = pairs_with_lift(both, posts, total)
    return [{"tag_a": a, "tag_b": b, "n_both": n, "lift": lift} for a, b, n, lift in rows]


def pairs_with_lift(
    both: Mapping[tuple[str, str], int], posts: Mapping[str, int], total: int
) -> list[tuple[str, str, int, float]]:
    ranked = sorted(both.items(), key=lambda item: (-item[1], item[0]))
    return [(a, b, n, total * n / (posts[a] * posts[b])) for (a, b), n in ranked]


def paragraph_correlations(
    counts: Mapping[Any, Counter[str]],
    tagged_posts: Mapping[Any, int] | None = None,
    *,
    fewest_posts: int = FEWEST_POSTS,
    raw: bool = False,
) -> list[TagCorrelation]:
    """Pearson's r between tags, across paragraphs.

    A busy paragraph has more of every tag, so unless `raw`, each count is first set against what
    the paragraph's total leads one to expect.
    """
    sizes = tagged_posts or {passage: tags.total() for passage, tags in counts.items()}
    busy = [tags for passage, tags in counts.items() if sizes[passage] >= fewest_posts]
    totals = Counter[str]()
    for tags in busy:
        totals.update(tags)
    names = sorted(sorted(+totals, key=lambda tag: (-totals[tag], tag))[:_MOST_CORRELATED])
    if len(busy) < 3 or len(names) < 2:
        return []
    table = np.array([[tags[name] for name in names] for tags in busy], float)
    table = table[table.any(axis=1)]
    if not raw:
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        table = ((table - expected) / np.sqrt(expected)).round(12)
    with np.errstate(invalid="ignore", divide="ignore"):
        r = np.corrcoef(table, rowvar=False)
    rows: list[TagCorrelation] = [
        {
            "tag_a": a,
            "tag_b": b,
            "r": None if np.isnan(r[i, j]) else float(r[i, j]),
            "n_paragraphs": len(table),
        }
        for (i, a), (j, b) in combinations(enumerate(names), 2)
    ]
    return sorted(rows, key=lambda row: -(row["r"] if row["r"] is not None else -2))
