"""Add the latest export to the state: which posts are new, which are known, and which are gone."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from emojikit.forum.alerts.state import SeenPost, State
from emojikit.forum.identity import is_same_post
from emojikit.forum.posts import ForumPost


def recognise(posts: Mapping[ForumPost, SeenPost], state: State) -> dict[str, ForumPost]:
    """The posts by their keys. A post that the state knows has the key that it had before."""
    by_id = defaultdict[str, list[str]](list)
    for key, seen in state.posts.items():
        by_id[seen.id or _instead_of_id(seen)].append(key)
    keyed: dict[str, ForumPost] = {}
    for post, now in posts.items():
        known = by_id.get(now.id or _instead_of_id(now), ())
        same = (k for k in known if k not in keyed and is_same_post(state.posts[k], now))
        if not (found := next(same, None)):
            # Format 1 kept no digest, so its posts without ids can be found only by their keys.
            what = post.id or f"{post.digest} {post.created_at} {post.passage}"
            found = state.disguised(f"{what} {post.author}")
            while post.id and (found in state.posts or found in keyed):
                found = state.disguised(found)
        keyed[found] = post
    return keyed


def as_seen(post: ForumPost, state: State) -> SeenPost:
    return SeenPost(
        id=post.id,
        author=post.author and state.disguised(post.author),
        created_at=post.created_at,
        document=post.document,
        anchor=post.anchor,
        thread=post.thread,
        parent=post.parent,
        is_staff=post.is_staff,
        tags=[],
        guesses=None,
        course=post.course,
        digest=state.disguised(post.digest),
    )


def missing_from(latest: Collection[str], known: Mapping[str, SeenPost]) -> dict[str, bool]:
    """Known posts that the latest export might have held, and whether it is clear that it should.

    An export of only new posts says nothing about the old ones. One that repeats most of a
    document's posts, and one as old as the missing post, is the whole of it.
    """
    documents = defaultdict[tuple[str, str], list[str]](list)
    for key, seen in known.items():
        documents[seen.course, seen.document].append(key)
    missing: dict[str, bool] = {}
    repeats_any = any(key in known for key in latest)
    for keys in documents.values() if repeats_any else ():
        repeated = [known[key].created_at or "" for key in keys if key in latest]
        oldest = min(repeated) if 2 * len(repeated) > len(keys) else None
        for key in (key for key in keys if key not in latest):
            missing[key] = bool(oldest and oldest <= (known[key].created_at or ""))
    return missing


def _instead_of_id(seen: SeenPost) -> str:
    return f"{seen.digest} {seen.created_at} {seen.anchor} {seen.thread}"
