"""Each step at one and at ten million posts: time, memory, disk, and the gain from a second worker.

Usage: python benchmarks/scale.py DATA_FOLDER WORK_FOLDER [--millions 1 10]

The posts are those of en_tweets, repeated. Each gets a word from an endless Zipf tail and a new
author's id now and then, so that the vocabulary and the tables of duplicates and authors grow.
"""

import argparse
import gzip
import multiprocessing
from itertools import cycle, islice
from pathlib import Path
from random import Random

import orjson
from processes import EMOJIKIT, header, measure, row
from xopen import xopen

AS_LETTERS = str.maketrans("0123456789", "bacedifogu")
STEPS = {
    "filter": "filter raw.jsonl.zst --lang en -o kept.jsonl.zst",
    "filter, dedupe and cap": "filter raw.jsonl.zst --lang en --dedupe "
    "--max-per-author 50 -o once.jsonl.zst",
    "tokenize": "tokenize kept.jsonl.zst -o tokens.jsonl.zst",
    "train-w2v, 2 runs of 1 epoch": "train-w2v tokens.jsonl.zst --runs 2 --epochs 1 "
    "--no-ladder -o w2v",
    "predict": "predict ../model kept.jsonl.zst --top 3 -o predicted.jsonl.zst",
}


def write_posts(source, path, count):
    random = Random(0)
    with gzip.open(source) as lines:
        texts = [orjson.loads(line)["text"] for line in lines]
    with xopen(path, "wb", threads=0) as file:
        for number, text in enumerate(islice(cycle(texts), count)):
            word = str(int(random.paretovariate(0.1)) % 10**9).translate(AS_LETTERS)
            author = str(random.randrange(1 + number // 4))
            post = {"id": str(number), "text": f"{text} {word}", "author": author}
            file.write(orjson.dumps(post, option=orjson.OPT_APPEND_NEWLINE))


def size(path):
    return sum(f.stat().st_size for f in [path, *path.rglob("*")] if f.is_file()) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--millions", type=float, nargs="+", default=[1, 10])
    parser.add_argument("--prepare", action="store_true", help="only write the inputs")
    arguments = parser.parse_args()
    folders = {millions: arguments.work / f"{millions:g}m" for millions in arguments.millions}
    for millions, folder in folders.items():
        if not (folder / "raw.jsonl.zst").exists():
            folder.mkdir(parents=True, exist_ok=True)
            # In a process of its own, or the steps would inherit this one's peak memory.
            task = (
                arguments.data / "en_tweets.jsonl.gz",
                folder / "raw.jsonl.zst",
                int(millions * 1e6),
            )
            writer = multiprocessing.Process(target=write_posts, args=task)
            writer.start()
            writer.join()
    if not (arguments.work / "model").exists():
        labelled = arguments.data.resolve() / "tweeteval_emoji/val.jsonl.gz"
        measure(
            [
                *EMOJIKIT,
                "train-classifier",
                labelled,
                "--labels-from",
                "field:label",
                "--split-by",
                "post",
                "-o",
                "model",
            ],
            arguments.work,
        )
    if arguments.prepare:
        return
    header("step", "million posts", "workers", "seconds", "core-seconds", "peak MB", "output MB")
    for millions, folder in folders.items():
        for name, command in STEPS.items():
            for workers in (1, 2) if millions <= 1 else (2,):
                seconds, cpu, memory = measure(
                    [*EMOJIKIT, *command.split(), "--workers", workers], folder
                )
                output = size(folder / command.split()[-1])
                row(
                    name,
                    f"{millions:g}",
                    workers,
                    f"{seconds:.1f}",
                    f"{cpu:.1f}",
                    f"{memory:.0f}",
                    f"{output:.0f}",
                )


if __name__ == "__main__":
    main()
