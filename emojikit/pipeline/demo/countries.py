"""Synthetic posts from five countries: strings of lexicon words, with an emoji that fits them."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from emojikit.lexicons.ekman import ekman_words
from emojikit.lexicons.formats import builtin_lexicon
from emojikit.posts.record import Post
from emojikit.text.emoji import find_emoji

LANGUAGE_OF = {"US": "en", "GB": "en", "CA": "en", "CN": "zh", "JP": "ja"}

# What a country means by an emoji, where that is not what the others mean.
PLANTED_MEANINGS = {
    "US": {"💀": "Joy"},
    "GB": {"🐐": "Leisure"},
    "CN": {"🙂": "Anger", "🙏": "Friend"},
    "JP": {"🙏": "Friend", "💦": "Anx"},
}
# Used this many times more, but with the same meaning.
PLANTED_USE = {"GB": {"☕": 6}, "CA": {"🍁": 6}, "CN": {"👍": 4}, "JP": {"🍣": 5}}

_EMOJI_OF = {
    "Joy": "😂🤣😄🙂🥳", "Posemo": "👍😍❤️✨👏", "Negemo": "👎😒😞", "Anger": "😡😠🤬💢",
    "Sad": "😭😢💔", "Anx": "😰😬😟", "Fear": "😱😨👻", "Disgust": "🤮🤢💩", "Surprise": "😮😲🤯",
    "Family": "👶👵👨‍👩‍👧", "Friend": "🤝👭🤗💋", "Insight": "🤔💡🧠", "Cause": "➡️⚙️",
    "Discrep": "🤞🌠", "Tentat": "🤷❓", "Certain": "💯✅", "See": "👀🌈🌸🍁", "Hear": "🎵🎧📢",
    "Feel": "🔥❄️💦", "Body": "💪🦶👃", "Health": "💊😷🏥", "Motion": "🚗✈️🏃🚲",
    "Ingest": "🍕🍜🍣☕🍰🍺", "Space": "🗺️📍🌍", "Time": "⏰📅🌙", "Work": "💼📚💻🐐",
    "Leisure": "⚽🎮🎬🎨😏", "Home": "🏠🛋️🐱", "Money": "💰💸🛒", "Relig": "🙏⛪😇",
    "Death": "💀⚰️🕯️", "Negate": "🚫❌", "Number": "🔢1️⃣", "Quant": "📈➕",
}  # fmt: skip
_COMMONEST = "😂❤️😭💀🙏🙂🐐💦"
_EKMAN_CATEGORIES = "Anger", "Disgust", "Fear", "Joy", "Sad", "Surprise"
_FILLERS = {
    "en": "the and that with this about was they our for just have been it's really".split(),
    "zh": "这个 的 了 我们 他们 就是 还 让 这样 说 给 着".split(),
    "ja": "は が を に で と です けど から この って よ".split(),
}
_is_grim = re.compile("suicid|genocid|自杀|自殺").search  # the demo shows its words
_OFF_TOPIC = "Hoy hace muy buen tiempo y vamos a salir con los amigos por la tarde 😎"
_POSTS, _AUTHORS, _WORDS_A_CATEGORY = 21_000, 1_500, 24


def country_posts(country: str, seed: int) -> Iterator[Post]:
    lang, random = LANGUAGE_OF[country], Random(f"{seed} {country}")
    words, meanings = _words_by_category(lang), _meanings(country)
    emoji = list(meanings)
    # Popularity and some second meanings vary by language, so that no agreement is perfect.
    habits, everywhere = Random(f"{seed} {lang}"), Random(seed)
    categories = list(words)
    second = {
        e: (habits if everywhere.random() < 0.3 else everywhere).choice(categories) for e in emoji
    }
    popularity = [
        (6 if e in _COMMONEST else everywhere.uniform(1, 4))
        * habits.uniform(0.7, 1.4)
        * PLANTED_USE.get(country, {}).get(e, 1)
        for e in emoji
    ]
    space = " " if lang == "en" else ""
    for number, chosen in enumerate(random.choices(emoji, popularity, k=_POSTS)):
        subject = meanings[chosen] if random.random() < 0.75 else second[chosen]
        topics = [subject if random.random() < 0.7 else random.choice(categories) for _ in range(7)]
        phrases = [random.choice(words[t]) + space + random.choice(_FILLERS[lang]) for t in topics]
        phrases.insert(random.randint(1, len(phrases)), chosen)
        text, chance = space.join(phrases), random.random()
        posted = datetime(2024, 1, 1) + timedelta(days=random.uniform(-8, 366))
        post: Post = {
            "id": f"{country}-{number}".lower(),
            "text": f"RT @someone: {text}"
            if chance < 0.04
            else _OFF_TOPIC
            if chance < 0.06
            else text,
            "author": f"{country}-writer-{random.randrange(_AUTHORS)}".lower(),
            "created_at": f"{posted:%Y-%m-%dT%H:%M:%SZ}",
            "synthetic": True,
        }
        yield post | {"country": country} if random.random() < 0.98 else post


def _meanings(country: str) -> dict[str, str]:
    usual = {emoji: category for category, row in _EMOJI_OF.items() for emoji in find_emoji(row)}
    return usual | PLANTED_MEANINGS.get(country, {})


def _words_by_category(lang: str) -> dict[str, list[str]]:
    entries = builtin_lexicon(lang).categories
    words = {
        category: [entry for entry in entries[category] if entry.isalpha() and not _is_grim(entry)][
            :_WORDS_A_CATEGORY
        ]
        for category in _EMOJI_OF
    }
    for category, ekman in zip(_EKMAN_CATEGORIES * 2, ekman_words(lang), strict=True):
        words[category].append(ekman.word)
    return words
