"""The earlier posts that a reader needs in order to judge a reply."""

from collections import defaultdict
from collections.abc import Sequence

from emojikit.posts.record import Post


class ThreadContext:
    def __init__(self, posts: Sequence[Post]) -> None:
        self._by_id = {(post.get("course"), post["id"]): post for post in posts if "id" in post}
        self._threads: dict[tuple[str | None, str], list[Post]] = defaultdict(list)
        for post in posts:
            if "thread" in post:
                self._threads[post.get("course"), post["thread"]].append(post)

    def above(self, post: Post) -> list[Post]:
        """The thread's first post, and the one that this post answers or else follows."""
        thread = self._threads.get((post.get("course"), post.get("thread", "")), [post])
        if all("created_at" in one for one in thread):
            thread = sorted(thread, key=lambda one: one["created_at"])
        earlier = thread[: thread.index(post)]
        parent = self._by_id.get((post.get("course"), post.get("parent", "")))
        nearest = [parent] if parent and parent != post else earlier[-1:]
        return nearest if earlier[:1] == nearest else earlier[:1] + nearest
