"""A forum post, cut down to the fields that the dashboard and the alerts use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self

from emojikit.classify.data.label_normalization import labels_in
from emojikit.corpus.forum_tables import Passage, own_tags, passage
from emojikit.posts.record import Post, are_probabilities, is_rounded, is_set
from emojikit.text.fingerprint import fingerprint

# Who says that a post needs help: a person who labelled it, its writer's tag, or a model.
Reason = Literal["label", "tag", "model"]


@dataclass(eq=False)
class ForumPost:
    text: str = ""
    id: str | None = None
    number: int = 0  # its place in the export, from 1
    author: str | None = None
    author_name: str | None = None
    created_at: str | None = None
    course: str = ""
    document: str = ""
    anchor: str | None = None
    thread: str | None = None
    parent: str | None = None
    title: str | None = None
    url: str | None = None
    is_staff: bool = False
    staff_only: bool = False
    resolved: bool = False
    tags: Sequence[str] = ()  # what its writer said
    labels: Sequence[str] = ()  # what whoever coded it said
    guesses: Sequence[str] | None = None  # what a model said, if one saw it
    probabilities: Mapping[str, float] = field(default_factory=dict)
    model: str | None = None
    in_training: bool = False
    verdict: bool | None = None  # whether it needs help, as a person judged
    # Set by `threads.link_replies`.
    replies_to: "ForumPost | None" = None
    first_post: "ForumPost | None" = None  # of its thread, unless it is that post
    is_matched: bool = False  # `passages` found its paragraph by its words
    # Set by `needs.assess`.
    reason: Reason | None = None  # None where it needs no help
    probability: float | None = None  # that it needs help, as a model has it

    @classmethod
    def of(cls, post: Post) -> Self:
        post_id, url = post.get("id"), post.get("url")
        prediction, probabilities = post.get("prediction"), post.get("probabilities")
        return cls(
            text=post["text"],
            id=None if post_id and is_rounded(post_id) else post_id,
            author=post.get("author"),
            author_name=_text(post.get("author_name")),
            created_at=post.get("created_at"),
            course=str(post.get("course", "")),
            document=post.get("document", ""),
            anchor=post.get("anchor"),
            thread=post.get("thread"),
            parent=post.get("parent"),
            title=_text(post.get("title")),
            url=url if isinstance(url, str) and url.startswith(("https://", "http://")) else None,
            is_staff=post.get("role") == "staff",
            staff_only=is_set(post.get("staff_only")),
            resolved=is_set(post.get("resolved")),
            tags=own_tags(post),
            labels=labels_in(post["labels"], separated=False) if "labels" in post else (),
            guesses=None if prediction is None else labels_in(prediction, separated=False),
            probabilities=probabilities
            if probabilities and are_probabilities(probabilities)
            else {},
            model=str(post["model"]) if "model" in post else None,
            in_training=is_set(post.get("in_training")),
        )

    @property
    def passage(self) -> Passage:
        return passage(self.document, self.anchor, self.thread)

    @property
    def is_predicted(self) -> bool:
        return self.guesses is not None or bool(self.probabilities)

    @property
    def head(self) -> "ForumPost":
        """The post that began its thread, which therefore stands for the thread."""
        return self.first_post or self

    @property
    def writer(self) -> "str | ForumPost":
        """For counting students. Each anonymous post counts as one."""
        return self.author or self

    @cached_property
    def digest(self) -> str:
        """Equal for equal texts."""
        return fingerprint(self.text).hex()


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
