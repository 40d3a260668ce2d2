"""Every command through the CLI and through Python, on a small and a large input; and each reader.

Usage: python benchmarks/commands.py DATA_FOLDER [--large N] [--only start readers commands]

The posts are the last of each corpus, which no other benchmark uses.
"""

import argparse
import csv
import gzip
import json
import os
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import openpyxl
from processes import EMOJIKIT, header, measure, row
from xopen import xopen

import emojikit
from emojikit.posts.options import ReadOptions
from emojikit.posts.reader import PostReader

CORPORA = {"en": "en_tweets", "zh": "zh_weibo_covid_comments", "ja": "ja_tweets"}
PAPERS_LIBRARIES = {"en": "langid ekphrasis", "zh": "langid jieba", "ja": "langid fugashi"}
SMALL = 100


def last_posts(data, name, count):
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in deque(lines, count)]


def write_jsonl(path, posts):
    with xopen(path, "wt", threads=0) as file:
        file.writelines(json.dumps(post, ensure_ascii=False) + "\n" for post in posts)


def best(command, repeats=5):
    return min(measure(command, ".")[0] for _ in range(repeats))


def start(data, large):
    header("start-up", "seconds", "peer", "its seconds", "ratio")
    imports, helped = (
        best([sys.executable, "-c", "import typer, rich"]),
        best([*EMOJIKIT[:3], "--help"]),
    )
    row(
        "`--help`",
        f"{helped:.3f}",
        "importing typer and rich",
        f"{imports:.3f}",
        f"{helped / imports:.2f}",
    )
    for lang, corpus in CORPORA.items():
        write_jsonl("small.jsonl", last_posts(data, corpus, SMALL))
        program = " ".join(EMOJIKIT)
        ours = best(
            ["bash", "-c", f"{program} filter small.jsonl --lang {lang} | {program} tokenize"]
        )
        peer = Path(__file__).with_name("text_peers.py")
        theirs = best(
            [
                sys.executable,
                "-W",
                "ignore",
                peer,
                *PAPERS_LIBRARIES[lang].split(),
                lang,
                "small.jsonl",
            ],
            2,
        )
        row(
            f"`filter \\| tokenize`, 100 posts, {lang}",
            f"{ours:.2f}",
            PAPERS_LIBRARIES[lang],
            f"{theirs:.2f}",
            f"{ours / theirs:.2f}",
        )


def readers(data, large):
    # A workbook cannot hold control characters, and a line of plain text no line break.
    posts = [
        {
            "id": p["id"],
            "author": p["author"],
            "created_at": p["created_at"],
            "text": " ".join(filter(str.isprintable, p["text"].split())),
        }
        for p in last_posts(data, CORPORA["ja"], large)
    ]
    for suffix in "", ".gz", ".zst", ".xz", ".bz2":
        write_jsonl(f"posts.jsonl{suffix}", posts)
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

    header("container", "posts/s on one core", "times JSONL's time")
    plain = None
    for suffix in "jsonl jsonl.gz jsonl.zst jsonl.xz jsonl.bz2 json csv tsv txt xlsx".split():
        seconds = min(timed(count_posts, f"posts.{suffix}") for _ in range(3))
        plain = plain or seconds
        row(suffix, f"{len(posts) / seconds:,.0f}", f"{seconds / plain:.1f}")


def count_posts(path):
    return sum(PostReader(path, ReadOptions(workers=1)).map(len))


def timed(call, *arguments, **options):
    began = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - began


def steps(lang):
    yield "filter", ["posts.jsonl"], {"lang": lang, "output": "kept.jsonl"}
    yield "tokenize", ["kept.jsonl"], {"output": "tokens.jsonl"}
    yield "stats", ["kept.jsonl"], {}
    yield (
        "train-w2v",
        ["tokens.jsonl"],
        {"min_count": 1 if Path("kept.jsonl").stat().st_size < 1e6 else 5, "output": "a.w2v"},
    )
    yield "liwc-project", ["a.w2v"], {"lang": lang, "output": "a.liwc"}
    yield "neighbors", ["!", "a.w2v"], {}
    yield "export", ["a.liwc"], {"output": "tables"}
    Path("b.liwc").unlink(missing_ok=True)
    Path("b.liwc").symlink_to("a.liwc")
    yield "compare", [["a.liwc", "b.liwc"]], {"output": "compared"}
    yield "report", ["compared"], {"output": "compared.html"}
    yield "train-classifier", ["labelled.jsonl"], {"labels_from": "field:label", "output": "model"}
    yield "predict", ["model", "labelled.jsonl"], {"output": "predicted.jsonl"}
    yield "evaluate", ["predicted.jsonl"], {}
    yield "cluster", ["model"], {"output": "groups.yaml"}
    yield (
        "alerts",
        ["predicted.jsonl"],
        {"affect": "short", "state": "state", "output": "alerts.jsonl"},
    )


def commands(data, large):
    times = {}
    for lang, corpus in CORPORA.items():
        for count in SMALL, large:
            posts = last_posts(data, corpus, count)
            write_jsonl("posts.jsonl", posts)
            # Any three labels serve for timing.
            write_jsonl(
                "labelled.jsonl",
                (
                    {
                        **p,
                        "label": "link"
                        if "/" in p["text"]
                        else "short"
                        if len(p["text"]) < 30
                        else "long",
                    }
                    for p in posts
                ),
            )
            for name, arguments, options in steps(lang):
                words = [w for a in arguments for w in (a if isinstance(a, list) else [a])]
                flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
                Path("state").unlink(missing_ok=True)
                by_shell = measure([*EMOJIKIT, name, *words, *flags], ".")[0]
                Path("state").unlink(missing_ok=True)
                by_python = timed(getattr(emojikit, name.replace("-", "_")), *arguments, **options)
                times.setdefault(name, []).append(f"{by_shell:.2f} / {by_python:.2f}")
    header(
        "seconds: CLI / Python",
        *(f"{lang} {count:,}" for lang in CORPORA for count in (SMALL, large)),
    )
    for name, cells in times.items():
        row(f"`{name}`", *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda name: Path(name).resolve())
    parser.add_argument("--large", type=int, default=50_000)
    parser.add_argument("--only", nargs="+", default=["start", "readers", "commands"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in given.only:
            {"start": start, "readers": readers, "commands": commands}[part](
                given.data, given.large
            )
