"""Language detection against Twitter's labels and parallel sentences, beside langid.

Usage: python benchmarks/text_quality.py DATA_FOLDER
"""

import gzip
import json
import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path

import langid
from processes import header, row
from sklearn.metrics import f1_score

from emojikit.text.detection import detect_languages


def load(name, count=None):
    with gzip.open(Path(sys.argv[1], f"{name}.jsonl.gz")) as lines:
        return [json.loads(line) for line in islice(lines, count)]


def both(posts):
    texts = [post["text"] for post in posts]
    return detect_languages(texts), [langid.classify(text)[0] for text in texts]


def share(name, posts, wanted):
    row(
        name,
        len(posts),
        *(f"{100 * sum(a in wanted for a in answers) / len(posts):.1f}" for answers in both(posts)),
    )


header("measure", "posts", "emojikit", "langid")
stream = [post for post in load("stream_tweets") if not post["retweet"] and post["lang"] != "und"]
truth, answers = [post["lang"] for post in stream], both(stream)
for rows, part in ("all rows", slice(None)), ("odd rows", slice(1, None, 2)):
    for lang in "en", "ja":
        scores = (f1_score(truth[part], a[part], labels=[lang], average="macro") for a in answers)
        row(f"F1 for {lang}, {rows}", len(truth[part]), *(f"{100 * score:.1f}" for score in scores))
share("en_tweets kept by `--lang en`", load("en_tweets", 20_000), {"en", "und"})
sentences, pairs = load("langid_short"), defaultdict(dict)
for sentence in sentences:
    if "pair" in sentence:
        pairs[sentence["pair"]][sentence["lang"]] = sentence
differing = [pair for pair in pairs.values() if pair["zh"]["text"] != pair["yue"]["text"]]
for lang in "yue", "zh":
    share(f"{lang} found, in pairs that differ", [pair[lang] for pair in differing], {lang})
share(
    "traditional Mandarin called zh",
    [s for s in sentences if s["lang"] == "zh" and s.get("script") == "Hant"],
    {"zh"},
)
