"""Language detection beside langid, Thai words beside ICU alone, and emoji-only posts.

Usage: python benchmarks/text_quality.py DATA_FOLDER
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import langid
from icu4py.breakers import WordBreaker
from processes import header, row
from sklearn.metrics import f1_score

import emojikit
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


def spans(text, words):
    """Where each word lies in the text. One that was respelled, such as <url>, lies nowhere."""
    end = 0
    for word in words:
        if (start := text.lower().find(word.lower(), end)) >= 0:
            yield start, (end := start + len(word))


def word_f1(posts, cut):
    right = total = 0
    for post, ours in zip(posts, cut, strict=True):
        ours, theirs = ([word for word in words if word.strip()] for words in (ours, post["words"]))
        right += len({*spans(post["text"], ours)} & {*spans(post["text"], theirs)})
        total += len(ours) + len(theirs)
    return f"{200 * right / total:.1f}"


header("word F1 in Thai", "posts", "emojikit", "ICU alone")
thai = load("th_segmented")
for rows, posts in ("all rows", thai), ("odd rows", thai[1::2]):
    ours = [post["tokens"] for post in emojikit.tokenize(posts)]
    icu = [list(WordBreaker(post["text"], "th")) for post in posts]
    row(rows, len(posts), word_f1(posts, ours), word_f1(posts, icu))


def emoji_by_kind(name, lang):
    """The uses of emoji in posts with letters (True) and without (False)."""
    uses = Counter()
    for post in emojikit.filter(Path(sys.argv[1], f"{name}.jsonl.gz"), lang=lang, tokenize=True):
        uses[post["lang"] != "und"] += len(post["emoji"])
    return uses


header("corpus", "--lang", "of the emoji kept, in posts without letters", "of such emoji, kept")
for name, lang in (
    *(("stream_tweets", lang) for lang in ("th", "es", "ja")),
    ("geo_tweets", "en"),
    ("zh_weibo_covid_comments", "zh"),
):
    kept, with_all = emoji_by_kind(name, lang), emoji_by_kind(name, [lang, "und"])
    row(name, lang, f"{kept[False] / kept.total():.1%}", f"{kept[False] / with_all[False]:.1%}")
