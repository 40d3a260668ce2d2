"""The scripts that people write in place of emojikit's smaller commands.

Usage: python benchmarks/peers.py PEER ARGUMENT...
"""

import json
import sys
from collections import Counter
from pathlib import Path


def field(path, name):
    with Path(path).open() as lines:
        return [json.loads(line)[name] for line in lines]


def count_emoji(posts):
    import emoji

    found = (one["emoji"] for text in field(posts, "text") for one in emoji.emoji_list(text))
    print(Counter(found).most_common())


def word2vec(tokens, min_count):
    """Five runs at gensim's fastest: from a text file, one worker a run, and runs side by side."""
    from concurrent.futures import ThreadPoolExecutor

    from gensim.models import Word2Vec

    def run(seed):
        settings = {"epochs": 10, "min_count": int(min_count), "workers": 1, "seed": seed}
        Word2Vec(corpus_file="tokens.txt", **settings).wv.save(f"run{seed}.kv")

    Path("tokens.txt").write_text("".join(" ".join(t) + "\n" for t in field(tokens, "tokens")))
    with ThreadPoolExecutor() as pool:
        list(pool.map(run, range(5)))


def most_similar(token):
    from gensim.models import KeyedVectors

    for seed in range(5):
        print(KeyedVectors.load(f"run{seed}.kv").most_similar(token))


def classification_report(predictions):
    from sklearn import metrics

    truth = [labels[0] for labels in field(predictions, "labels")]
    print(metrics.classification_report(truth, field(predictions, "prediction"), zero_division=0))


def to_csv(posts):
    import pandas

    pandas.read_json(posts, lines=True).to_csv("peer.csv")


if __name__ == "__main__":
    peers = count_emoji, word2vec, most_similar, classification_report, to_csv
    {peer.__name__: peer for peer in peers}[sys.argv[1]](*sys.argv[2:])
