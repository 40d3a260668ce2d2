"""The scores in docs/methods/classifiers.md. Models are left in the current folder.

Usage: python benchmarks/classifiers.py NAME... [-- OPTIONS for every train-classifier]
"""

import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from classifiers_common import BERT, DATA, MINILM, emojikit, published_splits, read, write

NAMES, _, EXTRA = (part.split() for part in " ".join(sys.argv[1:]).partition(" -- "))
TWEETEVAL = [*published_splits("tweeteval_emoji"), "--labels-from", "field:label"]
GOEMOTIONS = [*published_splits("goemotions"), "--labels-from", "field:labels", "--multi-label"]


def train(name, *arguments):
    used = emojikit("train-classifier", *arguments, *EXTRA, "-o", name, "--quiet")
    metrics = json.loads(Path(name, "metrics.json").read_text())
    test = metrics["test"]
    low, high = test["intervals"]["macro_f1"]
    print(
        f"{name}: macro-F1 {test['macro_f1']:.4f} ({low:.3f} to {high:.3f}), weighted "
        f"{test['weighted_f1']:.4f}, accuracy {test['accuracy']:.4f}, calibration error "
        f"{test['calibration']['error']:.4f}, majority {test['majority']['macro_f1']:.3f}, "
        f"{test['posts']} posts, {used.cpu_seconds:.0f} s of CPU",
        flush=True,
    )
    for kind, alone in metrics["baselines"].items():
        scores = alone["test"]
        print(f"  {kind} alone: macro-F1 {scores['macro_f1']:.4f}, McNemar {scores['mcnemar']}")
    return test


def compare(model, other):
    scores = json.loads(emojikit("evaluate", model, "--against", other).output)
    shown = {name: scores.get(name) for name in ("against", "mcnemar", "controls")}
    print(f"  {model} against {other}: {shown}", flush=True)


def group_and_retrain(name, cut, *arguments):
    emojikit("cluster", name, *cut, "-o", f"{name}.yaml")
    train(f"{name}-grouped", *arguments, "--groups", f"{name}.yaml")
    compare(f"{name}-grouped", name)


def whole_study(name, *arguments):
    train(name, *arguments)
    group_and_retrain(name, ["--n-groups", 8], *arguments)
    emojikit("predict", f"{name}-grouped", TWEETEVAL[2], "-o", f"{name}-predicted.jsonl")


def without_traces():
    def cleaned(path):
        posts = [
            {**p, "text": " ".join(p["text"].replace("\ufe0f", "").split())} for p in read(path)
        ]
        return write(f"clean-{path.stem}", posts)

    return [cleaned(item) if isinstance(item, Path) else item for item in TWEETEVAL]


def urgent_posts(count=None):
    posts = [{**p, "urgent": p["urgency"] >= 4} for p in read(DATA / "mooc_posts.jsonl.gz")]
    posts = random.Random(0).sample(posts, count or len(posts))
    path = write(f"urgent-{len(posts)}.jsonl", posts)
    return [path, "--labels-from", "field:urgent", "--split-by", "post", "--folds", 5]


def mooc():
    everything, few = urgent_posts(), urgent_posts(300)
    for name, arguments in {
        "mooc": everything,
        "mooc-new-course": [*everything, "--split-by", "course"],
        "mooc-300": few,
        "mooc-300-frozen": [*few, "--model", MINILM, "--freeze", "--blend"],
    }.items():
        scores = train(name, *arguments)
        urgent = scores["labels"]["true"]
        print(f"  F1 of urgent {urgent['f1']:.3f} {urgent['intervals']['f1']}")
        print(f"  against question marks: {scores['question_marks']}", flush=True)


def reactions():
    """Discord's ten commonest reactions, learnt from the earlier 80% of the messages with any."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline, make_union

    posts = [p for p in read(DATA / "discord_messages.jsonl.gz") if p.get("reactions")]
    posts.sort(key=lambda post: post["created_at"])
    cut = len(posts) * 4 // 5
    earlier, later = write("earlier.jsonl", posts[:cut]), write("later.jsonl", posts[cut:])
    options = ["--labels-from", "reactions", "--top-labels", 10, "--held-out", "scored.jsonl"]
    scores = train("reactions", earlier, "--test", later, "--folds", 5, *options)
    print(f"  guessing {scores['guessing_macro_f1']:.3f}, majority {scores['majority']}")
    print(f"  right on {scores['post_accuracy']:.3f} of the posts")

    scored, by_id = read("scored.jsonl"), {post["id"]: post for post in posts}
    learnt = [(p, r) for p in posts[:cut] for r in p["reactions"] if r in scores["labels"]]
    commonest = Counter(reaction for _, reaction in learnt).most_common(1)[0][0]

    def usual_for(field):
        counts = defaultdict(Counter)
        for post, reaction in learnt:
            counts[post[field]][reaction] += 1
        usual = {value: found.most_common(1)[0][0] for value, found in counts.items()}
        return [usual.get(by_id[post["id"]][field], commonest) for post in scored]

    features = make_union(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 6), min_df=2, sublinear_tf=True),
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
    )
    peer = make_pipeline(features, LogisticRegression(class_weight="balanced"))
    peer.fit([post["text"] for post, _ in learnt], [reaction for _, reaction in learnt])
    for name, predictions in {
        "TF-IDF and logistic regression": peer.predict([post["text"] for post in scored]).tolist(),
        "the author's commonest": usual_for("author"),
        "the channel's commonest": usual_for("channel"),
    }.items():
        pairs = zip(scored, predictions, strict=True)
        write("peer.jsonl", ({**post, "prediction": given} for post, given in pairs))
        found = json.loads(emojikit("evaluate", "peer.jsonl").output)
        print(f"  {name}: macro-F1 {found['macro_f1']:.3f}, right on {found['post_accuracy']:.3f}")


def paper():
    """The paper's comparison, on forum posts' urgency from 1 to 7, at a size for one core."""
    posts = random.Random(0).sample(read(DATA / "mooc_posts.jsonl.gz"), 2000)
    threads = random.Random(0).sample(read(DATA / "mooc_threads_unlabelled.jsonl.gz"), 300)
    data = [write("paper.jsonl", posts[:1000]), "--test", write("paper-test.jsonl", posts[1000:])]
    common = [*data, "--preset", "paper", "--labels-from", "field:urgency", "--max-tokens", 64]
    domain = ["--pretrain-on", write("paper-domain.jsonl", threads), "--pretrain-epochs", 1]
    train("paper-bilstm", *common, "--model", "bilstm", *domain)
    train("paper-bert-domain", *common, "--model", BERT, *domain)
    compare("paper-bert-domain", "paper-bilstm")
    train("paper-bert", *common, "--model", BERT)
    compare("paper-bert-domain", "paper-bert")
    adapted = ["--model", "paper-bert-domain/domain"]
    group_and_retrain("paper-bert-domain", ["--preset", "paper"], *common, *adapted)


BENCHMARKS = {
    "tweeteval-linear": lambda: whole_study("tweeteval-linear", *TWEETEVAL),
    "tweeteval-clean": lambda: train("tweeteval-clean", *without_traces()),
    "tweeteval-minilm": lambda: whole_study(
        "tweeteval-minilm", *TWEETEVAL, "--model", MINILM, "--epochs", 1
    ),
    "tweeteval-roberta": lambda: train(
        "tweeteval-roberta",
        *TWEETEVAL,
        "--model",
        "FacebookAI/roberta-base",
        "--epochs",
        2,
        "--blend",
    ),
    "goemotions-linear": lambda: train("goemotions-linear", *GOEMOTIONS),
    "goemotions-encoder": lambda: train(
        "goemotions-encoder",
        *GOEMOTIONS,
        "--model",
        MINILM,
        "--epochs",
        2,
        "--blend",
    ),
    "weibo": lambda: train(
        "weibo",
        DATA / "zh_weibo_emotion_labelled.jsonl.gz",
        "--labels-from",
        "field:label",
        "--split-by",
        "post",
    ),
    "mooc": mooc,
    "reactions": reactions,
    "paper": paper,
}

if __name__ == "__main__":
    if not NAMES or set(NAMES) - set(BENCHMARKS):
        sys.exit(f"{__doc__}\nNames: {', '.join(BENCHMARKS)}")
    for benchmark in NAMES:
        BENCHMARKS[benchmark]()
