import numpy as np
import pytest

import emojikit
from emojikit.corpus import letterless
from emojikit.corpus.letterless import Clues, with_decisions
from emojikit.text.emoji import find_emoji

ENGLISH = {"text": "what a lovely morning for a walk in the park"}
SPANISH = {"text": "hoy hace muy buen tiempo para salir con los amigos"}
MIXED = [
    ENGLISH | {"author": "ann", "thread": "walks"},
    SPANISH | {"author": "eva", "country": "PH"},
]


def is_kept(fields, others, **options):
    stream = emojikit.filter([{"text": "😂", **fields}, *others], **options)
    return "😂" in [post["text"] for post in stream]


@pytest.mark.parametrize(
    ("fields", "corpus"),
    [
        ({}, None),
        ({"lang": "und", "author": "new", "country": "BE"}, None),
        ({"country": "MX"}, "es"),
        ({"country": "PH"}, "es"),
        ({"lang": "es"}, "es"),
        ({"author": "eva"}, "es"),
        ({"thread": "walks"}, "en"),
        ({"author": "eva", "thread": "walks", "country": "US"}, "es"),
        ({"lang": "en", "author": "eva"}, "en"),
    ],
)
def test_in_a_mixed_input_a_post_without_letters_joins_one_corpus_or_none(fields, corpus):
    joined = [lang for lang in ("en", "es") if is_kept(fields, MIXED, lang=lang)]
    assert joined == ([corpus] if corpus else [])


def test_an_input_nearly_all_in_the_language_keeps_them(caplog):
    posts = [ENGLISH] * 19 + [SPANISH]
    assert is_kept({}, posts, lang="en")
    assert not is_kept({}, posts, lang="es")
    assert not is_kept({}, posts, lang="en", drop_letterless=True)
    assert not caplog.text


def test_they_are_counted_when_dropped_and_all_kept_on_request():
    stream = emojikit.filter([{"text": "😂"}, {"text": "🙏", "repost": True}, *MIXED], lang="en")
    assert stream.summary.dropped == {"no language": 2, "language": 1}
    assert is_kept({}, MIXED, lang="en,und")
    assert is_kept({}, MIXED)


@pytest.mark.parametrize("lang", ["th", "es", "ja"])
def test_few_emoji_from_a_worldwide_stream_are_of_posts_without_letters(shared_data, lang):
    posts = emojikit.filter(shared_data / "stream_tweets.jsonl.gz", lang=lang, workers=1)
    uses = [post["lang"] for post in posts for _ in find_emoji(post["text"])]
    assert uses.count("und") <= 0.05 * len(uses) > 0


def by_the_definition(clues, opening, remembered):
    def wanted_among(rows):
        return [clues.is_wanted[row] for row in rows if clues.has_letters[row]]

    for row in np.flatnonzero(clues.is_open):
        end = max(row, min(opening, len(clues.is_open)))
        latest = wanted_among(range(max(0, end - opening), end))
        verdict = clues.is_wanted[row]
        for keys in clues.countries, clues.threads, clues.authors:
            before = range(max(0, end - remembered), end)
            if keys[row] and (own := wanted_among(r for r in before if keys[r] == keys[row])):
                verdict = np.mean(own) >= 0.5
        yield bool(verdict or (latest and sum(latest) >= letterless.NEARLY_ALL * len(latest)))


@pytest.mark.parametrize("seed", range(5))
def test_the_verdicts_do_not_depend_on_where_blocks_end(seed, monkeypatch):
    monkeypatch.setattr(letterless, "OPENING", 30)
    monkeypatch.setattr(letterless, "REMEMBERED", 100)
    random, count = np.random.default_rng(seed), 900
    has_letters = random.random(count) < 0.7
    is_wanted = random.random(count) < np.repeat([0.9, 0.4, 0.85], 300)
    keys = random.integers(0, 60, (3, count)).astype(np.uint64)
    clues = Clues(has_letters, is_wanted, ~has_letters, *keys)
    cuts = np.sort(random.integers(0, count, 40 * seed))
    blocks = [
        (None, Clues(*part)) for part in zip(*(np.split(c, cuts) for c in clues), strict=True)
    ]

    verdicts = np.concatenate([verdicts for _, verdicts in with_decisions(blocks)])

    assert verdicts.tolist() == list(by_the_definition(clues, 30, 100))
    assert 0.3 < verdicts.mean() < 0.9
