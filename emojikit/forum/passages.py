"""The passages of a forum: its readings' paragraphs, then other anchors, then threads."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from emojikit.corpus.forum_tables import NOWHERE, Passage, reading_order
from emojikit.forum.posts import ForumPost

_ELEMENTS = {"p": "paragraph", "li": "item", "ul": "list", "ol": "numbered list", "div": "block"}


@dataclass(frozen=True)
class Place:
    """A passage as the dashboard lists it. A paragraph is listed even if no post is about it."""

    passage: Passage
    name: str
    kind: Literal["paragraph", "heading", "thread"] = "paragraph"
    text: str = ""  # from the reading


def passage_name(post: ForumPost) -> str:
    """What to call its passage, where no reading says: "Section 2, paragraph 5"."""
    if not post.anchor:
        return f"Thread {post.thread}" if post.thread else "Posts without a passage"
    steps = re.findall(r"/(\w+)\[(\d+)\]", post.anchor.lower())
    # The first of the wrappers around everything tells nothing.
    words = [
        f"{_ELEMENTS.get(tag, tag)} {number}"
        for tag, number in steps
        if number != "1" or tag not in ("html", "body", "div", "main", "article")
    ]
    if words:
        return ", ".join(words).capitalize()
    numbered = re.fullmatch(r"p?(\d+)", post.anchor)
    return f"Paragraph {numbered[1]}" if numbered else post.anchor


def lay_out(posts: Iterable[ForumPost], paragraphs: Sequence[Place]) -> list[Place]:
    """All passages in reading order, with the posts that name no document last."""
    laid_out = {place.passage for place in paragraphs}
    others = {post.passage: post for post in posts if post.passage not in laid_out}
    places = list(paragraphs)
    for passage in sorted(others, key=lambda passage: (passage == NOWHERE, reading_order(passage))):
        post = others[passage]
        is_thread = post.thread and not post.anchor
        places.append(Place(passage, passage_name(post), "thread" if is_thread else "paragraph"))
    read, documents = {name for name, _ in laid_out}, {place.passage[0] for place in places}
    rank = {name: (name not in read, not name, reading_order((name, ""))) for name in documents}
    return sorted(places, key=lambda place: rank[place.passage[0]])
