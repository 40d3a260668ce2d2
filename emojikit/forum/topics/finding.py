"""From a forum's posts to its topics, the largest first."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt
from typing import TypeVar

from emojikit.classify.needs_help.model import asking_spans
from emojikit.forum.answers import says_me_too
from emojikit.forum.masking import Masker
from emojikit.forum.needs import LIKELY, POSSIBLE, chance_of_need
from emojikit.forum.posts import ForumPost
from emojikit.forum.topics.clustering import Words, cluster_posts
from emojikit.forum.topics.naming import FEWEST_THREADS, Namer
from emojikit.forum.topics.word_usage import WordUsage
from emojikit.forum.words import stems_in, words_in

Item = TypeVar("Item")

_MOST_TOPICS = 10
_LONG_POST, _PASTED = 60, 5  # stems, and posts
_MOST_OTHERS, _MOST_FOR_A_NAME, _MOST_FOR_USAGE = 4000, 60, 600  # posts that are sampled


@dataclass(frozen=True)
class Subject:
    phrases: Sequence[str]
    posts: Sequence[ForumPost]  # the most typical first


def find_subjects(
    posts: Sequence[ForumPost], reading: Sequence[str], masker: Masker, min_students: int
) -> list[Subject]:
    """A post that only may need help can join a topic, and weighs there by its probability."""
    echoes = defaultdict[ForumPost, list[ForumPost]](list)
    for post in posts:
        is_reply_to_need = post.replies_to and chance_of_need(post.replies_to) >= POSSIBLE
        if post.replies_to and is_reply_to_need and _may_echo(post) and says_me_too(post.text):
            echoes[post.replies_to].append(post)
    repeating = {post for own in echoes.values() for post in own}
    words = _words_of(
        [post for post in posts if chance_of_need(post) >= POSSIBLE and post not in repeating]
    )
    if len(needy := list(words)) < 2:
        return []
    others = _sample([post for post in posts if chance_of_need(post) < POSSIBLE], _MOST_OTHERS)
    background = [stems_in(post.text) for post in others]
    groups = [[needy[i] for i in group] for group in cluster_posts([*words.values()], background)]
    groups = [group for group in groups if len({post.head for post in group}) >= FEWEST_THREADS]
    groups = sorted(groups, key=_expected_students, reverse=True)[: 3 * _MOST_TOPICS]

    written = {post: words_in(post.text) for group in groups for post in group[:_MOST_FOR_A_NAME]}
    paragraphs = [*map(words_in, reading)]
    more = [words_in(post.text) for post in _sample(others, _MOST_FOR_USAGE)]
    usage = WordUsage([*written.values(), *paragraphs, *more], masker.is_name)
    rarity = _rarity([*(each.everywhere for each in words.values()), *background])
    namer, subjects = Namer(written, needy, paragraphs, usage, rarity), []
    for group in groups:
        name = namer.name(group[:_MOST_FOR_A_NAME])
        # What is counted under a name must be about it.
        own = [post for post in group if not {*name.stems}.isdisjoint(words[post].everywhere)]
        own += [echo for post in own for echo in echoes.get(post, ())]
        if _is_topic(own, min_students):
            subjects.append(Subject(name.phrases, own))
    subjects.sort(key=lambda subject: -_expected_students(subject.posts))
    return sorted(subjects[:_MOST_TOPICS], key=lambda s: -len({post.writer for post in s.posts}))


def _may_echo(post: ForumPost) -> bool:
    return not post.is_staff and post.verdict is not False


def _words_of(posts: Sequence[ForumPost]) -> Mapping[ForumPost, Words]:
    """A thread's title is the first line of its first post, and tells as much as the question."""
    spans, words = asking_spans([post.text for post in posts]), {}
    for post, (start, end) in zip(posts, spans, strict=True):
        title = post.title if post.title and post.text.startswith(post.title) else ""
        asking = stems_in(f"{title}\n{post.text[start:end]}")
        weight = sqrt(min(1, chance_of_need(post) / LIKELY))
        words[post] = Words(asking, [*stems_in(post.text), *asking], weight)
    # Long posts that ask in the very same words have pasted one text, such as a prompt or a rubric.
    long = {p: tuple(own.asking) for p, own in words.items() if len(own.everywhere) > _LONG_POST}
    copies = Counter(filter(None, long.values()))
    return {post: own for post, own in words.items() if copies[long.get(post, ())] < _PASTED}


def _rarity(texts: Sequence[Collection[str]]) -> dict[str, float]:
    counts = Counter(stem for stems in texts for stem in {*stems})
    return {stem: log(1 + len(texts) / count) for stem, count in counts.items()}


def _is_topic(posts: Sequence[ForumPost], min_students: int) -> bool:
    students, threads = {post.writer for post in posts}, {post.head for post in posts}
    has_enough = len(students) >= min_students and len(threads) >= FEWEST_THREADS
    sure = sum(bool(post.reason) for post in posts)
    return has_enough and _expected_students(posts) >= min_students / 2 and 4 * sure >= len(posts)


def _expected_students(posts: Sequence[ForumPost]) -> float:
    """Who need help."""
    return sum(
        {post.writer: chance_of_need(post) for post in sorted(posts, key=chance_of_need)}.values()
    )


def _sample(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: 1 + len(items) // most]
