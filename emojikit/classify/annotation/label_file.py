"""The file that `emojikit label` writes: posts, each with a person's answer in `labels`."""

from collections.abc import Iterable

from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.posts.settings import ReadSettings
from emojikit.runtime.paths import StrPath


def answer_in(post: Post) -> bool | None:
    """Whether the post is labelled as needing help, or None if it has neither label."""
    labels = post.get("labels", ())
    return True if LABEL in labels else False if OTHER_LABEL in labels else None


def wording(post: Post) -> str:
    return " ".join(post["text"].split())


class Answers:
    """A label belongs to the words that were read. An edited post must be judged again, and an
    id that another course also uses brings no label with it."""

    def __init__(self, posts: Iterable[Post]) -> None:
        self._by_wording: dict[str, dict[str | None, bool]] = {}
        for post in posts:
            if (answer := answer_in(post)) is not None:
                self._by_wording.setdefault(wording(post), {})[post.get("id")] = answer

    def __len__(self) -> int:
        return sum(map(len, self._by_wording.values()))

    def of(self, post: Post) -> bool | None:
        """Two posts that both say "Me too" are told apart by their ids, where both have one."""
        if (answers := self._by_wording.get(wording(post))) is None:
            return None
        if "id" not in post:
            return [*answers.values()][-1]
        return answers.get(post["id"], answers.get(None))


def read_labels(path: StrPath) -> Answers:
    return Answers(PostReader(path, ReadSettings()))
