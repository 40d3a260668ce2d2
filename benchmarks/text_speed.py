"""`filter | tokenize` beside its peers, as whole processes on every core.

Usage: python benchmarks/text_speed.py DATA_FOLDER [--posts N] [--skip N] [--repeats N] [--lang L]
"""

import argparse
import gzip
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from processes import header, row

CORPORA = {"en": "en_tweets", "zh": "zh_weibo_timelines", "ja": "ja_tweets"}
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
        "emojikit, pipe": f"{emojikit} filter {posts} --lang {lang} | {emojikit} tokenize",
        "emojikit, Python": f'{python} -c "{API}" {posts} {lang}',
        **{peer: f"{python} -W ignore {peers} {peer} {lang} {posts}" for peer in PEERS[lang]},
    }


def timed(command, output):
    start = time.perf_counter()
    with output.open("wb") as file:
        subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=file, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=100_000)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=3, help="the best is reported")
    parser.add_argument("--lang", nargs="*", default=list(CORPORA))
    arguments = parser.parse_args()
    header("language", "program", "seconds", "posts/s", "kept", "times the pipe's")
    with tempfile.TemporaryDirectory() as folder:
        posts, output = Path(folder, "posts.jsonl"), Path(folder, "tokens.jsonl")
        for lang in arguments.lang:
            with gzip.open(arguments.data / f"{CORPORA[lang]}.jsonl.gz") as lines:
                sample = list(islice(lines, arguments.skip, arguments.skip + arguments.posts))
            posts.write_bytes(b"".join(sample))
            ours = None
            for name, command in commands(lang, posts).items():
                seconds = timed(command, output)
                for _ in range(arguments.repeats - 1 if seconds < 10 else 0):
                    seconds = min(seconds, timed(command, output))
                ours, kept = ours or seconds, output.read_bytes().count(b"\n") / len(sample)
                rate = len(sample) / seconds
                row(
                    lang,
                    name,
                    f"{seconds:.2f}",
                    f"{rate:,.0f}",
                    f"{kept:.0%}",
                    f"{seconds / ours:.1f}",
                )


if __name__ == "__main__":
    main()
