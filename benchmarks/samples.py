"""The posts that `make bench` times: the last of each corpus, to which nothing was tuned."""

import argparse
import gzip
import json
import os
import tempfile
from collections import deque
from contextlib import contextmanager
from pathlib import Path

from xopen import xopen

CORPORA = {"en": "en_tweets", "zh": "zh_weibo_covid_comments", "ja": "ja_tweets"}
SMALL = 100


def last_posts(data, lang, count):
    with gzip.open(data / f"{CORPORA[lang]}.jsonl.gz") as lines:
        return [json.loads(line) for line in deque(lines, count)]


def write_jsonl(path, posts):
    with xopen(path, "wt", threads=0) as file:
        file.writelines(json.dumps(post, ensure_ascii=False) + "\n" for post in posts)


@contextmanager
def arguments_in_scratch_folder(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=lambda name: Path(name).resolve())
    parser.add_argument("--large", type=int, default=40_000)
    parser.add_argument("--lang", nargs="+", default=list(CORPORA))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        yield arguments
