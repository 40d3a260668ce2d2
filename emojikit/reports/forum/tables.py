"""A dashboard's tables, as its CSV files and its DataFrames have them."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.dashboard import Dashboard
from emojikit.forum.tallies import LabelTally
from emojikit.forum.trends import day_of
from emojikit.forum.views import View


class TopicRow(TypedDict):
    topic: str
    students: int
    posts: int
    threads: int
    waiting: int
    trend: str | None
    posts_last_7_days: int | None


class WaitingRow(TypedDict):
    id: str | None
    number: int  # its place in the export
    reason: str
    probability: float | None
    created_at: str | None
    days_waiting: int | None
    topic: str | None
    course: str
    document: str
    paragraph: str
    thread: str | None
    url: str | None
    title: NotRequired[str | None]  # these three only where quotes were asked for
    asks: NotRequired[str | None]
    text: NotRequired[str | None]


class RunRow(TypedDict):
    course: str
    posts: int
    students: int
    need_help: int
    waiting: int


class RankingRow(TypedDict):
    document: str
    paragraph: str
    share: float
    posts: int
    of_posts: int
    students: int
    beyond_chance: bool


class LabelShare(TypedDict):
    tag: str
    posts: int
    of_posts: int
    share: float


class PassageRow(LabelShare):
    document: str
    paragraph: str


class WeekRow(LabelShare):
    week_of: str


def topic_rows(dashboard: Dashboard) -> list[TopicRow]:
    return [
        TopicRow(
            topic=topic.name,
            students=topic.size.students,
            posts=topic.size.posts,
            threads=topic.size.threads,
            waiting=topic.size.waiting,
            trend=topic.trend.direction if topic.trend else None,
            posts_last_7_days=topic.trend.recent if topic.trend else None,
        )
        for topic in dashboard.topics
    ]


def waiting_rows(dashboard: Dashboard) -> list[WaitingRow]:
    rows, today = [], dashboard.last_day
    for post, topic in dashboard.waiting:
        posted = day_of(post.created_at) if post.created_at else None
        row = WaitingRow(
            id=post.id,
            number=post.number,
            reason=post.reason or "model",
            probability=post.probability,
            created_at=post.created_at,
            days_waiting=(today - posted).days if today and posted else None,
            topic=None if topic is None else dashboard.topics[topic].name,
            course=post.run,
            document=post.passage[0],
            paragraph=post.passage[1],
            thread=post.thread,
            url=post.url,
        )
        if dashboard.has_quotes:
            row["title"] = post.title
            row["asks"] = post.quote.asking if post.quote else None
            row["text"] = post.quote.text if post.quote else None
        rows.append(row)
    return rows


def run_rows(dashboard: Dashboard) -> list[RunRow]:
    return [
        RunRow(
            course=run, posts=n.posts, students=n.students, need_help=n.need_help, waiting=n.waiting
        )
        for run, n in dashboard.runs.items()
    ]


def ranking_rows(view: View) -> list[RankingRow]:
    return [
        RankingRow(
            document=passage[0],
            paragraph=passage[1],
            share=tally.share,
            posts=tally.affected,
            of_posts=tally.posts,
            students=tally.students,
            beyond_chance=is_beyond_chance,
        )
        for passage, tally, is_beyond_chance in view.ranking
    ]


def passage_rows(view: View, passages: Iterable[Passage]) -> list[PassageRow]:
    return [
        {"document": passage[0], "paragraph": passage[1], **_share(tally, label)}
        for passage in passages
        if (tally := view.by_passage.get(passage))
        for label in view.labels
        if tally.labels[label]
    ]


def week_rows(view: View) -> list[WeekRow]:
    return [
        {"week_of": week.isoformat(), **_share(tally, label)}
        for week, tally in view.weeks.tallies.items()
        for label in view.labels
    ]


def _share(tally: LabelTally, label: str) -> LabelShare:
    posts = tally.labels[label]
    return {"tag": label, "posts": posts, "of_posts": tally.posts, "share": posts / tally.posts}
