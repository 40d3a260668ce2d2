"""Notice an export that has changed, which would otherwise pass for a quiet night."""

from collections import Counter
from collections.abc import Sequence

from emojikit.posts.parsing import ReadCounts
from emojikit.posts.record import Post
from emojikit.reports.alerts.state import State
from emojikit.runtime.errors import EmojikitError

_WATCHED = ("id", "author", "created_at", "document", "anchor", "thread")
_USUAL = 0.9  # of earlier posts had the field
_BEYOND_CHANCE = 5  # posts, since a few may all be anonymous
_HINT = "Map its columns with --field or --text-field. For another forum, use another --state."


def check_shape(posts: Sequence[Post], counts: ReadCounts, state: State) -> None:
    """Raises, or adds these posts' fields to those that the state has seen."""
    blank = counts.dropped["without text"] + sum(not post["text"].strip() for post in posts)
    if not any(post["text"].strip() or post.get("tags") for post in posts):
        if counts.dropped["without text"] or blank >= _BEYOND_CHANCE:
            raise EmojikitError("the export has changed shape: no post has any text", _HINT)
        if counts.dropped["unreadable"] and not posts:
            raise EmojikitError("the export has changed shape: no line could be read", _HINT)
    if not posts:
        return
    tonight = Counter(name for post in posts for name in _WATCHED if name in post)
    are_replies = all("parent" in post for post in posts)
    for name in _WATCHED if state.posts_seen else ():
        share = state.fields_seen.get(name, 0) / state.posts_seen
        if are_replies and name in ("document", "anchor"):  # they may leave that to their thread
            continue
        is_telling = len(posts) >= _BEYOND_CHANCE or (share == 1 and name != "author")
        if not tonight[name] and share >= _USUAL and is_telling:
            raise EmojikitError(
                f"the export has changed shape: earlier posts had `{name}`, and these have none",
                _HINT,
            )
    if tonight["id"] and state.posts_seen and not state.fields_seen.get("id"):
        raise EmojikitError("the export has changed shape: earlier posts had no `id`", _HINT)
    state.posts_seen += len(posts)
    state.fields_seen = dict(tonight + Counter(state.fields_seen))
