"""The same posts read from each container, on one core.

Usage: python benchmarks/readers.py DATA_FOLDER [--large N] [--lang L...]
"""

import csv
import json
from pathlib import Path

import openpyxl
from processes import header, row, timed
from samples import arguments_in_scratch_folder, last_posts, write_jsonl

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings

SUFFIXES = "jsonl txt jsonl.gz jsonl.zst jsonl.xz jsonl.bz2 json csv tsv xlsx".split()


def write_each(posts):
    for suffix in SUFFIXES:
        if suffix.startswith("jsonl"):
            write_jsonl(f"posts.{suffix}", posts)
    Path("posts.json").write_text(json.dumps(posts, ensure_ascii=False, indent=1))
    Path("posts.txt").write_text("\n".join(post["text"] for post in posts))
    table = [list(posts[0]), *(list(post.values()) for post in posts)]
    for name, delimiter in ("posts.csv", ","), ("posts.tsv", "\t"):
        with Path(name).open("w", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(table)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in table:
        sheet.append(cells)
    book.save("posts.xlsx")


def as_a_row(post):
    """A workbook cannot hold control characters, and a line of plain text no line break."""
    return {
        "id": post["id"],
        "author": post.get("author", "someone"),
        "created_at": post.get("created_at", "2023-04-09T12:00:00Z"),
        "text": " ".join(filter(str.isprintable, post["text"].split())).lstrip("="),
    }


def count_posts(path):
    return sum(PostReader(path, ReadSettings(workers=1)).map(len))


if __name__ == "__main__":
    with arguments_in_scratch_folder(__doc__) as given:
        header("", "JSONL, posts/s", *(suffix.split(".")[-1] for suffix in SUFFIXES[1:]))
        for lang in given.lang:
            posts = list(map(as_a_row, last_posts(given.data, lang, given.large)))
            write_each(posts)
            plain, *others = (
                min(timed(count_posts, f"posts.{suffix}") for _ in range(5)) for suffix in SUFFIXES
            )
            row(lang, f"{len(posts) / plain:,.0f}", *(f"{s / plain:.1f}" for s in others))
