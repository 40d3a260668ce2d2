"""How often `compare` is wrong: on corpora that differ by nothing, or by what was planted.

    python benchmarks/cultures_errors.py planted TOKENS.jsonl [--splits 3]
    python benchmarks/cultures_errors.py authors TOKENS.jsonl [--splits 5]

The test uses only the size ladder, so each corpus gets one full run instead of five.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

import orjson

import emojikit
from emojikit.text.emoji import is_emoji

COMMON = 100
PLANTED = 20
RARER = 6


def project(posts, folder, name, seed):
    vectors = emojikit.train_w2v(posts, output=folder / f"{name}.w2v", runs=1, seed=seed)
    return emojikit.liwc_project(vectors, output=folder / f"{name}.liwc")


def report(label, a, b, folder, planted=()):
    comparison = emojikit.compare([a, b], output=folder / "comparison")
    tested = [row for row in comparison.table("emoji") if row["q"] is not None]
    flagged = {row["emoji"] for row in tested if row["differs"]}
    categories = [row for row in comparison.table("fig4_categories") if row["share_high"]]
    result = {
        "case": label,
        "sample_tokens": comparison.json("summary")["sample_tokens"],
        "tested": len(tested),
        "planted_tested": sum(row["emoji"] in planted for row in tested),
        "planted_flagged": len(flagged.intersection(planted)),
        "others_flagged": len(flagged.difference(planted)),
        "p_under_05": sum(row["p"] < 0.05 for row in tested if row["emoji"] not in planted),
        "p_contexts_under_05": sum(
            row["p_contexts"] < 0.05 for row in tested if row["emoji"] not in planted
        ),
        "used_more": sum(bool(row["used_more_by"]) for row in comparison.table("emoji")),
        "categories": len(categories),
        "categories_p_under_05": sum(row["p"] < 0.05 for row in categories),
        "categories_flagged": sum(row["differs"] for row in categories),
    }
    print(orjson.dumps(result).decode(), flush=True)


def rewritten(posts, change):
    return ({**post, "tokens": list(filter(None, map(change, post["tokens"])))} for post in posts)


def planted(posts, folder, seed):
    draw = random.Random(seed)
    posts = draw.sample(posts, len(posts))
    first, second = posts[::2], posts[1::2]
    counts = Counter(token for post in posts for token in post["tokens"] if is_emoji(token))
    chosen = draw.sample([emoji for emoji, _ in counts.most_common(COMMON)], PLANTED)
    swap = dict(zip(chosen, reversed(chosen), strict=True))

    def thinned(token):
        return token if token not in swap or draw.random() < 1 / RARER else None

    reference = project(first, folder, "first", seed)
    for label, other, changed in [
        ("the other half", second, ()),
        ("a quarter of it", second[::4], ()),
        ("six times rarer", rewritten(second, thinned), chosen),
        ("swapped", rewritten(second, lambda token: swap.get(token, token)), chosen),
    ]:
        report(label, reference, project(other, folder, "second", seed), folder, changed)


def authors(posts, folder, seed):
    everyone = sorted({post.get("author", "") for post in posts})
    half = set(random.Random(seed).sample(everyone, len(everyone) // 2))
    a, b = (
        project((p for p in posts if (p.get("author", "") in half) == side), folder, name, seed)
        for name, side in [("first", True), ("second", False)]
    )
    report("half of the authors", a, b, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", choices=["planted", "authors"])
    parser.add_argument("tokens", type=Path)
    parser.add_argument("--splits", type=int, default=5)
    arguments = parser.parse_args()
    kept = ("tokens", "author", "lang", "tokenizer")
    with arguments.tokens.open("rb") as lines:
        posts = [{k: post[k] for k in kept if k in post} for post in map(orjson.loads, lines)]
    design = {"planted": planted, "authors": authors}[arguments.design]
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(arguments.splits):
            design(posts, Path(folder), seed)


if __name__ == "__main__":
    main()
