"""The same posts read from each container: CPU time against JSONL's, and whether memory is flat.

Usage: python benchmarks/readers.py DATA_FOLDER [--large N] [--lang L...]
"""

import csv
import json
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pandas
from processes import header, row
from samples import arguments_in_scratch_folder, last_posts, write_jsonl

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings

GROWTH = 5
COUNTING = """
import sys
from emojikit.posts.reader import PostReader, ReadSettings
sum(PostReader(sys.argv[1], ReadSettings(workers=1)).map(len))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def write_table(name, posts, delimiter=",", **options):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(posts[0]), delimiter=delimiter, **options)
        writer.writeheader()
        writer.writerows(posts)


def write_json(name, document, indent=None):
    Path(name).write_text(json.dumps(document, ensure_ascii=False, indent=indent), "utf-8")


def write_zip(name, posts):
    write_jsonl("inner.jsonl", posts)
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("inner.jsonl")


def with_replies(posts):
    return [post | {"comments": posts[5 * n + 1 : 5 * n + 5]} for n, post in enumerate(posts[::5])]


def as_r_writes(post):
    text = "".join(c if c.isascii() else f"<U+{ord(c):08X}>" for c in post["text"])
    return post | {"text": text}


WRITERS = {
    **dict.fromkeys(("posts.jsonl", "posts.jsonl.gz", "posts.jsonl.zst"), write_jsonl),
    "posts.zip": write_zip,
    "posts.txt": lambda name, posts: Path(name).write_text("\n".join(p["text"] for p in posts)),
    "array.json": lambda name, posts: write_json(name, posts, indent=1),
    "wrapped.json": lambda name, posts: write_json(name, {"posts": posts}),
    "replies.jsonl": lambda name, posts: write_jsonl(name, with_replies(posts)),
    "posts.csv": write_table,
    "posts.tsv": lambda name, posts: write_table(name, posts, "\t"),
    "escaped.csv": lambda name, posts: write_table(name, list(map(as_r_writes, posts))),
    "posts.parquet": lambda name, posts: pandas.DataFrame(posts).to_parquet(name),
    "posts.xlsx": lambda name, posts: pandas.DataFrame(posts).to_excel(name, index=False),
}


def as_a_row(post):
    """A workbook cannot hold control characters, and a line of plain text no line break."""
    return {
        "id": post["id"],
        "author": post.get("author", "someone"),
        "created_at": post.get("created_at", "2023-04-09T12:00:00Z"),
        "text": " ".join(filter(str.isprintable, post["text"].split())).lstrip("=") or "?",
    }


def cpu_seconds(source):
    start = time.process_time()
    sum(PostReader(source, ReadSettings(workers=1)).map(len))
    return time.process_time() - start


def times_jsonl(source):
    """Taken in turns, so that a busy machine slows both alike."""
    own, plain = zip(*((cpu_seconds(source), cpu_seconds("posts.jsonl")) for _ in range(5)))  # noqa: B905
    return f"{min(own) / min(plain):.1f}"


def peak_megabytes(name):
    return int(subprocess.check_output([sys.executable, "-c", COUNTING, name])) // 1024


if __name__ == "__main__":
    with arguments_in_scratch_folder(__doc__) as given:
        for lang in given.lang:
            posts = list(map(as_a_row, last_posts(given.data, lang, given.large)))
            write_jsonl("posts.jsonl", posts)
            rate = len(posts) / min(cpu_seconds("posts.jsonl") for _ in range(5))
            header(
                f"{lang}, {rate:,.0f} posts/s", "× JSONL's time", "MB", f"MB, {GROWTH}× the posts"
            )
            row("dictionaries", times_jsonl(posts), "", "")
            row("DataFrame", times_jsonl(pandas.DataFrame(posts)), "", "")
            for name, write in WRITERS.items():
                write(name, posts)
                if is_streamed := not name.endswith(".xlsx"):
                    write(f"more-{name}", posts * GROWTH)
                grown = peak_megabytes(f"more-{name}") if is_streamed else ""
                row(name, times_jsonl(name), peak_megabytes(name), grown)
