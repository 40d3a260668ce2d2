"""The file that `emojikit label` writes: posts, each with a person's answer in `labels`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, cast

from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post, as_record
from emojikit.posts.settings import ReadSettings
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines, open_output
from emojikit.runtime.paths import StrPath
from emojikit.text.scripts import fold_forms

# What finds a post again and trains a model. Names and earlier predictions stay behind.
_KEPT = """
    id text verbatim author role staff_only created_at lang url course document thread parent
""".split()


def labelled(post: Post, needs_help: bool, picked: Literal["random", "model"]) -> Post:
    kept = {field: value for field, value in as_record(post).items() if field in _KEPT}
    return cast(Post, {**kept, "labels": [LABEL if needs_help else OTHER_LABEL], "picked": picked})


def answer_in(post: Post) -> bool | None:
    """Whether the post is labelled as needing help, or None if it has neither label."""
    labels = post.get("labels")
    names = labels if isinstance(labels, list) else [labels]  # a spreadsheet's cell holds one
    found = {str(name).strip().lower() for name in names}
    return True if LABEL in found else False if OTHER_LABEL in found else None


def wording(post: Post) -> str:
    return " ".join(fold_forms(post["text"]).split())


class Answers:
    """A label belongs to the words that were read. An edited post must be judged again, and an
    id that another course also uses brings no label with it."""

    def __init__(self, posts: Iterable[Post]) -> None:
        self._by_wording: dict[str, dict[str | None, bool]] = {}
        for post in posts:
            if (answer := answer_in(post)) is not None:
                self._by_wording.setdefault(wording(post), {})[post.get("id")] = answer

    def of(self, post: Post) -> bool | None:
        """Two posts that both say "Me too" are told apart by their ids, where both have one."""
        if (answers := self._by_wording.get(wording(post))) is None:
            return None
        if "id" not in post:
            return [*answers.values()][-1]
        return answers.get(post["id"], answers.get(None))


def read_labels(path: StrPath) -> Answers:
    posts = list(PostReader(path, ReadSettings()))
    if posts and all(answer_in(post) is None for post in posts):
        raise EmojikitError(
            f"no post in {path} has {LABEL} or {OTHER_LABEL} in `labels`",
            hint="Name the file that `emojikit label` wrote.",
        )
    return Answers(posts)


def labels_to_resume(path: Path) -> list[Post]:
    """The file is written afresh at every answer, so it may hold nothing that would be lost."""
    if not path.is_file() or not path.stat().st_size:
        return []
    reader = PostReader(path, ReadSettings())
    posts = list(reader)
    if reader.counts.dropped or any(answer_in(post) is None for post in posts):
        raise EmojikitError(
            f"{path} holds something other than posts labelled {LABEL} or {OTHER_LABEL}",
            hint="It was left as it is. Give -o another name.",
        )
    return posts


def write_labels(path: StrPath, posts: Iterable[Post]) -> None:
    with open_output(path, private=True) as file:
        file.write(json_lines(posts))
