"""Forum posts, cut down to what is counted, each placed in its thread and passage."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from emojikit.affect.spelling import labels_in
from emojikit.corpus.forum_tables import Passage, own_tags
from emojikit.posts.record import Post, is_set
from emojikit.text.fingerprint import fingerprint
from emojikit.text.patterns import LINK

NOWHERE: Passage = ("", "")
_ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")  # by a spreadsheet, so that many posts share it
_ELEMENTS = {"p": "paragraph", "li": "item", "ul": "list", "ol": "numbered list", "div": "block"}


@dataclass(slots=True)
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
            None if post_id and _ROUNDED.fullmatch(post_id) else post_id,
            post.get("author"),
            post.get("created_at"),
            post.get("document", ""),
            post.get("anchor"),
            post.get("thread"),
            post.get("parent"),
            post.get("role") == "staff",
            is_set(post.get("staff_only")),
            own_tags(post),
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
        return any(mark in LINK.sub("", self.text) for mark in "?？")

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
    return ", ".join(words).capitalize() or "Paragraph " * note.anchor.isdigit() + note.anchor


def place(notes: Sequence[Note]) -> None:
    """Give each reply the thread, document and paragraph that its export left out."""
    parent_of = _parents(notes)
    has_replies = any(note.parent for note in notes)
    for note in notes if has_replies else ():
        chain: dict[int, Note] = {}
        top = note
        while not top.thread and id(top) not in chain:
            chain[id(top)] = top
            top = parent_of(top) or top
        for member in chain.values():
            member.thread = top.thread or top.parent or top.id
    heads: dict[tuple[str, str | None], Note] = {}
    for note in sorted(
        notes, key=lambda note: (not note.anchor, not note.document, bool(note.parent))
    ):
        heads.setdefault((note.document, note.thread), note)
        heads.setdefault(("", note.thread), note)
    for note in notes:
        if note.thread and not note.anchor:
            head = heads[note.document, note.thread]
            note.document, note.anchor = head.document, head.anchor


def answered(notes: Sequence[Note], is_answer: Callable[[Note], bool]) -> set[int]:
    """The `id()` of each note that somebody else has answered.

    A reply answers its parent, and the post that began its thread. Where a thread's posts name
    no parents, each answers all before it.
    """
    parent_of, found = _parents(notes), set()
    threads = defaultdict(list)
    for note in notes:
        if note.thread:
            threads[note.document, note.thread].append(note)

    def answers(reply: Note, question: Note) -> bool:
        is_other = reply.author is None or reply.author != question.author
        return reply is not question and is_other and is_answer(reply)

    for reply in notes:
        if (question := parent_of(reply)) and answers(reply, question):
            found.add(id(question))
    for thread in threads.values():
        thread.sort(key=lambda note: (bool(note.parent), note.created_at or ""))
        # Of any two writers, one is not the asker: so two are all that has to be remembered.
        later: dict[str | None, Note] = {}
        for note in reversed(thread):
            is_head = parent_of(note) is None
            if is_head and any(answers(reply, note) for reply in later.values()):
                found.add(id(note))
            if len(later) < 2 and is_answer(note) and (note.parent is None or not is_head):
                later[note.author] = note
    return found


def _parents(notes: Sequence[Note]) -> Callable[[Note], Note | None]:
    anywhere = {note.id: note for note in notes if note.id}
    in_document = {(note.document, note.id): note for note in notes if note.id}
    return lambda note: (
        in_document.get((note.document, note.parent or "")) or anywhere.get(note.parent or "")
    )
