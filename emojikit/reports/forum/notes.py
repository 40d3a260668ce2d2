"""A forum post, cut down to what is counted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from emojikit.classify.spelling import labels_in
from emojikit.corpus.forum_tables import Passage, own_tags
from emojikit.forum.quoting.spaced import Writing
from emojikit.posts.record import Post, is_rounded, is_set
from emojikit.text.fingerprint import fingerprint
from emojikit.text.patterns import LINK

NOWHERE: Passage = ("", "")
_STUDIED_CHARACTERS = 2_000_000  # of the posts, to learn the forum's own terms
_ELEMENTS = {"p": "paragraph", "li": "item", "ul": "list", "ol": "numbered list", "div": "block"}


@dataclass(slots=True, eq=False)
class Note:
    id: str | None
    author: str | None
    created_at: str | None
    document: str
    anchor: str | None
    thread: str | None
    parent: str | None
    is_staff: bool
    staff_only: bool
    tags: Sequence[str]  # what the writer said
    guesses: Sequence[str] | None  # what a model said, if one saw the post
    text: str = ""
    url: str | None = None

    @classmethod
    def of(cls, post: Post) -> Self:
        prediction, url, post_id = post.get("prediction"), post.get("url"), post.get("id")
        return cls(
            None if post_id and is_rounded(post_id) else post_id,
            post.get("author"),
            post.get("created_at"),
            post.get("document", ""),
            post.get("anchor"),
            post.get("thread"),
            post.get("parent"),
            post.get("role") == "staff",
            is_set(post.get("staff_only")),
            [*own_tags(post), *labels_in(post.get("labels"), separated=False)],
            None if prediction is None else labels_in(prediction, separated=False),
            post["text"],
            url if isinstance(url, str) and url.startswith(("https://", "http://")) else None,
        )

    @property
    def identity(self) -> str:
        """Equal for a post that two exports both hold. Ids may start again in each export."""
        what = self.id or f"{fingerprint(self.text).hex()} {self.created_at} {self.passage}"
        return f"{what} {self.author}"

    @property
    def has_question_mark(self) -> bool:
        return not {"?", "？"}.isdisjoint(LINK.sub("", self.text))

    @property
    def passage(self) -> Passage:
        """A paragraph; else a thread; else the document as a whole, if there is one."""
        return self.document, self.anchor or self.thread or ""


def passage_name(note: Note) -> str:
    """What to call its passage, where no reading says: "Section 2, paragraph 5"."""
    if not note.anchor:
        return f"Thread {note.thread}" if note.thread else "Posts without a passage"
    steps = re.findall(r"/(\w+)\[(\d+)\]", note.anchor.lower())
    # The first of the wrappers around everything tells nothing.
    words = [
        f"{_ELEMENTS.get(tag, tag)} {number}"
        for tag, number in steps
        if number != "1" or tag not in ("html", "body", "div", "main", "article")
    ]
    if words:
        return ", ".join(words).capitalize()
    numbered = re.fullmatch(r"p?(\d+)", note.anchor)
    return f"Paragraph {numbered[1]}" if numbered else note.anchor


def writings_of(notes: Sequence[Note]) -> Iterator[Writing]:
    """Only signed posts, since all the anonymous ones may be by one writer."""
    stride = 1 + sum(len(note.text) for note in notes) // _STUDIED_CHARACTERS
    for note in notes[::stride]:
        if note.author:
            yield Writing(note.text, note.author, note.thread or note.id or note.text, note.url)
