"""Time and size of the dashboard and of `alerts`, on 100,000 posts in three shapes of forum.

    python benchmarks/reports.py ../shared/data

The texts are real forum posts. Their tags, predictions, dates and places are drawn at random.
"""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from emojikit.runtime.files import json_lines
from emojikit.text.hashtags import FORUM_TAGS

POSTS = 100_000
# The source of the texts, and how many paragraphs there are, if any.
SHAPES = {
    "2,000 paragraphs": ("mooc_threads_unlabelled", 2000),
    "25,000 threads": ("mooc_threads_unlabelled", 0),
    "25,000 threads in Chinese": ("zh_weibo_timelines", 0),
}


def forum(texts: list[str], paragraphs: int) -> Iterator[dict[str, Any]]:
    draw, start = random.Random(0), datetime(2024, 1, 8)
    for number in range(POSTS):
        head, guess = number - number % 4, draw.choice(FORUM_TAGS)
        post = {
            "id": f"p{number}",
            "text": f"{draw.choice(texts)} {draw.choice(FORUM_TAGS)}",
            "author": f"s{draw.randrange(2000)}",
            "created_at": f"{start + timedelta(minutes=3 * number):%Y-%m-%dT%H:%M:%SZ}",
            "thread": f"p{head}",
            "parent": f"p{head}" if head != number else None,
            "prediction": guess,
            "probabilities": {tag: 0.9 if tag == guess else 0.01 for tag in FORUM_TAGS},
        }
        if paragraphs:
            chapter, paragraph = divmod(head // 4 % paragraphs, 50)
            post |= {"document": f"chapter{chapter}", "anchor": f"/html/body/p[{paragraph + 1}]"}
        yield post


def timed(*arguments: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "emojikit", "-q", *arguments], check=True)
    return time.perf_counter() - began


def main(data: Path) -> None:
    print("| forum | `report` | page | `alerts`, first night |\n|---|---|---|---|")
    for shape, (source, paragraphs) in SHAPES.items():
        texts = [post["text"] for post in PostReader(data / f"{source}.jsonl.gz", ReadSettings())]
        with TemporaryDirectory() as folder:
            posts, page, state, out = (Path(folder, name) for name in ("p.jsonl", "html", "s", "o"))
            posts.write_bytes(json_lines(forum(texts, paragraphs)))
            report = timed("report", posts, "-o", page)
            alerts = timed("alerts", posts, "--state", state, "-o", out)
            size = page.stat().st_size / 1e6
            print(f"| {shape} | {report:.1f} s | {size:.1f} MB | {alerts:.1f} s |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
