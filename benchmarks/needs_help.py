"""How well the built-in model finds posts that need help, and what a course's labels add.

Usage: python benchmarks/needs_help.py DATA [accuracy|labels|speed]

Designs were chosen on the even rows of mooc_posts and lecture_comments, counting from 0, and on
the codes that are no random sample. Every score here is on the other rows.
"""

import gzip
import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline

import emojikit
from emojikit.classify.annotation.label_file import answer_in
from emojikit.classify.needs_help import model, rebuild
from emojikit.classify.needs_help.adaptation import AdaptedModel
from emojikit.classify.needs_help.labels import THRESHOLD
from emojikit.classify.question_marks import has_question_mark

DATA = Path(sys.argv[1])
SIZES, DRAWS = (25, 50, 100, 200, 400), 10


def read(name, needs_help=None):
    with (gzip.open if name.endswith(".gz") else open)(DATA / name, "rb") as file:
        posts = pandas.DataFrame(map(json.loads, file))
    return posts.assign(truth=needs_help) if needs_help else posts


def rated():
    return {
        "mooc_posts": read("mooc_posts.jsonl.gz", lambda posts: posts.urgency >= 4),
        "lecture_comments": read("lecture_comments.jsonl.gz", lambda p: p.confusion.astype(bool)),
    }


def peer(posts):
    """What one would write with scikit-learn, starting from nothing."""
    ngrams = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+|[?!]", sublinear_tf=True)
    return make_pipeline(ngrams, LogisticRegression(C=10)).fit(posts.text, posts.truth)


def show(title, table):
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def ranking(texts, truth, scores):
    resamples = np.random.default_rng(0).integers(len(truth), size=(300, len(truth)))
    low, high = np.percentile(
        [average_precision_score(truth[rows], scores[rows]) for rows in resamples], [2.5, 97.5]
    )
    return {
        "posts": len(truth),
        "share": truth.mean(),
        "question marks": average_precision_score(truth, [*map(has_question_mark, texts)]),
        "built-in": average_precision_score(truth, scores),
        "low": low,
        "high": high,
    }


def accuracy():
    whole = rated()
    sets = {name: posts[1::2] for name, posts in whole.items()}
    codes = read("mooc_threads_codes.jsonl", lambda posts: posts.code == "confused")
    threads = read("mooc_threads_unlabelled.jsonl.gz")[["id", "text"]]
    sets["mooc_threads_codes"] = codes[codes["sample"] == "random"].merge(threads, on="id")
    trained, rows = peer(whole["mooc_posts"][::2]), {}
    for name, posts in sets.items():
        chances, truth = model.probabilities([*posts.text]), posts.truth.to_numpy()
        rows[name] = ranking(posts.text, truth, chances) | {
            "peer": average_precision_score(truth, trained.decision_function(posts.text)),
            "precision": truth[chances >= THRESHOLD].mean(),
            "recall": (chances >= THRESHOLD)[truth].mean(),
        }
        bands = pandas.cut(chances, [0, 0.1, 0.25, 0.5, 0.75, 1])
        groups = pandas.DataFrame({"chance": chances, "share": truth}).groupby(bands, observed=True)
        show(f"Calibration on {name}", groups.mean().assign(posts=groups.size()))
    show(
        "Average precision (the peer learnt the even rows of mooc_posts)", pandas.DataFrame(rows).T
    )

    examples = rebuild.read_examples()
    held_out = pandas.DataFrame(examples).assign(
        score=rebuild.held_out_scores(examples, rebuild.read_cues())
    )
    print("\nExamples:", held_out.file.str[:2].value_counts().to_dict())
    rows = {
        language: ranking(own.text, (own.mark == "+").to_numpy(), own.score.to_numpy())
        for language, own in held_out[held_out.mark != "~"].groupby(held_out.file.str[:2])
    }
    show("The model-written examples, cross-validated", pandas.DataFrame(rows).T)


def labels():
    for name, posts in rated().items():
        pool, test = posts[::2], posts[1::2][:2000]
        none = average_precision_score(test.truth, model.log_odds([*test.text]))
        rows = [row for draw in range(DRAWS) for row in one_draw(pool, test, draw)]
        draws = pandas.DataFrame(rows)
        draws["below"] = draws.score < none
        summary = draws.groupby(["labels", "how"]).agg(
            mean=("score", "mean"), worst=("score", "min"), below_none=("below", "sum")
        )
        show(f"{name}: {none:.3f} with no labels; {DRAWS} draws", summary)


def one_draw(pool, test, seed):
    asked = emojikit.label(pool, ask=lambda q: q.post["truth"], count=max(SIZES), seed=seed).posts
    asked["truth"] = [answer_in({"labels": labels}) for labels in asked.labels]
    shuffled = pool.sample(max(SIZES), random_state=seed)
    for size in SIZES:
        scores = {
            how: AdaptedModel.fit([*posts.text], posts.truth.to_numpy()).log_odds([*test.text])
            for how, posts in (("label's picks", asked[:size]), ("random", shuffled[:size]))
        }
        if shuffled.truth[:size].nunique() == 2:
            scores["peer, random"] = peer(shuffled[:size]).decision_function(test.text)
        for how, found in scores.items():
            yield {"labels": size, "how": how, "score": average_precision_score(test.truth, found)}


def speed():
    posts = rated()["mooc_posts"]
    texts = [*posts.text.sample(100_000, replace=True, random_state=0)]
    for name, score in ("built-in", model.probabilities), ("peer", peer(posts).predict_proba):
        score(texts[:10])
        start = time.process_time()
        score(texts)
        print(f"{name}: {time.process_time() - start:.1f} CPU seconds for 100,000 posts")


if __name__ == "__main__":
    for part in accuracy, labels, speed:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part()
