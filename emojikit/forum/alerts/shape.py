"""Notice an export that has changed, which would otherwise pass for a quiet night."""

from collections import Counter
from collections.abc import Sequence

from emojikit.forum.alerts.state import State
from emojikit.posts.parsing import ReadCounts
from emojikit.posts.record import Post
from emojikit.runtime.errors import EmojikitError

_WATCHED = ("id", "author", "created_at", "document", "anchor", "thread")
_USUAL = 0.9  # of earlier posts had the field
_BEYOND_CHANCE = 5  # posts, since a few may all be anonymous


def check_shape(
    posts: Sequence[Post], new: Sequence[Post], counts: ReadCounts, state: State
) -> None:
    """Raises, or adds the new posts' fields to those that the state has seen."""
    _check_text(posts, counts)
    tonight = Counter(name for post in new for name in _WATCHED if name in post)
    if new and state.posts_seen:
        _check_fields(new, tonight, state)
    state.posts_seen += len(new)
    state.fields_seen = dict(tonight + Counter(state.fields_seen))


def _check_text(posts: Sequence[Post], counts: ReadCounts) -> None:
    if any(post["text"].strip() or post.get("tags") for post in posts):
        return
    if counts.dropped["without text"] or len(posts) >= _BEYOND_CHANCE:
        raise _changed("no post has any text")
    if counts.dropped["unreadable"] and not posts:
        raise _changed("no line could be read")


def _check_fields(new: Sequence[Post], tonight: Counter[str], state: State) -> None:
    are_replies = all("parent" in post for post in new)
    for name in _WATCHED:
        if are_replies and name in ("document", "anchor"):  # they may leave that to their thread
            continue
        share = state.fields_seen.get(name, 0) / state.posts_seen
        is_telling = len(new) >= _BEYOND_CHANCE or (share == 1 and name != "author")
        if not tonight[name] and share >= _USUAL and is_telling:
            raise _changed(f"earlier posts had `{name}`, and the new ones have none")
    if tonight["id"] and not state.fields_seen.get("id"):
        raise _changed("earlier posts had no `id`")


def _changed(how: str) -> EmojikitError:
    return EmojikitError(
        f"the export has changed shape: {how}",
        hint="Map its columns with --field or --text-field. Another forum needs its own --state.",
    )
