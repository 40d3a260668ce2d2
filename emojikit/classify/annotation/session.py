"""A sitting of labelling: which post to ask about next, and the answers so far."""

import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from emojikit.classify.annotation.label_file import Answers, labelled, wording
from emojikit.classify.annotation.learning_curve import Labelled
from emojikit.classify.needs_help.adaptation import DesignMatrix
from emojikit.posts.record import Post

_MOST_CANDIDATES = 10_000  # a random sample of a larger forum, so that a key is answered at once


class Pick(NamedTuple):
    row: int
    post: Post
    picked: Literal["random", "model"]


class Session:
    """Half of the picks are the posts that the model is least sure of (uncertainty sampling).

    The others follow one shuffled order. When that order reaches a post that the model has picked
    already, the post joins the random sample, which would otherwise lack the hard cases.
    """

    def __init__(self, posts: Sequence[Post], earlier: Sequence[Post], seed: int) -> None:
        self.labels = list(earlier)
        self._seed = seed
        students = (post for post in posts if post.get("role") != "staff" and wording(post))
        distinct = {self._shuffled(wording(post), post.get("thread")): post for post in students}
        order = sorted(distinct)[: _MOST_CANDIDATES + len(earlier)]
        self._posts = [distinct[place] for place in order]
        self._design = DesignMatrix.of([post["text"] for post in (*self._posts, *earlier)])
        # For each label, its row of the design: a candidate's, where it is about one.
        rows = {place: row for row, place in enumerate(order)}
        self._rows = [
            rows.get(self._shuffled(wording(post), post.get("thread")), len(order) + number)
            for number, post in enumerate(earlier)
        ]
        answers = Answers(earlier)
        self._open = np.array([answers.of(post) is None for post in self._posts], bool)
        self._open[[row for row in self._rows if row < len(order)]] = False
        self._asked: list[Pick] = []
        self._again: list[Pick] = []

    @property
    def remaining(self) -> int:
        return int(self._open.sum())

    def labelled(self) -> Labelled:
        return Labelled.of(self.labels, self._design.rows(np.array(self._rows, int)))

    def pick(self) -> Pick | None:
        if self._again:
            return self._again[-1]
        if not self._open.any():
            return None
        # By a coin, since taking turns would tell the person which posts the model doubts.
        if self._shuffled(len(self.labels), self.remaining)[0] % 2:
            log_odds = self.labelled().fit().design_log_odds(self._design)[: len(self._posts)]
            row = int(np.where(self._open, np.abs(log_odds), np.inf).argmin())
            return Pick(row, self._posts[row], "model")
        row = self._next_in_order()
        return Pick(row, self._posts[row], "random")

    def answer(self, pick: Pick, needs_help: bool | None) -> None:
        """None skips the post."""
        self._again = self._again[:-1]
        self._open[pick.row] = False
        self._asked.append(pick)
        if needs_help is not None:
            self.labels.append(labelled(pick.post, needs_help, pick.picked))
            self._rows.append(pick.row)
        if pick.picked == "random":
            for number, row in enumerate(self._rows):
                if row < pick.row and self.labels[number].get("picked") == "model":
                    self.labels[number] = {**self.labels[number], "picked": "random"}

    def undo(self) -> None:
        """Take back the last answer or skip, and ask again. It reaches into earlier sittings."""
        if self._asked:
            pick = self._asked.pop()
        elif self._rows and (row := self._rows[-1]) < len(self._posts):
            at_random = self.labels[-1].get("picked") == "random"
            pick = Pick(row, self._posts[row], "random" if at_random else "model")
        else:
            return
        if self._rows[-1:] == [pick.row]:
            del self.labels[-1], self._rows[-1]
        self._open[pick.row] = True
        self._again.append(pick)

    def _next_in_order(self) -> int:
        """Posts that were skipped in an earlier sitting come last."""
        sampled = [
            row
            for row, post in zip(self._rows, self.labels, strict=True)
            if row < len(self._posts) and post.get("picked") == "random"
        ]
        rows = np.flatnonzero(self._open)
        return int(rows[np.searchsorted(rows, max(sampled, default=-1)) % len(rows)])

    def _shuffled(self, *key: object) -> bytes:
        """A place in the order, which a post keeps when the next export has more posts."""
        return hashlib.blake2b(ascii((self._seed, key)).encode(), digest_size=8).digest()
