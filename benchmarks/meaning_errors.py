"""How often `compare` finds planted differences in meaning, and how often it flags what has none.

    python benchmarks/meaning_errors.py DATA [swaps nulls languages encoder translation]

The settings were chosen on the first 70,000 distinct posts of en_tweets, which are not used here.
The last two checks download models and take some minutes; --cache keeps their work.
"""

import argparse
import gzip
import json
import pickle
import random
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np
from processes import header, row
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

import emojikit
from emojikit.cultures.explanations import MULTILINGUAL_ENCODER
from emojikit.embeddings.post_vectors import encoder_vectors, without_emoji
from emojikit.text.emoji import find_emoji, fold_tones, split_emoji

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
CHOSEN_ON = 70_000


@cache
def corpus(name, most=None):
    with gzip.open(arguments.data / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in islice(lines, most)]


@cache
def english():
    def distinct():
        posts = emojikit.filter(corpus("en_tweets", 202_000), dedupe=True, workers=1)
        return [{"text": post["text"], "lang": "en"} for post in posts][CHOSEN_ON:]

    return kept("english", distinct)


def kept(name, make):
    """What `make` gives, from the cache if it is there."""
    path = arguments.cache / f"{name}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def encoded_once(encoder, posts):
    """Every draw has the same texts, so `compare` is given their vectors from a table."""
    texts = sorted({without_emoji(post["text"]) for post in posts})
    table = kept(
        Path(encoder).name, lambda: dict(zip(texts, encoder_vectors(texts, encoder), strict=True))
    )
    return patch(
        "emojikit.cultures.post_comparison.encoder_vectors",
        lambda texts, _: np.array([table[without_emoji(text)] for text in texts]),
    )


def tested(a, b, **options):
    posts = [{**post, "side": side} for side, own in (("a", a), ("b", b)) for post in own]
    rows = emojikit.compare(posts, by="side", workers=1, **options).table("emoji")
    return [one for one in rows if one["p"] is not None]


def with_swaps(posts, among, rng, commonest=100, swapped=20):
    counts = Counter(e for post in among for e in {*map(fold_tones, find_emoji(post["text"]))})
    chosen = rng.sample([emoji for emoji, _ in counts.most_common(commonest)], swapped)
    other = dict(zip(chosen, chosen[::-1], strict=True))

    def swap(post):
        parts = split_emoji(post["text"])
        parts[1::2] = [other.get(fold_tones(emoji), emoji) for emoji in parts[1::2]]
        return {**post, "text": "".join(parts)}

    return list(map(swap, posts)), chosen


def report_swaps(name, draw, commonest=100, swapped=20, **options):
    found = []
    for seed in range(arguments.draws):
        a, b = draw(rng := random.Random(seed))
        b, chosen = with_swaps(b, a + b, rng, commonest, swapped)
        rows = tested(a, b, **options)
        planted = [one["differs"] for one in rows if one["emoji"] in chosen]
        others = [one["differs"] for one in rows if one["emoji"] not in chosen]
        found.append([sum(planted), len(planted), sum(others), len(others)])
    hits, testable, false, others = np.mean(found, axis=0)
    row(name, f"{hits:.1f} of {testable:.1f}", f"{false:.1f} of {others:.0f}")


def report_null(name, draw, draws=None, **options):
    seeds = range(draws or arguments.draws)
    rows = [one for seed in seeds for one in tested(*draw(random.Random(seed)), **options)]
    shares = [np.mean([one[key] < 0.05 for one in rows] or [np.nan]) for key in ("q", "p")]
    use = [one["used_more_by"] is not None for one in rows] or [np.nan]  # topics do change use
    row(name, len(rows) // len(seeds), *(f"{share:.1%}" for share in (*shares, np.mean(use))))


def swaps_header():
    header("swapped emoji", "found, of those tested", "others flagged")


def null_header():
    header("nothing to find", "emoji tested", "flagged", "p under 0.05", "flagged for use")


def halves(posts, size=None, share=0.5):
    def draw(rng):
        some = rng.sample(posts, 2 * size if size else len(posts))
        return some[: int(share * len(some))], some[int(share * len(some)) :]

    return draw


def by_author(posts):
    def draw(rng):
        side = {author: rng.random() < 0.5 for author in sorted({p["author"] for p in posts})}
        return [[post for post in posts if side[post["author"]] == own] for own in (False, True)]

    return draw


def tilted(posts, kinds):
    """Half of the kinds go 80:20 to the two sides, and half 20:80."""

    def draw(rng):
        known = sorted(set(kinds))
        leaning = set(rng.sample(known, len(known) // 2))
        sides = [], []
        for post, kind in zip(posts, kinds, strict=True):
            sides[rng.random() < (0.8 if kind in leaning else 0.2)].append(post)
        return sides

    return draw


def by_topic(posts, **counting):
    texts = [without_emoji(post["text"]) for post in posts]
    weights = TfidfVectorizer(min_df=3, sublinear_tf=True, **counting).fit_transform(texts)
    vectors = normalize(TruncatedSVD(100, random_state=0).fit_transform(weights))
    return tilted(posts, MiniBatchKMeans(20, n_init=1, random_state=0).fit_predict(vectors))


def changed(draw, change):
    def changed_draw(rng):
        a, b = draw(rng)
        return a, change(b, rng)

    return changed_draw


def fewer_plain_posts(posts, rng):
    return [post for post in posts if find_emoji(post["text"]) or rng.random() < 0.2]


def with_bot(posts, rng):
    """It names no author, and fills in a town, a number and a link."""
    towns = [word for post in posts for word in post["text"].split() if word.istitle()]
    text = "🔥 Flash sale in {} today! Save {}% on all orders 😍 {} https://t.co/{:x}"
    slots = (
        (rng.choice(towns), rng.randrange(90), rng.choice("🙏😂💀"), rng.getrandbits(40))
        for _ in range(600)
    )
    return posts + [{"text": text.format(*own)} for own in slots]


def less_popular(posts, rng):
    """Half of the posts with any of three common emoji go."""
    return [p for p in posts if not {*"😂😭🥰"} & {*p["text"]} or rng.random() < 0.5]


def swaps():
    swaps_header()
    for size in 2_000, 6_000, 20_000:
        report_swaps(f"{size:,} tweets a side", halves(english(), size))


def nulls():
    null_header()
    us = [p for p in corpus("geo_tweets") if p["country"] == "US" and "author" in p][:60_000]
    for size, draws in (6_000, None), (20_000, None), (62_000, 2):
        report_null(f"other topics, {size:,} a side", by_topic(english()[: 2 * size]), draws)
    some = english()[:24_000]
    report_null("other reply mix", tilted(some, [post["text"][0] == "@" for post in some]))
    report_null("600 templated posts", changed(halves(english(), 6_000), with_bot))
    report_null("less popular emoji", changed(halves(english(), 12_000), less_popular))
    report_null("2,400 against 21,600", halves(english(), 12_000, share=0.1))
    report_null("US tweets, halved by author", by_author(us))
    report_null("and fewer posts without emoji", changed(by_author(us), fewer_plain_posts))


def languages():
    def with_emoji(name):
        return [post for post in corpus(name) if find_emoji(post["text"])]

    weibo, arabic = with_emoji("zh_weibo_timelines"), corpus("ar_tweets")
    japanese = with_emoji("ja_tweets_2022_segmented")
    null_header()
    report_null("Weibo timelines, halved by author", by_author(weibo))
    report_null("Discord, halved by author", by_author(with_emoji("discord_messages")), 20)
    report_null("Arabic tweets, halved", halves(arabic))
    report_null("Arabic tweets, other topics", by_topic(arabic[:16_000]))
    report_null("Japanese tweets, other topics", by_topic(japanese[:16_000], token_pattern=r"\w+"))
    report_null("Thai posts, halved", halves(with_emoji("th_wisesight")), 20)
    swaps_header()
    for name, posts in ("Arabic", arabic), ("Japanese", japanese):
        report_swaps(f"6,000 {name} tweets a side", halves(posts, 6_000))
    report_swaps("Weibo, halved by author; 10 of the top 40", by_author(weibo), 40, 10)


def encoder():
    posts = english()[:14_000]
    with encoded_once(MINILM, posts):
        swaps_header()
        for size in 2_000, 6_000:
            report_swaps(f"{size:,} a side, MiniLM", halves(posts, size), encoder=MINILM)
        null_header()
        report_null("other topics, 6,000 a side, MiniLM", by_topic(posts[:12_000]), encoder=MINILM)


def in_french(posts):
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    posts = sorted(posts, key=lambda post: len(without_emoji(post["text"])))
    posts, french = [post for post in posts if without_emoji(post["text"])], []
    for at in range(0, len(posts), 100):
        texts = [without_emoji(post["text"]) for post in posts[at : at + 100]]
        prompts = [f"translate English to French: {text}" for text in texts]
        ids = tokenizer(prompts, padding=True, truncation=True, max_length=64, return_tensors="pt")
        with torch.inference_mode():
            made = model.generate(**ids, max_new_tokens=int(1.3 * ids["input_ids"].shape[1]))
        french += tokenizer.batch_decode(made, skip_special_tokens=True)
    return [
        {"text": " ".join([text, *find_emoji(post["text"])]), "lang": "fr"}
        for text, post in zip(french, posts, strict=True)
    ]


def translation():
    french = kept("french", lambda: in_french(english()[20_000:24_000]))
    others = english()[24_000:29_000]

    def draw(rng):
        return rng.sample(others, 4_000), french

    with encoded_once(MULTILINGUAL_ENCODER, french + others):
        null_header()
        report_null("4,000 tweets against 4,000 in French", draw, encoder=MULTILINGUAL_ENCODER)
        swaps_header()
        report_swaps("the same", draw, encoder=MULTILINGUAL_ENCODER)


if __name__ == "__main__":
    checks = {check.__name__: check for check in (swaps, nulls, languages, encoder, translation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("checks", nargs="*", default=["swaps", "nulls", "languages"])
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--cache", type=Path, default=Path("build/meaning"))
    arguments = parser.parse_args()
    for name in arguments.checks:
        checks[name]()
