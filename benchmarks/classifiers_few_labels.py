"""What 300 labels buy, and which to add. It works in the current folder.

Usage: python benchmarks/classifiers_few_labels.py mooc|weibo [DRAWS]

Each draw labels 300 posts at random, then twice 100 more: at random, or as --to-label picks them.
Its models are scored on 1,500 other posts.
"""

import random
import sys

import pandas
from classifiers_common import DATA, read

import emojikit
from emojikit.classify.scores import still_rises
from emojikit.text.fingerprint import fingerprint

FIRST, STEP, ROUNDS, POOL, TEST = 300, 100, 2, 1900, 1500
DATA_SETS = {
    "mooc": ("mooc_posts", lambda post: post["urgency"] >= 4),
    "weibo": ("zh_weibo_emotion_labelled", lambda post: post["label"]),
}
QUICKLY = {"workers": 1, "resamples": 300}


def train(posts):
    return emojikit.train_classifier(
        posts, labels_from="field:label", split_by="post", output="few", **QUICKLY
    )


def one_draw(pool, test):
    def score(model):
        return emojikit.evaluate(emojikit.predict(model, test, workers=1), **QUICKLY)

    model = train(pool[:FIRST])
    metrics, scores = model.json("metrics"), score(model)
    curve = [point["macro_f1"] for point in metrics["learning_curve"]]
    row = {"first": scores["macro_f1"], "cross-validated": curve[-1], "rise": curve[-1] - curve[0]}
    row["says that more should help"] = still_rises(metrics["learning_curve"], metrics["test"])
    if "true" in scores["labels"]:
        seen, true = metrics["test"]["question_marks"][0], scores["question_marks"][0]
        row |= {"F1 of urgent": scores["labels"]["true"]["f1"], "question marks": true["f1"]}
        row |= {"beats them": true["lead"] > 0, "shown to": seen["interval"][0] > 0}

    labelled = pool[:FIRST]
    for _ in range(ROUNDS):
        unread = [{"text": post["text"], "row": row} for row, post in enumerate(pool)]
        picked = emojikit.predict(model, unread, to_label=STEP, workers=1)
        labelled += [post | pool[post["row"]] for post in picked]
        model = train(labelled)
    row |= {"picked": score(model)["macro_f1"]}
    row |= {"picked, cross-validated": model.json("metrics")["test"]["macro_f1"]}
    row |= {"random": score(train(pool[: len(labelled)]))["macro_f1"]}
    return row | {"picked - random": row["picked"] - row["random"]}


def simulate(name, draws=20):
    file, label_of = DATA_SETS[name]
    distinct = {fingerprint(post["text"]): post for post in read(DATA / f"{file}.jsonl.gz")}
    posts = [{"text": post["text"], "label": label_of(post)} for post in distinct.values()]
    samples = (random.Random(draw).sample(posts, TEST + POOL) for draw in range(int(draws)))
    table = pandas.DataFrame(one_draw(s[TEST:], s[:TEST]) for s in samples).astype(float)
    print(table.agg(["mean", "sem", "min", "max"]).T.round(3))
    print("picking won", (table["picked - random"] > 0).sum(), "of", len(table), "draws")
    print("rises:", table["rise"].sort_values().round(3).tolist())


if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in DATA_SETS:
        sys.exit(__doc__)
    simulate(*sys.argv[1:])
