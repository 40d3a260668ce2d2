"""How right the dashboard is, on a real forum and a real textbook.

    python benchmarks/dashboard_quality.py DATA

`dashboard_waiting.tsv` says which posts of the forum need an answer, and `dashboard_questions.tsv`
has questions about paragraphs of the textbook. Both are model-labelled.
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean

import emojikit
from emojikit.forum.matching import match_paragraphs
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Post
from emojikit.posts.settings import ReadSettings


def table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text().splitlines()]


def waiting_and_topics(forum: Path) -> None:
    report, needs_answer = emojikit.report(forum), dict(table("dashboard_waiting.tsv"))
    first = [needs_answer.get(post) for post in report.waiting["id"][:30]]
    print(f"Of the first 30 waiting posts, {first.count('yes')} need an answer", end=" ")
    print(f"and {first.count('no')} do not; {first.count(None)} have not been read.")
    print(report.topics[["topic", "students", "threads", "waiting"]].to_string())


def stability(forum: Path, draws: int = 10) -> None:
    """Whether a random 70% of the threads put the same waiting posts together as all of them."""

    def topics(posts: list[Post]) -> list[set[str]]:
        report = emojikit.report(posts)
        waiting = report.waiting
        return [{*waiting["id"][waiting["topic"] == name]} for name in report.topics["topic"]]

    posts = list(PostReader(forum, ReadSettings()))
    whole, threads, overlaps = topics(posts), sorted({post["thread"] for post in posts}), []
    for seed in range(draws):
        kept = {*Random(seed).sample(threads, round(0.7 * len(threads)))}
        part = [post for post in posts if post["thread"] in kept]
        ids = {post["id"] for post in part}
        for own in filter(None, topics(part)[:5]):
            overlaps.append(max(len(own & other) / len(own | (other & ids)) for other in whole))
    print(f"A part's first five topics overlap the whole's by {fmean(overlaps):.2f} (Jaccard).")


def matching(data: Path, forum: Path) -> None:
    def paragraphs(chapter: str) -> list[str]:
        return (data / "textbook" / f"biology_{chapter}.txt").read_text("utf-8").split("\n\n")

    reading = paragraphs("cellular_respiration")
    truth, questions = zip(*table("dashboard_questions.tsv"), strict=True)
    found = list(match_paragraphs(questions, reading))
    right = sum(at == int(true) for at, true in zip(found, truth, strict=True))
    wrong = len(found) - right - found.count(None)
    print(f"Of {len(found)} questions, {right} are matched rightly and {wrong} wrongly.")
    others = {
        "posts of another course": [post["text"] for post in PostReader(forum, ReadSettings())],
        "the same questions, against another chapter": questions,
    }
    for (name, texts), against in zip(
        others.items(), [reading, paragraphs("macromolecules")], strict=True
    ):
        matched = sum(at is not None for at in match_paragraphs(texts, against))
        print(f"Of {len(texts):,} {name}, {matched} are matched.")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    waiting_and_topics(forum := data / "mooc_threads_unlabelled.jsonl.gz")
    stability(forum)
    matching(data, forum)
