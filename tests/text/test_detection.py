import gzip
import json

import numpy as np
import pytest
from py3langid import langid
from sklearn.metrics import f1_score

from emojikit.text.detection import detect_languages, detect_languages_as_the_paper
from emojikit.text.language_model import language_model


def test_batched_scores_are_py3langids_own():
    texts = ["the cat sat on the mat", "où est la gare", "東京へ行きます", "la " * 100]
    reference = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE)

    scores = language_model().scores(language_model().ngrams([text.encode() for text in texts]))

    expected = [reference._raw_score(text.encode()) for text in texts]
    np.testing.assert_allclose(scores, expected, rtol=1e-4)


def test_the_shortcut_for_english_never_contradicts_the_whole_model():
    words = "the cat is on a mat with you que el gato está en la casa und die katze ist ang pusa"
    random, model = np.random.default_rng(0), language_model()
    ends = random.integers(1, 22, 2000)
    texts = [f" {' '.join(random.choice(words.split()[:end], 9))} ".encode() for end in ends]
    ngrams = model.ngrams(texts)

    is_sure = model.is_surely_english(ngrams, np.zeros(len(model.languages), np.float32))

    assert 0.05 < is_sure.mean() < 0.9
    assert {model.languages[best] for best in model.scores(ngrams)[is_sure].argmax(axis=1)} == {
        "en"
    }


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("lol same 😂", "en"),
        ("I am sad", "en"),
        ("I am dead 💀", "en"),
        ("Oh boy 🤣", "en"),
        ("HOY HACE MUY BUEN TIEMPO EN LA PLAYA", "es"),
        ("오늘 날씨가 좋아요", "ko"),
        ("Je suis très content #blessed #goodvibes #mondaymotivation", "fr"),
        ("#goodmorning #love ☀️", "en"),
        ("ㅇㅇ ㅠㅠ", "ko"),
        ("开会。", "zh"),
        ("我們沒有血緣關係", "zh"),
        ("佢今日冇返工", "yue"),
        ("ねー", "ja"),
        ("[doge][doge]", "zh"),
        ("<:party_frog:811111111111111111> :blob_wave: <@123>", "und"),
        ("nul\0 in the middle of a post", "en"),
        ("123 ℹ️ :-) @name", "und"),
        ("", "und"),
    ],
)
def test_short_posts(text, lang):
    assert detect_languages(["an English neighbour", text, "隣の投稿です"]) == ["en", lang, "ja"]


def test_the_paper_preset_is_langid_on_the_raw_text_but_finds_cantonese():
    import langid as original

    texts = ["love this 😍😍😍😍😍😍", "😂", "今天天气很好"]
    expected = [original.classify(text)[0] for text in texts]
    assert detect_languages_as_the_paper([*texts, "我哋今日唔使返工"]) == [*expected, "yue"]


def test_agreement_with_twitters_labels(shared_data):
    with gzip.open(shared_data / "stream_tweets.jsonl.gz") as lines:
        posts = [p for p in map(json.loads, lines) if not p["retweet"] and p["lang"] != "und"]

    detected = detect_languages([post["text"] for post in posts])

    english, japanese = f1_score(
        [p["lang"] for p in posts], detected, labels=["en", "ja"], average=None
    )
    assert english >= 0.945
    assert japanese >= 0.99
