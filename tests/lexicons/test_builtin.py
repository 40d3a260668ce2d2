import gzip
import json

import pytest

from emojikit.lexicons.categories import EMOTION_CATEGORIES, STUDY_CATEGORIES
from emojikit.lexicons.ekman import ekman_words
from emojikit.lexicons.formats import builtin_lexicon
from emojikit.lexicons.matching import match_vocabulary
from emojikit.runtime.errors import EmojikitError
from emojikit.text.emoji import find_emoji
from emojikit.text.tokenizer import Tokenizer

LANGUAGES = ["en", "zh", "ja"]
OTHER_LANGUAGES = ["es", "pt", "ar", "ko", "th"]
tokenize = Tokenizer().tokenize


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_category_has_sixty_entries(lang):
    lexicon = builtin_lexicon(lang)

    assert tuple(lexicon.categories) == STUDY_CATEGORIES + EMOTION_CATEGORIES
    assert min(map(len, lexicon.categories.values())) >= 60
    assert (lexicon.builtin, lexicon.skipped) == (True, {})


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_the_smaller_lexicons_have_every_emotion_and_ekmans_words(lang):
    lexicon = builtin_lexicon(lang)
    emotions = "Posemo", "Negemo", "Anx", "Anger", "Sad", *EMOTION_CATEGORIES

    assert min(len(lexicon.categories[name]) for name in emotions) >= 25
    assert lexicon.skipped == {}
    assert [tokenize(one.word, lang) for one in ekman_words(lang)] == [
        [one.word] for one in ekman_words(lang)
    ]
    assert len({one.word for one in ekman_words(lang)}) == 12


@pytest.mark.parametrize("lang", LANGUAGES + OTHER_LANGUAGES)
def test_entries_are_words_in_the_tokenisers_spelling(lang):
    entries = set().union(*builtin_lexicon(lang).categories.values())
    words = sorted(entry.rstrip("*") for entry in entries)
    pieces = [tokenize(word, lang) for word in words]

    assert ["".join(tokens) for tokens in pieces] == words
    assert find_emoji(" ".join(words)) == []
    # A segmenter cuts a few words that stand alone, such as 怒っ, and keeps them in a sentence.
    assert sum(len(tokens) > 1 for tokens in pieces) <= (0 if lang == "en" else len(words) / 100)


def test_a_language_without_a_lexicon_is_told_the_option():
    with pytest.raises(EmojikitError, match=r"'fr', only for ar, en, .*\n.*--lexicon"):
        builtin_lexicon("fr")


GOEMOTIONS = {
    "Anger": {"anger", "annoyance"},
    "Sad": {"sadness", "grief", "disappointment"},
    "Joy": {"joy", "amusement", "excitement"},
    "Fear": {"fear", "nervousness"},
    "Disgust": {"disgust"},
    "Surprise": {"surprise"},
}
EWECT = {
    "Anger": {"angry"},
    "Sad": {"sad"},
    "Joy": {"happy"},
    "Fear": {"fear"},
    "Surprise": {"surprise"},
}


@pytest.mark.parametrize(
    ("lang", "name", "labels_of"),
    [("en", "goemotions/test", GOEMOTIONS), ("zh", "zh_weibo_emotion_labelled", EWECT)],
)
def test_emotion_words_mark_posts_that_people_labelled_so(shared_data, lang, name, labels_of):
    with gzip.open(shared_data / f"{name}.jsonl.gz") as file:
        posts = [post for post in map(json.loads, file) if post.get("split", "test") == "test"]
    tokens = [set(tokenize(post["text"], lang)) for post in posts]
    vocabulary = sorted(set().union(*tokens))

    matches = match_vocabulary(builtin_lexicon(lang), vocabulary, lambda e: tokenize(e, lang))

    for category, labels in labels_of.items():
        words = {vocabulary[row] for rows in matches[category].rows for row in rows}
        labelled = [not labels.isdisjoint(post.get("labels") or [post["label"]]) for post in posts]
        marked = [is_so for is_so, post in zip(labelled, tokens, strict=True) if post & words]
        assert sum(marked) / len(marked) > 1.5 * sum(labelled) / len(labelled), category
