"""Whether agreements, their ceilings and their intervals behave, where the truth is known.

    python benchmarks/cultures_agreement.py TOKENS.jsonl [--seeds 8]

The authors are split at random. One half is compared with the other, with the other less 80% of its
posts without emoji, and with the other after its emoji were dealt to its posts at random. Each seed
draws other subsamples. Only those are used, so each corpus gets one full run instead of five.
"""

import argparse
import random
from pathlib import Path

import orjson
import pandas as pd

import emojikit
from emojikit.text.emoji import is_emoji


def with_emoji_dealt_at_random(posts, draw):
    hands = [[token for token in post["tokens"] if is_emoji(token)] for post in posts]
    dealt = iter(draw.sample(list(filter(None, hands)), sum(map(bool, hands))))
    return [
        post | {"tokens": [t for t in post["tokens"] if t not in hand] + next(dealt)}
        if hand
        else post
        for post, hand in zip(posts, hands, strict=True)
    ]


def corpora(posts, draw):
    authors = sorted({post.get("author", "") for post in posts})
    chosen = set(draw.sample(authors, len(authors) // 2))
    first = [post for post in posts if post.get("author", "") in chosen]
    second = [post for post in posts if post.get("author", "") not in chosen]
    thinned = [p for p in second if any(map(is_emoji, p["tokens"])) or draw.random() < 0.2]
    return first, {
        "the other half": second,
        "less 80% of posts without emoji": thinned,
        "emoji dealt at random": with_emoji_dealt_at_random(second, draw),
    }


def coverage(rows, value, low, high):
    """How often an interval holds the mean of the other seeds."""
    rows = rows.dropna(subset=[value, low])
    alike = rows.groupby(["case", "measure"])[value]
    others = (alike.transform("sum") - rows[value]) / (alike.transform("count") - 1)
    return others.between(rows[low], rows[high]).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path)
    parser.add_argument("--seeds", type=int, default=8)
    arguments = parser.parse_args()
    kept = ("tokens", "author", "lang", "tokenizer")
    with arguments.tokens.open("rb") as lines:
        posts = [{k: post[k] for k in kept if k in post} for post in map(orjson.loads, lines)]
    first, others = corpora(posts, random.Random(0))

    def project(posts, seed):
        return emojikit.liwc_project(emojikit.train_w2v(posts, runs=1, seed=seed))

    means, categories = [], []
    for seed in range(arguments.seeds):
        reference = project(first, seed)
        for case, other in others.items():
            found = emojikit.compare([reference, project(other, seed)], resamples=400)
            means.append(found.dataframe("pairs").assign(case=case))
            by_category = found.dataframe("fig4_categories").rename(columns={"category": "measure"})
            categories.append(by_category.dropna(subset="p").assign(case=case))
    means, categories = (
        pd.concat(means, ignore_index=True),
        pd.concat(categories, ignore_index=True),
    )

    shown = means[means.measure.isin(["similarity", "categories"])].groupby(["case", "measure"])
    columns = ["agreement", "ceiling_a", "ceiling_b", "share_of_ceiling", "share_low", "share_high"]
    print(shown[columns].mean().round(2).to_string())
    tests = categories.assign(under_05=categories.p < 0.05, differs=categories.differs.astype(bool))
    print(
        tests.groupby("case").agg(
            tested=("p", "size"), under_05=("under_05", "sum"), differ=("differs", "sum")
        )
    )
    for name, rows in ("means", means[means.sample_tokens.notna()]), ("categories", categories):
        print(
            f"Intervals of {name} that hold the other seeds' mean:",
            f"agreement {coverage(rows, 'agreement', 'low', 'high'):.0%},",
            f"ceiling {coverage(rows, 'ceiling', 'ceiling_low', 'ceiling_high'):.0%},",
            f"share {coverage(rows, 'share_of_ceiling', 'share_low', 'share_high'):.0%}",
        )


if __name__ == "__main__":
    main()
