"""Time and size of the dashboard and of `alerts`, on 100,000 posts in four shapes of forum.

    python benchmarks/dashboard_speed.py DATA [SHAPE]

The texts are real. Their tags, predictions, dates and places are drawn at random.
"""

import os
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
# The source of the texts, and how many paragraphs there are. Posts on paragraphs are tagged.
SHAPES = {
    "untagged": ("mooc_threads_unlabelled", 0),
    "many questions": ("mooc_posts", 0),
    "Chinese": ("zh_weibo_timelines", 0),
    "tagged and predicted": ("mooc_threads_unlabelled", 2000),
}


def forum(texts: list[str], paragraphs: int) -> Iterator[dict[str, Any]]:
    draw, start = random.Random(0), datetime(2024, 1, 8)
    for number in range(POSTS):
        head = number - number % 4
        post = {
            "id": f"p{number}",
            "text": draw.choice(texts),
            "author": f"s{draw.randrange(2000)}",
            "created_at": f"{start + timedelta(minutes=3 * number):%Y-%m-%dT%H:%M:%SZ}",
            "thread": f"p{head}",
            "parent": f"p{head}" if head != number else None,
            "url": f"https://forum.example/d/{head}#p{number}",
        }
        if paragraphs:
            chapter, paragraph = divmod(head // 4 % paragraphs, 50)
            guess = draw.choice(FORUM_TAGS)
            post |= {
                "text": f"{post['text']} {draw.choice(FORUM_TAGS)}",
                "document": f"chapter{chapter}",
                "anchor": f"/html/body/p[{paragraph + 1}]",
                "prediction": guess,
                "probabilities": {tag: 0.9 if tag == guess else 0.01 for tag in FORUM_TAGS},
            }
        yield post


def write_forum(data: Path, shape: str, path: Path) -> None:
    source, paragraphs = SHAPES[shape]
    texts = [post["text"] for post in PostReader(data / f"{source}.jsonl.gz", ReadSettings())]
    path.write_bytes(json_lines(forum(texts, paragraphs)))


def timed(*arguments: str | Path) -> str:
    began, before = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, "-m", "emojikit", "-q", *arguments], check=True)
    return f"{time.perf_counter() - began:.1f} s ({sum(os.times()[2:4]) - before:.1f} s CPU)"


def main(data: Path, shapes: list[str]) -> None:
    print(
        "| forum | `report` | page | `--examples 3` | `alerts`, first night |\n" + "|---" * 5 + "|"
    )
    for shape in shapes or SHAPES:
        with TemporaryDirectory() as folder:
            posts, page, state, out = (Path(folder, name) for name in ("p.jsonl", "html", "s", "o"))
            write_forum(data, shape, posts)
            report = timed("report", posts, "-o", page)
            size = page.stat().st_size / 1e6
            quoting = timed("report", posts, "--examples", "3", "-o", page)
            alerts = timed("alerts", posts, "--state", state, "--top", "10", "-o", out)
            print(f"| {shape} | {report} | {size:.1f} MB | {quoting} | {alerts} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
