"""The posts that need help and have had none."""

from collections.abc import Sequence

from emojikit.forum.answers import answered
from emojikit.forum.posts import ForumPost


def waiting_posts(threads: Sequence[Sequence[ForumPost]], *, knows_staff: bool) -> list[ForumPost]:
    """The likeliest first; and of those about as likely, the one that has waited longest."""
    with_needs = [thread for thread in threads if any(post.reason for post in thread)]
    dealt_with = answered(with_needs, knows_staff=knows_staff)
    waiting = [p for thread in with_needs for p in thread if p.reason and p not in dealt_with]
    return sorted(waiting, key=_urgency)


def _urgency(post: ForumPost) -> tuple[int, str, float]:
    chance = (post.probability or 0) if post.reason == "model" else 1.1  # a person is surer
    return -int(10 * min(chance, 0.99) + (chance > 1)), post.created_at or "9", -chance
