"""Tokenised posts in which the truth is known: each has one topic, and an emoji that fits it."""

import random
from itertools import accumulate

from emojikit.text.tokenizer import Tokenizer

TOPICS = {
    "Anger": ("angry furious rage mad hate annoyed irritated livid", "😡 😠 🤬 👿"),
    "Sad": ("sad crying tears grief lonely miserable sorrow gloomy", "😢 😭 💔 😞"),
    "Ingest": ("pizza dinner lunch eat hungry coffee cake food", "🍕 🍔 🍰 ☕"),
    "Money": ("money cash dollars bank pay salary rich debt", "💰 💵 🤑 💳"),
    "Death": ("dead death died funeral grave coffin killed corpse", "💀 ⚰️ 🪦 👻"),
    "Family": ("mom dad sister brother aunt uncle grandma cousin", "👪 👶 👵 👴"),
    "Work": ("job office boss meeting deadline career project email", "💼 💻 📈 📎"),
    "Relig": ("god church pray prayer bible jesus faith holy", "🙏 ⛪ 📿 😇"),
}
WORDS = {topic: words.split() for topic, (words, _) in TOPICS.items()}
EMOJI = {topic: emoji.split() for topic, (_, emoji) in TOPICS.items()}
TOPIC_OF = {emoji: topic for topic, members in EMOJI.items() for emoji in members}
FILLERS = [f"w{number}" for number in range(400)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(FILLERS) + 1)))

# Posts of ten tokens: this many fill the smallest subsamples, and twice as many the next size.
ONE_SIZE = 14_000


def make_posts(count, seed=0, *, moved=None, rarer=(), authors=500, **fields):
    """`moved` gives some emoji another topic. Those in `rarer` are used a sixth as often."""
    draw = random.Random(seed)
    topic_of = TOPIC_OF | (moved or {})
    emoji = list(topic_of)
    weights = [1 / 6 if each in rarer else 1 for each in emoji]
    tokenizer = Tokenizer().name
    posts = []
    for chosen in draw.choices(emoji, weights, k=count):
        topic = topic_of[chosen] if draw.random() < 0.8 else draw.choice(list(TOPICS))
        tokens = [*draw.choices(WORDS[topic], k=4), *draw.choices(FILLERS, cum_weights=_ZIPF, k=5)]
        tokens = draw.sample([*tokens, chosen], 10)
        author = f"writer-{seed}-{draw.randrange(authors)}"
        posts.append(
            {"tokens": tokens, "author": author, "lang": "en", "tokenizer": tokenizer, **fields}
        )
    return posts


def with_random_emoji(posts, seed=0):
    """The same posts, whose emoji now mean nothing."""
    draw, emoji = random.Random(seed), list(TOPIC_OF)
    return [
        post | {"tokens": [draw.choice(emoji) if t in TOPIC_OF else t for t in post["tokens"]]}
        for post in posts
    ]
