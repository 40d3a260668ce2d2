"""The posts that need help, or may, and have had none."""

from collections.abc import Sequence

from emojikit.forum.answers import answered
from emojikit.forum.needs import POSSIBLE, chance_of_need
from emojikit.forum.posts import ForumPost


def waiting_posts(threads: Sequence[Sequence[ForumPost]], *, knows_staff: bool) -> list[ForumPost]:
    """The likeliest first; and of those about as likely, the one that has waited longest."""
    needy = [post for thread in threads for post in thread if chance_of_need(post) >= POSSIBLE]
    heads = {post.head for post in needy}
    dealt_with = answered((own for own in threads if own[0] in heads), knows_staff=knows_staff)
    return sorted((post for post in needy if post not in dealt_with), key=_urgency)


def _urgency(post: ForumPost) -> tuple[int, str, float]:
    chance = chance_of_need(post)
    tenths = 10 if post.reason in ("label", "tag") else min(9, int(10 * chance))
    return -tenths, post.created_at or "9", -chance
