"""What a person is shown for one post, and what they may answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from emojikit.posts.record import Post

PROMPT = "Is the writer confused, blocked or asking for an answer?"

Reply = Literal["yes", "no", "skip", "undo", "quit"]
KEYS: dict[str, Reply] = {"y": "yes", "n": "no", "s": "skip", "u": "undo", "q": "quit"}


@dataclass(frozen=True)
class Question:
    """It holds no guess of the model's, which would sway the answer."""

    post: Post
    thread: Sequence[Post]  # the thread's first post and the one that `post` follows, if any
    progress: str  # how many posts are labelled, and whether more labels still help

    def introduced_thread(self) -> list[tuple[str, str]]:
        """For each earlier post, who wrote it, without a name, and its text."""
        return [(self._writer(earlier), earlier["text"]) for earlier in self.thread]

    def _writer(self, earlier: Post) -> str:
        if earlier.get("role") == "staff":
            return "Earlier, from the staff"
        if "author" in earlier and earlier["author"] == self.post.get("author"):
            return "Earlier, from the same writer"
        return "Earlier in the thread"


# True means "yes", False "no" and None "skip".
Ask = Callable[[Question], Reply | bool | None]
