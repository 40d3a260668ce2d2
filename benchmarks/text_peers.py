"""The glue that `filter | tokenize` replaces: detect the language, keep one, add tokens.

Usage: python benchmarks/text_peers.py DETECTOR TOKENIZER LANG POSTS.jsonl [json] > tokens.jsonl

It loads its models once and keeps every core busy. With orjson it is as fast as such a script
is easily made; most are written with the standard json.
"""

import json
import multiprocessing
import os
import sys
from itertools import islice

import orjson

LIBRARIES = {
    "json": (json.loads, lambda post: json.dumps(post, ensure_ascii=False).encode()),
    "orjson": (orjson.loads, orjson.dumps),
}


def langid_detector():
    import langid

    langid.classify("load the model")
    return lambda text: langid.classify(text)[0]


def cld2_detector():
    import pycld2

    def detect(text):
        try:
            return pycld2.detect(text, bestEffort=True)[2][0][1].partition("-")[0]
        except pycld2.error:
            return "un"

    return detect


def none_detector():
    return lambda text: lang


def none_tokenizer():
    return lambda text: None


def ekphrasis_tokenizer():
    from ekphrasis.classes.tokenizer import SocialTokenizer

    return SocialTokenizer(lowercase=True).tokenize


def nltk_tokenizer():
    from nltk.tokenize import TweetTokenizer

    return TweetTokenizer(preserve_case=False).tokenize


def jieba_tokenizer():
    import jieba

    jieba.setLogLevel(60)
    jieba.initialize()
    return jieba.lcut


def rjieba_tokenizer():
    import rjieba

    return rjieba.cut


def fugashi_tokenizer():
    import fugashi

    tagger = fugashi.Tagger("-Owakati")
    return lambda text: tagger.parse(text).split()


def process(lines):
    kept = []
    for post in map(loads, lines):
        if detect(post["text"]) == lang:
            post["tokens"] = tokenize(post["text"])
            kept.append(dumps(post) + b"\n")
    return b"".join(kept)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or langid's threads fight the processes
    detector, tokenizer, lang, path, library = [*sys.argv[1:], "orjson"][:5]
    loads, dumps = LIBRARIES[library]
    detect, tokenize = globals()[f"{detector}_detector"](), globals()[f"{tokenizer}_tokenizer"]()
    with open(path, "rb") as file, multiprocessing.get_context("fork").Pool() as pool:  # noqa: PTH123
        batches = iter(lambda: list(islice(file, 1000)), [])
        sys.stdout.buffer.writelines(pool.imap(process, batches))
