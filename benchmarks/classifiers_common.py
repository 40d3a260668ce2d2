"""What the benchmarks of classifiers share: the data, and commands run with a clock on them."""

import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

DATA = Path(os.environ.get("EMOJIKIT_DATA", Path(__file__).resolve().parents[2] / "shared/data"))
BERT = "google-bert/bert-base-uncased"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float


def run(*arguments, output=subprocess.PIPE):
    """Python with these arguments, as a process of its own."""
    before, started = os.times(), time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    printed = subprocess.run(command, check=True, stdout=output, text=True).stdout
    return Run(printed, time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4]))


def emojikit(*arguments, **options):
    return run("-m", "emojikit", *arguments, **options)


def read(path):
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rb") as lines:
        return [json.loads(line) for line in lines]


def write(path, posts):
    Path(path).write_text("".join(json.dumps(post) + "\n" for post in posts))
    return path


def published_splits(name):
    """The arguments that train on a data set's own three files."""
    train, valid, test = (DATA / name / f"{split}.jsonl.gz" for split in ("train", "val", "test"))
    return [train, "--valid", valid, "--test", test]
