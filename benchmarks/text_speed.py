"""Filtering and tokenising beside the peers, as whole processes on every core.

Usage: python benchmarks/text_speed.py DATA_FOLDER [--posts N] [--skip N] [--repeats N] [--corpus C]
"""

import argparse
import gzip
import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from processes import header, row

CORPORA = ["en_tweets", "zh_weibo_timelines", "zh_weibo_covid_comments", "ja_tweets"]
PEERS = {
    "en": ["langid ekphrasis", "cld2 nltk"],
    "zh": ["langid jieba", "cld2 rjieba"],
    "ja": ["langid fugashi", "cld2 fugashi"],
}
API = (
    "import emojikit, sys; "
    "emojikit.tokenize(emojikit.filter(sys.argv[1], lang=sys.argv[2]), output='-')"
)


def commands(lang, posts):
    python, peers = shlex.quote(sys.executable), Path(__file__).with_name("text_peers.py")
    emojikit = f"{python} -m emojikit -q"
    return {
        "emojikit": f"{emojikit} filter {posts} --lang {lang} --tokenize",
        "emojikit, pipe": f"{emojikit} filter {posts} --lang {lang} | {emojikit} tokenize",
        "emojikit, Python": f'{python} -c "{API}" {posts} {lang}',
        **{
            f"{peer}, {library}": f"{python} -W ignore {peers} {peer} {lang} {posts} {library}"
            for peer in PEERS[lang]
            for library in ("json", "orjson")
        },
    }


def timed(command, output):
    """Seconds, and core-seconds."""
    start, before = time.perf_counter(), os.times()
    with output.open("wb") as file:
        subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=file, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=230_000)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=3, help="the best is reported")
    parser.add_argument("--corpus", nargs="*", default=CORPORA)
    parser.add_argument("--without", default="nothing", help="leave out programs, such as langid")
    arguments = parser.parse_args()
    header("corpus", "program", "seconds", "core-seconds", "posts/s", "kept", "times emojikit's")
    with tempfile.TemporaryDirectory() as folder:
        posts, output = Path(folder, "posts.jsonl"), Path(folder, "tokens.jsonl")
        for corpus in arguments.corpus:
            with gzip.open(arguments.data / f"{corpus}.jsonl.gz") as lines:
                sample = list(islice(lines, arguments.skip, arguments.skip + arguments.posts))
            posts.write_bytes(b"".join(sample))
            ours, written = None, set()
            for name, command in commands(corpus[:2], posts).items():
                if arguments.without in name:
                    continue
                times = timed(command, output)
                for _ in range(arguments.repeats - 1 if times[0] < 10 else 0):
                    times = min(times, timed(command, output))
                (seconds, core_seconds), tokens = times, output.read_bytes()
                if name.startswith("emojikit"):
                    written.add(hashlib.sha256(tokens).digest())
                ours, kept = ours or seconds, tokens.count(b"\n") / len(sample)
                figures = f"{seconds:.2f}", f"{core_seconds:.2f}", f"{len(sample) / seconds:,.0f}"
                row(corpus, name, *figures, f"{kept:.0%}", f"{seconds / ours:.1f}")
            if len(written) > 1:
                sys.exit("emojikit's three ways gave different bytes")


if __name__ == "__main__":
    main()
