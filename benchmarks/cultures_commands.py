"""Seconds for each step from `train-w2v` on, as a command and as a Python call.

    python benchmarks/cultures_commands.py TOKENS.jsonl [POSTS...]

Each corpus has so many posts from the file: by default 100, then 100,000.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from itertools import islice
from pathlib import Path

import emojikit

STEPS = [
    ("train-w2v", ["a.jsonl"], {"output": "a.w2v"}),
    ("liwc-project", ["a.w2v"], {"output": "a.liwc"}),
    ("compare", [["a.liwc", "b.liwc"]], {"output": "ab"}),
    ("neighbors", ["😂", ["a.w2v", "b.w2v"]], {}),
    ("export", ["ab"], {"output": "tables"}),
    ("export", ["a.w2v"], {"output": "a.vec"}),
]


def seconds(job, *arguments, **options):
    start = time.perf_counter()
    job(*arguments, **options)
    return time.perf_counter() - start


def command_line(step, arguments, options):
    words = [word for each in arguments for word in (each if isinstance(each, list) else [each])]
    flags = [f"--{name}={value}" for name, value in options.items()]
    return [sys.executable, "-m", "emojikit", step, "--quiet", *words, *flags]


def main(tokens, *sizes):
    tokens = Path(tokens).resolve()
    for size in map(int, sizes or (100, 100_000)):
        with tempfile.TemporaryDirectory() as folder, chdir(folder), tokens.open("rb") as lines:
            for name in "ab":
                Path(f"{name}.jsonl").write_bytes(b"".join(islice(lines, size)))
            emojikit.liwc_project(emojikit.train_w2v("b.jsonl", output="b.w2v"), output="b.liwc")
            for step, arguments, options in STEPS:
                line = command_line(step, arguments, options)
                command = seconds(subprocess.run, line, check=True, stdout=subprocess.DEVNULL)
                call = seconds(getattr(emojikit, step.replace("-", "_")), *arguments, **options)
                print(f"{size:>9,} posts  {command:6.2f} s, in Python {call:6.2f} s ", *line[3:])


if __name__ == "__main__":
    main(*sys.argv[1:])
