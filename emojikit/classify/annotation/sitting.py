"""Ask about one post after another, and save every answer."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from emojikit.classify.annotation.label_file import answer_in, write_labels
from emojikit.classify.annotation.learning_curve import advice, learning_curve
from emojikit.classify.annotation.questions import KEYS, Ask, Question, Reply
from emojikit.classify.annotation.session import Session
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.files import beside, sole_writer

_LABELS_BETWEEN_CURVES = 25


@contextmanager
def sole_labeller(path: Path) -> Iterator[None]:
    """Two sittings on one file would each write over the other's answers."""
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_writer(beside(path.resolve(), "labelling")))
        except EmojikitError as error:
            hint = "Quit there first, or give -o another name."
            raise EmojikitError(f"{path} is being labelled in another window", hint) from error
        yield


def label_posts(
    session: Session, above: Callable[[Post], list[Post]], ask: Ask, path: Path, count: int | None
) -> None:
    """Until the person quits, no post is left, or `count` labels have been added."""
    goal = None if count is None else len(session.labels) + count
    advised_at, latest_advice = None, ""
    while len(session.labels) != goal and (pick := session.pick()):
        if advised_at != (stage := len(session.labels) // _LABELS_BETWEEN_CURVES):
            advised_at, latest_advice = stage, advice(learning_curve(session.labelled()))
        needing = sum(answer_in(post) is True for post in session.labels)
        progress = f"{len(session.labels):,} labelled, {needing:,} as needing help. {latest_advice}"
        reply = _as_reply(ask(Question(pick.post, above(pick.post), progress)))
        if reply == "quit":
            return
        if reply == "undo":
            session.undo()
        else:
            session.answer(pick, None if reply == "skip" else reply == "yes")
        write_labels(path, session.labels)


def _as_reply(given: object) -> Reply:
    if given is None:
        return "skip"
    if isinstance(given, bool | np.bool_):
        return "yes" if given else "no"
    for key, reply in KEYS.items():
        if isinstance(given, str) and given.strip().lower() in (key, reply):
            return reply
    raise UsageError(
        f"`ask` returned {given!r}",
        hint='It may return True, False, None to skip the post, "undo" or "quit".',
    )
