"""The usual ways to do what emojikit's classifiers do, each as a whole command.

Usage: python benchmarks/classifiers_peers.py PEER ARGUMENT...
"""

import json
import sys

from classifiers_common import read


def recipe_train(posts, model):
    """The SemEval-2018 winner's recipe, in scikit-learn."""
    import joblib
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    rows = read(posts)
    features = make_union(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 6), min_df=2, sublinear_tf=True),
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
    )
    pipeline = make_pipeline(features, LinearSVC(C=0.1, class_weight="balanced"))
    joblib.dump(pipeline.fit([r["text"] for r in rows], [r["label"] for r in rows]), model)


def recipe_predict(model, posts):
    import joblib

    rows, pipeline = read(posts), joblib.load(model)
    for start in range(0, len(rows), 20_000):
        batch = rows[start : start + 20_000]
        for row, label in zip(batch, pipeline.predict([r["text"] for r in batch]), strict=True):
            print(json.dumps({**row, "prediction": label}))


def trainer(name, posts, model, precision):
    """One epoch of transformers' Trainer, with dynamic padding and batches of 16."""
    import transformers as hf

    rows = read(posts)
    labels = sorted({row["label"] for row in rows})
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    examples = [
        {**tokenizer(r["text"], truncation=True, max_length=250), "label": labels.index(r["label"])}
        for r in rows
    ]
    network = hf.AutoModelForSequenceClassification.from_pretrained(name, num_labels=len(labels))
    settings = hf.TrainingArguments(
        model,
        num_train_epochs=1,
        per_device_train_batch_size=16,
        save_strategy="no",
        use_cpu=True,
        bf16=precision == "bfloat16",
    )
    run = hf.Trainer(network, settings, hf.DataCollatorWithPadding(tokenizer), examples)
    run.train()
    run.save_model()


def pipeline(model, posts, precision):
    import transformers as hf

    rows = read(posts)
    classify = hf.pipeline("text-classification", model, device="cpu", dtype=precision)
    for row, found in zip(rows, classify([r["text"] for r in rows], batch_size=32), strict=True):
        print(json.dumps({**row, "prediction": found["label"]}))


if __name__ == "__main__":
    peers = recipe_train, recipe_predict, trainer, pipeline
    {peer.__name__: peer for peer in peers}[sys.argv[1]](*sys.argv[2:])
