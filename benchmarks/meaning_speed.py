"""The time and memory of `compare` on posts, as they grow.

    python benchmarks/meaning_speed.py DATA [--sizes 124000 10000000] [--peer meaning.py]

Beyond the corpus's size its posts repeat. A peer is a plain implementation of the test, with a
function test(vectors, group, authors, used). It gets the first size, with scikit-learn's LSA.
"""

import argparse
import gzip
import json
import runpy
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from processes import EMOJIKIT, header, measure, row
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

from emojikit.embeddings.post_vectors import without_emoji
from emojikit.text.emoji import find_emoji, fold_tones


def write_posts(path, texts, count):
    with path.open("w", encoding="utf-8") as file:
        for n, text in enumerate(islice(cycle(texts), count)):
            file.write(json.dumps({"text": text, "side": "ab"[n % 2]}, ensure_ascii=False) + "\n")


def time_peer(peer, path):
    """Seconds and core-seconds, from the file to the p values, and for the test alone."""
    test, clocks = runpy.run_path(peer)["test"], [(time.perf_counter(), time.process_time())]
    with path.open(encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    weights = TfidfVectorizer(min_df=2).fit_transform(map(without_emoji, texts))
    vectors = TruncatedSVD(100, random_state=0).fit_transform(weights)
    emoji = [{*map(fold_tones, find_emoji(text))} for text in texts]
    used = MultiLabelBinarizer(sparse_output=True).fit_transform(emoji).astype(np.uint8).toarray()
    clocks.append((time.perf_counter(), time.process_time()))
    tested, _, _ = test(vectors, np.arange(len(texts)) % 2, np.arange(len(texts)), used)
    spans = np.subtract((time.perf_counter(), time.process_time()), clocks)
    for name, span in zip(("peer", "its test alone"), spans, strict=True):
        row(name, f"{len(texts):,}", len(tested), *span.round(1), "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[12_000, 124_000, 1_000_000])
    parser.add_argument("--peer")
    arguments = parser.parse_args()
    with gzip.open(arguments.data / "en_tweets.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in lines][::-1]
    header("", "posts", "emoji tested", "seconds", "core-seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        for size in arguments.sizes:
            write_posts(path := Path(folder, "posts.jsonl"), texts, size)
            used = measure([*EMOJIKIT, "compare", path, "--by", "side", "-o", "out"], folder)
            [pair] = json.loads(Path(folder, "out", "summary.json").read_bytes())["pairs"]
            row("emojikit", f"{size:,}", pair["tested"], *np.round(used, 1))
        if arguments.peer:  # last, since a new process begins with this one's peak of memory
            write_posts(path, texts, arguments.sizes[0])
            time_peer(arguments.peer, path)
