"""What a classifier and its groups seem to find in labels that were drawn at random.

Usage: python benchmarks/classifiers_random_labels.py [DRAWS]

Each draw gives 140 real tweets one of six labels at random. An honest score is then no better
than guessing, and honest groups stand at the 50th percentile of random ones.
"""

import random
import sys
from tempfile import TemporaryDirectory

import pandas
from classifiers_common import DATA, read

import emojikit

POSTS, LABELS, GROUPS = 140, "abcdef", 3


def one_draw(texts, seed, folder):
    draw = random.Random(seed)
    posts = [{"text": text, "code": draw.choice(LABELS)} for text in draw.sample(texts, POSTS)]
    quickly = {"workers": 1, "resamples": 100}
    model = emojikit.train_classifier(
        posts, labels_from="field:code", split_by="post", output=f"{folder}/model", **quickly
    )
    scores = model.json("metrics")["test"]
    row = {"macro_f1 less chance": scores["macro_f1"] - 1 / len(LABELS)}
    try:
        (controls,) = emojikit.cluster(model, n_groups=GROUPS, **quickly).controls.values()
    except emojikit.EmojikitError:  # the probabilities never vary
        return row
    for name, found in controls["random"].items():
        row[f"{name}: percentile"] = found["percentile"]
        row[f"{name}: less random groups"] = found["chosen"] - found["mean"]
    return row | {"above the 95th percentile": row["macro_f1: percentile"] >= 95}


if __name__ == "__main__":
    texts = [post["text"] for post in read(DATA / "tweeteval_emoji/val.jsonl.gz")]
    with TemporaryDirectory() as folder:
        draws = range(int(sys.argv[1]) if sys.argv[1:] else 40)
        table = pandas.DataFrame(one_draw(texts, seed, folder) for seed in draws).astype(float)
    print(table.agg(["mean", "sem", "count"]).T.round(3))
