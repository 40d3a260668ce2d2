"""How much of real posts each built-in lexicon covers, and how it agrees with people's labels.

Usage: python benchmarks/lexicons.py DATA [LANGUAGE...]
"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path

from processes import header, row

import emojikit
from emojikit.lexicons.ekman import ekman_words
from emojikit.lexicons.formats import builtin_lexicon
from emojikit.lexicons.matching import match_vocabulary
from emojikit.text.tokenizer import Tokenizer

CORPORA = {
    "en": "en_tweets",
    "zh": "zh_weibo_timelines",
    "ja": "ja_tweets",
    "es": "es_tweets",
    "pt": "pt_tweets",
    "ar": "ar_tweets",
    "ko": "stream_tweets",
    "th": "th_wisesight",
}
LABELS = {
    "es": {
        "Anger": "anger",
        "Sad": "sadness",
        "Joy": "joy",
        "Fear": "fear",
        "Disgust": "disgust",
        "Surprise": "surprise",
    },
    "th": {"Posemo": "pos", "Negemo": "neg"},
}


def main(data, languages):
    header("language", "posts", "entries", "found", "of words", "of posts", "Ekman's", "labels")
    for lang in languages:
        source = data / f"{CORPORA[lang]}.jsonl.gz"
        stream = emojikit.tokenize(emojikit.filter(source, lang=lang, dedupe=True))
        posts = [(post["tokens"], post.get("label")) for post in stream]
        counts = Counter(token for tokens, _ in posts for token in tokens)
        vocabulary = [token for token in counts if token[0].isalpha()]
        tokenize = partial(Tokenizer().tokenize, lang=lang)
        matches = match_vocabulary(builtin_lexicon(lang), vocabulary, tokenize)
        words = {
            name: {vocabulary[i] for rows in match.rows for i in rows}
            for name, match in matches.items()
        }
        known, entries = set().union(*words.values()), sum(m.entries for m in matches.values())
        row(
            lang,
            f"{len(posts):,}",
            f"{entries:,}",
            f"{sum(len(match.rows) for match in matches.values()) / entries:.0%}",
            f"{sum(counts[w] for w in known) / sum(counts[w] for w in vocabulary):.0%}",
            f"{sum(not known.isdisjoint(tokens) for tokens, _ in posts) / len(posts):.0%}",
            sum(counts[one.word] > 0 for one in ekman_words(lang)),
            ", ".join(
                f"{name} {agreement(posts, words[name], label)}"
                for name, label in LABELS.get(lang, {}).items()
            ),
        )


def agreement(posts, words, label):
    """The label's share of the posts that have one of the words, and of all posts."""
    marked = [its == label for tokens, its in posts if not words.isdisjoint(tokens)]
    overall = sum(its == label for _, its in posts) / len(posts)
    return f"{sum(marked) / len(marked):.2f} ({overall:.2f})"


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or CORPORA)
