"""Whole commands beside their peers, in the current folder.

Usage: python benchmarks/classifiers_speed.py NAME...

linear-predicting needs linear-training's models, and the other two for bert need bert-training's.
Both sides of a race get the same number format: the one that is faster on this processor.
"""

import json
import sys
from itertools import cycle, islice
from pathlib import Path

from classifiers_common import BERT, DATA, emojikit, read, run, write

PEERS = Path(__file__).with_name("classifiers_peers.py")
TRAIN, VALID, TEST = (DATA / f"tweeteval_emoji/{s}.jsonl.gz" for s in ("train", "val", "test"))
LABELS = ["--labels-from", "field:label", "--quiet"]


def race(title, ours, peer):
    with Path("output.jsonl").open("wb") as file:  # a pipe would time this script's reading too
        found, usual = emojikit(*ours, output=file), run(PEERS, *peer, output=file)
    print(
        f"{title}: {found.seconds:.2f} s against {usual.seconds:.2f} s, "
        f"{usual.seconds / found.seconds:.1f}× (CPU {found.cpu_seconds:.1f} and "
        f"{usual.cpu_seconds:.1f} s)",
        flush=True,
    )


def sample(path, count):
    return write(f"{path.name.split('.')[0]}-{count}.jsonl", islice(cycle(read(path)), count))


def linear_training():
    emojikit("train-classifier", sample(TRAIN, 300), *LABELS, "-o", "linear")  # compiles, once
    ours = ["train-classifier", TRAIN, "--valid", VALID, *LABELS, "-o", "linear"]
    race("linear, training on 45,000", ours, ["recipe_train", TRAIN, "recipe"])


def linear_predicting():
    for count in 100, 500_000:
        posts = sample(TEST, count)
        ours = ["predict", "linear", posts, "--quiet"]
        race(f"linear, predicting {count:,}", ours, ["recipe_predict", "recipe", posts])


def faster_format():
    from emojikit.classify.models.devices import Device
    from emojikit.classify.settings import Hardware

    return "bfloat16" if Device.choose(Hardware(device="cpu")).bfloat16 else "float32"


def bert_training():
    posts = sample(TRAIN, 1000)
    ours = ["train-classifier", posts, "--valid", sample(VALID, 50), *LABELS, "-o", "bert"]
    ours += ["--model", BERT, "--epochs", 1, "--batch-size", 16, "--min-label-posts", 1]
    ours += ["--precision", precision := faster_format()]
    peer = ["trainer", BERT, posts, "trained", precision]
    race(f"bert-base, an epoch on 1,000, in {precision}", ours, peer)


def bert_predicting():
    posts = sample(TEST, 2000)
    ours = ["predict", "bert", posts, "--quiet", "--precision", precision := faster_format()]
    peer = ["pipeline", "trained", posts, precision]
    race(f"bert-base, predicting 2,000, in {precision}", ours, peer)


def bert_precision():
    """What bfloat16 changes."""
    for precision in "float32", "bfloat16":
        output = f"{precision}.jsonl"
        arguments = ["bert", sample(TEST, 2000), "--precision", precision, "-o", output, "--quiet"]
        used = emojikit("predict", *arguments)
        scores = json.loads(emojikit("evaluate", output).output)
        pairs = zip(read(output), read("float32.jsonl"), strict=True)
        changed = sum(ours["prediction"] != exact["prediction"] for ours, exact in pairs)
        print(
            f"{precision}: macro-F1 {scores['macro_f1']:.4f}, "
            f"weighted {scores['weighted_f1']:.4f}, "
            f"{changed} of 2,000 predictions changed, {used.cpu_seconds:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    functions = linear_training, linear_predicting, bert_training, bert_predicting, bert_precision
    benchmarks = {function.__name__.replace("_", "-"): function for function in functions}
    if not sys.argv[1:] or set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"{__doc__}\nNames: {', '.join(benchmarks)}")
    for benchmark in sys.argv[1:]:
        benchmarks[benchmark]()
