"""Where each reply belongs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from emojikit.forum.posts import ForumPost
from emojikit.posts.record import Post


def link_replies(posts: Sequence[ForumPost]) -> list[list[ForumPost]]:
    """The threads, each in the order of posting. Replies get what their export left out."""
    _find_parents(posts)
    if any(post.parent for post in posts):
        _name_threads(posts)
    _inherit_places(posts)
    threads = defaultdict(list)
    for post in posts:
        threads[(post.course, post.document, post.thread) if post.thread else post].append(post)
    for thread in threads.values():
        if all(post.created_at for post in thread):
            thread.sort(key=lambda post: (bool(post.parent), post.created_at))
        else:  # an export's order is the best guess
            thread.sort(key=lambda post: bool(post.parent))
        title = next((post.title for post in thread if post.title), None)
        for post in thread:
            post.first_post, post.title = None if post is thread[0] else thread[0], title
    return list(threads.values())


def posts_above(records: Sequence[Post]) -> Callable[[Post], list[Post]]:
    """For each of these, its thread's first post, and the one that it answers or else follows."""
    record_of = {ForumPost.of(record): record for record in records}
    above = {
        id(record_of[post]): dict.fromkeys([post.head, post.replies_to or previous])
        for head, *replies in link_replies([*record_of])
        for previous, post in pairwise([head, *sorted(replies, key=lambda p: p.created_at or "")])
    }
    return lambda record: [record_of[post] for post in above.get(id(record), ())]


def _find_parents(posts: Sequence[ForumPost]) -> None:
    by_id = defaultdict(list)
    for post in posts:
        by_id[post.id].append(post)
    for post in posts:
        if post.parent and (found := by_id.get(post.parent)):
            post.replies_to = _closest(post, found)
        if post.replies_to and not post.course:
            post.course = post.replies_to.course


def _closest(reply: ForumPost, candidates: Sequence[ForumPost]) -> ForumPost | None:
    """Several exports may each have a post with the id of the reply's parent."""
    fallback = None
    for post in candidates:
        if post.course == reply.course or not (post.course and reply.course):
            if post.document == reply.document and reply.thread in (None, post.thread, post.id):
                return post
            if not (post.document and reply.document) or post.document == reply.document:
                fallback = post
    return fallback


def _name_threads(posts: Sequence[ForumPost]) -> None:
    """A thread without a name takes the id of its first post."""
    for post in posts:
        chain: set[ForumPost] = set()
        top = post
        while not top.thread and top not in chain:
            chain.add(top)
            top = top.replies_to or top
        for member in chain:
            member.thread = top.thread or top.parent or top.id


def _inherit_places(posts: Sequence[ForumPost]) -> None:
    """A reply counts in the document and at the paragraph where its thread began."""
    heads: dict[tuple[str, str, str | None], ForumPost] = {}
    for post in sorted(posts, key=lambda p: (not p.anchor, not p.document, bool(p.parent))):
        heads.setdefault((post.course, post.document, post.thread), post)
        heads.setdefault((post.course, "", post.thread), post)
    for post in posts:
        if post.thread and not post.anchor:
            head = heads[post.course, post.document, post.thread]
            post.document, post.anchor = head.document, head.anchor
