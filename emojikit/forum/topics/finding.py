"""From a forum's posts to its topics, the largest first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import TypeVar

from emojikit.classify.needs_help.model import asking_spans
from emojikit.forum.answers import says_me_too
from emojikit.forum.masking import Masker
from emojikit.forum.needs import POSSIBLE
from emojikit.forum.posts import ForumPost
from emojikit.forum.topics.clustering import Words, cluster_posts
from emojikit.forum.topics.naming import FEWEST_THREADS, Namer
from emojikit.forum.topics.persons import Usage
from emojikit.forum.words import stems_in, words_in

Item = TypeVar("Item")

_MOST_TOPICS = 12
_MOST_OTHERS, _MOST_FOR_A_NAME, _MOST_FOR_USAGE = 4000, 60, 600  # posts that are sampled


@dataclass(frozen=True)
class Subject:
    phrases: Sequence[str]
    posts: Sequence[ForumPost]  # the most typical first


def find_subjects(
    posts: Sequence[ForumPost], reading: Sequence[str], masker: Masker, min_students: int
) -> list[Subject]:
    """A post that only may need help can join a topic, and counts there by its probability."""
    echoes = {p for p in posts if p.replies_to and not p.is_staff and says_me_too(p.text)}
    needy = [post for post in posts if _need(post) >= POSSIBLE and post not in echoes]
    if len(needy) < 2:
        return []
    others = _sample([post for post in posts if _need(post) < POSSIBLE], _MOST_OTHERS)
    texts = [post.text for post in needy]
    words = [
        Words(stems_in(text[start:end]), stems_in(text))
        for text, (start, end) in zip(texts, asking_spans(texts), strict=True)
    ]
    background = [stems_in(post.text) for post in others]
    groups = [[needy[i] for i in group] for group in cluster_posts(words, background)]
    group_of = {post: group for group in groups for post in group}
    for post in posts:
        if post in echoes and post.replies_to in group_of and post.verdict is not False:
            group_of[post.replies_to].append(post)
    groups = [group for group in groups if _is_topic(group, min_students)]
    groups = sorted(groups, key=_expected_students, reverse=True)[: 2 * _MOST_TOPICS]
    if not groups:
        return []

    typical = [group[:_MOST_FOR_A_NAME] for group in groups]
    written = {post: words_in(post.text) for group in typical for post in group}
    paragraphs = [*map(words_in, reading)]
    more = [words_in(post.text) for post in _sample(others, _MOST_FOR_USAGE)]
    usage = Usage([*written.values(), *paragraphs, *more], masker.is_name)
    sample = [*(each.everywhere for each in _sample(words, _MOST_OTHERS)), *background]
    counts = Counter(stem for stems in sample for stem in {*stems})
    rarity = {stem: log(1 + len(sample) / count) for stem, count in counts.items()}
    namer = Namer(written, paragraphs, usage, rarity)
    subjects = map(Subject, map(namer.name, typical), groups)
    return [subject for subject in subjects if subject.phrases][:_MOST_TOPICS]


def _need(post: ForumPost) -> float:
    if post.reason:
        return post.probability or 1 if post.reason == "model" else 1
    return 0 if post.verdict is False else post.probability or 0


def _is_topic(posts: Sequence[ForumPost], min_students: int) -> bool:
    students, threads = {post.writer for post in posts}, {post.head for post in posts}
    has_enough = len(students) >= min_students and len(threads) >= FEWEST_THREADS
    return has_enough and any(post.reason for post in posts)


def _expected_students(posts: Sequence[ForumPost]) -> float:
    return sum({post.writer: _need(post) for post in sorted(posts, key=_need)}.values())


def _sample(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: 1 + len(items) // most]
