"""Notice an export that has changed, which would otherwise pass for a quiet night."""

from collections import Counter
from collections.abc import Sequence

from emojikit.forum.alerts.state import State
from emojikit.forum.loading import Forum
from emojikit.forum.posts import ForumPost
from emojikit.forum.quality import stems_from_builtin
from emojikit.runtime.errors import EmojikitError

_WATCHED = ("id", "author", "created_at", "document", "anchor", "thread")
_USUAL = 0.9  # of earlier posts had the field
_BEYOND_CHANCE = 5  # posts, since a few may all be anonymous


def check_schema(forum: Forum, new: Sequence[ForumPost], state: State) -> None:
    """Raises, or adds the new posts' fields to those that the state has seen."""
    _check_text(forum)
    present = Counter(name for post in new for name in _WATCHED if getattr(post, name))
    if new and state.posts_seen:
        _check_fields(new, present, state)
    state.posts_seen += len(new)
    state.fields_seen = dict(present + Counter(state.fields_seen))


def check_predictions(forum: Forum, state: State) -> None:
    """The built-in model must not stand in, unnoticed, for a model of the user's."""
    is_trained = not all(map(stems_from_builtin, state.labels))
    if any((is_trained or post.is_predicted) and not post.probabilities for post in forum.posts):
        raise EmojikitError(
            "the export has changed shape: a post has no `probabilities` by label",
            hint="Pipe the posts through `emojikit predict`, with your model or with `builtin`.",
        )


def _check_text(forum: Forum) -> None:
    if any(post.text.strip() or post.tags for post in forum.posts):
        return
    if forum.left_out["without text"] or len(forum.posts) >= _BEYOND_CHANCE:
        raise _changed("no post has any text")
    if forum.left_out["unreadable"] and not forum.posts:
        raise _changed("no line could be read")


def _check_fields(new: Sequence[ForumPost], present: Counter[str], state: State) -> None:
    are_replies = all(post.parent for post in new)
    for name in _WATCHED:
        if are_replies and name in ("document", "anchor"):  # they may leave that to their thread
            continue
        share = state.fields_seen.get(name, 0) / state.posts_seen
        is_telling = len(new) >= _BEYOND_CHANCE or (share == 1 and name != "author")
        if not present[name] and share >= _USUAL and is_telling:
            raise _changed(f"earlier posts had `{name}`, and the new ones have none")
    if present["id"] and not state.fields_seen.get("id"):
        raise _changed("earlier posts had no `id`")


def _changed(how: str) -> EmojikitError:
    return EmojikitError(
        f"the export has changed shape: {how}",
        hint="Map its columns with --field or --text-field. Another forum needs its own --state.",
    )
