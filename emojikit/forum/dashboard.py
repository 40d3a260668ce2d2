"""All that an instructor's page shows. Its strings have all passed `disclosure`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.affects import CONFUSION, QUESTIONS, Affect, groups_in, yes_among
from emojikit.forum.answers import waiting_posts
from emojikit.forum.disclosure import Disclosure, ShownPost
from emojikit.forum.evidence import gather_evidence
from emojikit.forum.examples import Examples, passage_examples
from emojikit.forum.loading import Forum
from emojikit.forum.masking import Masker
from emojikit.forum.needs import assess, chance_of_need
from emojikit.forum.passages import Place, lay_out
from emojikit.forum.placing import place_in_readings
from emojikit.forum.posts import ForumPost
from emojikit.forum.quality import describe_quality, is_builtin
from emojikit.forum.threads import link_replies
from emojikit.forum.topics.finding import Subject, find_subjects
from emojikit.forum.trends import Calendar, WeeklyTrend
from emojikit.forum.views import View
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

_MOST_THREADS = 2000  # that get a link and a title
_CLEAR_NEED = 0.75  # a topic is shown by such posts first, as a doubtful one may be an answer
_ROOM = 1_000_000  # bytes of waiting posts that are quoted; every one is listed


@dataclass(frozen=True)
class Size:
    """Of some students' posts."""

    posts: int
    students: int
    threads: int
    need_help: int
    waiting: int

    @classmethod
    def of(cls, posts: Sequence[ForumPost], waiting: Collection[ForumPost]) -> "Size":
        writers, threads = {post.writer for post in posts}, {post.head for post in posts}
        needy, unanswered = sum(bool(p.reason) for p in posts), sum(p in waiting for p in posts)
        return cls(len(posts), len(writers), len(threads), needy, unanswered)


@dataclass(frozen=True)
class Topic:
    phrases: Sequence[str]
    size: Size
    by_run: Mapping[str, Size]
    trend: WeeklyTrend | None
    passage: Passage | None  # the paragraph that most of its posts are about
    examples: Sequence[ShownPost]  # the most typical; without quotes, they are links

    @property
    def name(self) -> str:
        return ", ".join(self.phrases)


class Waiting(NamedTuple):
    post: ShownPost
    topic: int | None  # its place among the topics


class ModelNote(NamedTuple):
    name: str
    is_builtin: bool
    quality: str


@dataclass(frozen=True)
class Dashboard:
    size: Size
    authors: int  # who are known
    anonymous: int  # posts
    first_day: date | None
    last_day: date | None
    reasons: Counter[str]  # how many posts need help by a label, a tag or a model
    verdicts: int  # posts that a person labelled
    staff_posts: int
    knows_replies: bool
    left_out: Counter[str]
    models: Sequence[ModelNote]
    in_training: int
    matched: int  # posts that were matched to a paragraph by their words
    min_students: int
    has_quotes: bool
    watches_help: bool  # and not an affect of the user's choice
    topics: Sequence[Topic]
    waiting: Sequence[Waiting]
    runs: Mapping[str, Size]  # empty unless there are several
    places: Sequence[Place]
    heads: Mapping[Passage, ShownPost]  # the first posts of the threads that are listed
    views: Sequence[View]
    examples: Mapping[str, Examples]  # by view

    @cached_property
    def place_of(self) -> dict[Passage, Place]:
        return {place.passage: place for place in self.places}

    @cached_property
    def documents(self) -> list[str]:
        return [*dict.fromkeys(place.passage[0] for place in self.places)]


def build_dashboard(
    forum: Forum,
    *,
    readings: Sequence[StrPath] = (),
    affect: Sequence[str] = (),
    tags: Sequence[str] = (),
    min_students: int = 3,
    examples: int = 0,
    runs_are_named: bool = False,
) -> Dashboard:
    """`runs_are_named` says that the user chose the field of the runs, and so vouches for it."""
    _leave_out_private(forum)
    posts, students = forum.posts, [post for post in forum.posts if not post.is_staff]
    threads = link_replies(posts)
    assess(forum)
    waiting = waiting_posts(threads, knows_staff=len(students) < len(posts))
    paragraphs = place_in_readings(readings, posts)

    reading = [place.text for place in paragraphs]
    masker = Masker(forum.names, [*(post.text for post in posts), *reading])
    subjects = find_subjects(posts, reading, masker, min_students)
    disclosure = Disclosure(posts, masker, quoting=examples > 0)
    disclosure.rename_places(paragraphs, runs_are_named=runs_are_named)
    disclosure.settle_labels(tags, affect)

    group_of = groups_in(forum.cards.values())
    evidence = gather_evidence(posts, affect, group_of, any_tags=bool(tags or affect))
    views = [View.of(each, min_students) for each in evidence]
    calendar, is_waiting = Calendar(students), {*waiting}
    topic_of = {post: number for number, each in enumerate(subjects) for post in each.posts}
    return Dashboard(
        size=Size.of(students, is_waiting),
        authors=len({post.author for post in students} - {None}),
        anonymous=sum(not post.author for post in students),
        first_day=calendar.first,
        last_day=calendar.last,
        reasons=Counter(post.reason for post in students if post.reason),
        verdicts=sum(post.verdict is not None for post in students),
        staff_posts=len(posts) - len(students),
        knows_replies=any(post.thread or post.parent for post in posts),
        left_out=forum.left_out,
        models=_model_notes(forum, affect, disclosure),
        in_training=sum(post.in_training for post in students),
        matched=sum(post.is_matched for post in students),
        min_students=min_students,
        has_quotes=disclosure.quoting,
        watches_help=not affect,
        topics=[_topic(each, is_waiting, calendar, disclosure, examples) for each in subjects],
        waiting=[*map(Waiting, disclosure.show(waiting, _ROOM), map(topic_of.get, waiting))],
        runs=runs if len(runs := _by_run(students, is_waiting)) > 1 else {},
        places=lay_out(posts, paragraphs),
        heads=_heads(threads, views, disclosure),
        # The page opens on what students said, unless only the model has a passage to point to.
        views=sorted(views, key=lambda view: not view.ranking),
        examples={
            view.id: passage_examples(each, view, examples, disclosure)
            for each, view in zip(evidence, views, strict=True)
        },
    )


def _leave_out_private(forum: Forum) -> None:
    public = [post for post in forum.posts if not post.staff_only]
    forum.left_out += Counter(private=len(forum.posts) - len(public))
    forum.posts = public
    if all(post.is_staff for post in public):
        reasons = "".join(f", {count:,} {reason}" for reason, count in forum.left_out.items())
        raise EmojikitError(
            f"no student's post is left for a dashboard: {len(public):,} by staff{reasons}"
        )


def _by_run(posts: Sequence[ForumPost], waiting: Collection[ForumPost]) -> dict[str, Size]:
    runs: dict[str, list[ForumPost]] = {}
    for post in posts:
        runs.setdefault(post.course, []).append(post)
    return {run: Size.of(own, waiting) for run, own in runs.items()}


def _topic(
    subject: Subject,
    waiting: Collection[ForumPost],
    calendar: Calendar,
    disclosure: Disclosure,
    examples: int,
) -> Topic:
    posts = subject.posts
    [(passage, count)] = Counter(p.passage if p.anchor else None for p in posts).most_common(1)
    sure = sorted(posts, key=lambda post: (not post.reason, chance_of_need(post) < _CLEAR_NEED))
    first_in_thread = {post.head: post for post in reversed(sure)}
    varied = sorted(sure, key=lambda post: first_in_thread[post.head] is not post)
    return Topic(
        subject.phrases,
        Size.of(posts, waiting),
        _by_run(posts, waiting),
        calendar.trend(posts),
        passage if 2 * count > len(posts) else None,
        disclosure.show(varied[: examples or 3]),
    )


def _heads(
    threads: Sequence[Sequence[ForumPost]], views: Sequence[View], disclosure: Disclosure
) -> dict[Passage, ShownPost]:
    """The ranked threads, then the busiest."""
    ranked = {each.passage for view in views for each in view.ranking[:100]}
    loose = [own for thread in threads if (own := [p for p in thread if p.thread and not p.anchor])]
    loose.sort(key=lambda thread: (thread[0].passage not in ranked, -len(thread)))
    heads = disclosure.show([thread[0] for thread in loose[:_MOST_THREADS]], _ROOM / 4)
    return {head.passage: head for head in heads}


def _model_notes(forum: Forum, asked: Sequence[str], disclosure: Disclosure) -> list[ModelNote]:
    texts, notes = [post.text for post in forum.posts], []
    for name, card in forum.cards.items():
        watched = [*asked, *CONFUSION, *yes_among(card["groups"])]
        affect = Affect(watched, groups_in([card]))
        affect = affect if affect.shown_by(card["groups"]) else Affect(QUESTIONS, groups_in([card]))
        quality = describe_quality(card, affect, texts)
        notes.append(ModelNote(disclosure.model_name(name), is_builtin(name), quality))
    return notes
