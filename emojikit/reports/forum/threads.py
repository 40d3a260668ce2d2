"""Where each reply belongs, and which posts have had an answer."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from emojikit.reports.forum.notes import Note


def fill_in_places(notes: Sequence[Note]) -> None:
    """Give each reply the thread, document and paragraph that its export left out."""
    parent_of = _parents(notes)
    has_replies = any(note.parent for note in notes)
    for note in notes if has_replies else ():
        chain: set[Note] = set()
        top = note
        while not top.thread and top not in chain:
            chain.add(top)
            top = parent_of(top) or top
        for member in chain:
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


def answered(notes: Sequence[Note], is_answer: Callable[[Note], bool]) -> set[Note]:
    """The notes that somebody else has answered.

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
            found.add(question)
    for thread in threads.values():
        thread.sort(key=lambda note: (bool(note.parent), note.created_at or ""))
        # Of any two writers, one is not the asker: so two are all that has to be remembered.
        later: dict[str | None, Note] = {}
        for note in reversed(thread):
            is_head = parent_of(note) is None
            if is_head and any(answers(reply, note) for reply in later.values()):
                found.add(note)
            if len(later) < 2 and is_answer(note) and (note.parent is None or not is_head):
                later[note.author] = note
    return found


def _parents(notes: Sequence[Note]) -> Callable[[Note], Note | None]:
    anywhere = {note.id: note for note in notes if note.id}
    in_document = {(note.document, note.id): note for note in notes if note.id}
    return lambda note: (
        in_document.get((note.document, note.parent or "")) or anywhere.get(note.parent or "")
    )
