"""Read a forum's exports: each post once, in its latest version, and without withdrawn posts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from emojikit.classify.annotation.label_file import read_labels
from emojikit.classify.model_card import ModelCard, model_cards
from emojikit.forum.identity import Version, is_same_post
from emojikit.forum.links import link_maker
from emojikit.forum.people import mark_staff, names_in
from emojikit.forum.posts import ForumPost
from emojikit.posts.facets import facet
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Dropped, Post
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

Known = TypeVar("Known", bound=Version)


@dataclass
class Forum:
    posts: list[ForumPost]
    withdrawn: Sequence[Dropped]  # deleted, or made private
    left_out: Counter[str]  # by reason
    names: set[str]  # of all the people that the exports and the user's lists name
    cards: dict[str, ModelCard]  # of the models that predicted the posts
    how_it_was_read: Sequence[str]
    unmatched: Sequence[str]  # a sentence for each of the user's lists that fits no post


def load_forum(
    reader: PostReader,
    *,
    staff: StrPath | None = None,
    class_list: StrPath | None = None,
    labels: StrPath | None = None,
    forum_url: str | None = None,
    by: str | None = None,
) -> Forum:
    """`by` is the field that tells runs of a course apart, where that is not `course`."""
    records = list(reader)
    left_out = Counter[str](reader.counts.dropped)
    left_out["by bots"] = sum(record.get("role") == "bot" for record in records)
    records = [record for record in records if record.get("role") != "bot"]
    verdicts = read_labels(labels) if labels else None
    link = link_maker(forum_url, reader.counts.sources) if forum_url else None
    unmatched = mark_staff(records, reader.counts.staff, staff)
    posts = list(map(ForumPost.of, records))
    for number, (post, record) in enumerate(zip(posts, records, strict=True), 1):
        post.number = number
        if verdicts:
            post.verdict = verdicts.of(record)
        if link:
            post.url = post.url or link(record)
        if by:
            post.course = facet(record, by) or ""
    if by and posts and not any(post.course for post in posts):
        raise EmojikitError(f"--by {by}: no post has that field")
    names = {name for post in posts for name in (post.author, post.author_name) if name}
    names |= reader.counts.people | {*names_in(staff), *names_in(class_list)}
    latest = _latest_versions(posts)
    left_out["repeated"] = len(posts) - len(latest)
    withdrawn = reader.counts.withdrawn
    latest = _not_withdrawn(latest, withdrawn)
    if labels and posts and all(post.verdict is None for post in posts):
        unmatched.append("None of these posts has a label of yours.")
    cards, sentences = model_cards(records), reader.counts.sentences()
    return Forum(latest, withdrawn, +left_out, names, cards, sentences, unmatched)


def standing_posts(records: Sequence[Post], withdrawn: Sequence[Dropped]) -> list[Post]:
    """The latest version of each post that has not been withdrawn."""
    record_of = {ForumPost.of(record): record for record in records}
    return [record_of[post] for post in _not_withdrawn(_latest_versions(record_of), withdrawn)]


def _not_withdrawn(posts: list[ForumPost], withdrawn: Sequence[Dropped]) -> list[ForumPost]:
    """A folder of all the term's exports still has what was withdrawn since."""
    gone = {*withdrawn_among(((post.id, post) for post in posts), withdrawn)}
    return [post for post in posts if post not in gone]


def withdrawn_among(
    posts: Iterable[tuple[str | None, Known]], withdrawn: Sequence[Dropped]
) -> list[Known]:
    """`posts` come with their ids."""
    stubs = defaultdict[str | None, list[Dropped]](list)
    for drop in withdrawn:
        if drop.id:
            stubs[drop.id].append(drop)
    return [
        post
        for post_id, post in posts
        if post_id in stubs
        and any(
            stub.document in (None, post.document) and stub.course in (None, post.course)
            for stub in stubs[post_id]
        )
    ]


def _latest_versions(posts: Iterable[ForumPost]) -> list[ForumPost]:
    kept: list[ForumPost] = []
    places = defaultdict[object, list[int]](list)
    for post in posts:
        earlier = places[key] if (key := _key(post)) else []
        place = next((i for i in earlier if is_same_post(kept[i], post)), None) if earlier else None
        if place is None:
            earlier.append(len(kept))
            kept.append(post)
        else:
            kept[place] = _updated(kept[place], post)
    return kept


def _key(post: ForumPost) -> object:
    """Two students may both write "Thanks", so a post without an id needs its writer and time."""
    if post.id or not (post.author and post.created_at):
        return post.id
    return post.author, post.created_at, post.text, post.passage, post.thread, post.parent


def _updated(old: ForumPost, new: ForumPost) -> ForumPost:
    """One of the two may come from a file of labels, and the other from `predict`."""
    if old.text == new.text:
        new.labels = new.labels or old.labels
        if not new.is_predicted:
            new.guesses, new.probabilities, new.model = old.guesses, old.probabilities, old.model
    return new
