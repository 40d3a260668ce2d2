import gzip
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, precision_score, recall_score

from emojikit.classify.models.builtin import builtin_card
from emojikit.classify.needs_help import model
from emojikit.classify.needs_help.labels import THRESHOLD
from emojikit.classify.question_marks import has_question_mark

# None of these is among the examples.
NEED_HELP = [
    "I can't open the worksheet on tides.",
    "I really don't understand how osmosis differs from diffusion",
    "How does a heat pump move heat uphill?",
    "Nice week, thanks. Could someone explain the second table? Jo",
    "我看不懂第二个例子",
    "請問這個作業要交到哪裡",
    "二つ目の例の意味がわかりません。",
    "動画が再生できません",
]
FINE = [
    "Thanks, that fixed it!",
    "Who knew that tides could be so interesting?",
    "Reminder: the worksheet is due on Monday. If you have any questions, let us know.",
    "You can open it with any spreadsheet program. Hope this helps.",
    "What makes a town a home? For me it is the people, and I think the author would agree.",
    "谢谢老师，这一章很有意思。",
    "とても勉強になりました。ありがとうございました。",
    "",
]


def test_no_case_here_is_a_training_example():
    from emojikit.classify.needs_help.rebuild import read_examples

    assert not {example.text for example in read_examples()} & {*NEED_HELP, *FINE}


@pytest.mark.parametrize("text", NEED_HELP)
def test_finds_a_need_with_or_without_a_question_mark(text):
    assert model.probabilities([text])[0] > THRESHOLD


@pytest.mark.parametrize("text", FINE)
def test_passes_over_thanks_answers_announcements_and_rhetoric(text):
    assert model.probabilities([text])[0] < 0.25


@pytest.mark.parametrize(
    "variant",
    [
        "I DON'T UNDERSTAND STEP 3?",
        "I don’t understand step 3？",
        "i dont understand step 41???",
        "\n\n  I don't understand step 3?\r\n",
        "I don't understand step 3? https://example.org/a?b=1",
    ],
)
def test_spelling_spacing_and_links_hardly_matter(variant):
    plain, varied = model.log_odds(["I don't understand step 3?", variant])

    assert varied == pytest.approx(plain, abs=0.15)


def test_a_question_mark_in_a_link_asks_nothing():
    with_query, without = model.log_odds(["See www.example.org/a?b=1", "See www.example.org/a"])

    assert with_query == without


def test_a_wall_of_signs_is_no_call_for_help():
    assert model.probabilities(["x = y + z * 2 " * 5000])[0] < THRESHOLD


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text() | st.text("?.!\n 'a:/吗\ud800") | st.sampled_from(NEED_HELP), max_size=6))
def test_any_text_gets_the_same_probability_in_any_company(texts):
    together, spans = model.probabilities(texts), model.asking_spans(texts)

    assert together == pytest.approx([model.probabilities([text])[0] for text in texts])
    assert all(0 < chance < 1 for chance in together)
    assert spans == [model.asking_spans([text])[0] for text in texts]
    assert all(0 <= a <= b <= len(text) for text, (a, b) in zip(texts, spans, strict=True))


def test_posts_keep_their_order_across_blocks():
    texts = [*NEED_HELP, *FINE]

    assert model.log_odds(texts * 70) == pytest.approx(np.tile(model.log_odds(texts), 70))


@pytest.mark.parametrize(
    ("before", "asking", "after"),
    [
        ("Hi all 🎉 İ loved it. ", "I can't open data.csv, e.g. in version 3.5.", " Best, Jo"),
        ("The week went well.", "Where is the quiz?", "Thanks."),
        ("老师好。", "请问这一步是怎么来的？", "谢谢。"),
        ("こんにちは\n", "問2がわかりません", "\n以上です。"),
    ],
)
def test_finds_the_sentence_that_asks(before, asking, after):
    text = before + asking + after
    [(start, end)] = model.asking_spans([text])

    assert text[start:end] == asking


@pytest.mark.parametrize(
    ("text", "strongest"),
    [
        ("Lovely week. I Don't quite understand the tides.", "Don't quite understand"),
        ("第二个例子我看不懂。", "看不懂"),
    ],
)
def test_names_the_words_that_drove_a_score_as_they_were_written(text, strongest):
    words = model.driving_words(text)

    assert words[0][0] == strongest
    assert [weight for _, weight in words] == sorted((w for _, w in words), reverse=True)
    assert model.log_odds([text.replace(strongest, "")])[0] < model.log_odds([text])[0] - 1


def test_knows_which_languages_it_does_not_know():
    foreign = [
        "En ymmärrä, miksi toinen tehtävä lasketaan näin eikä toisin.",
        "Я прочитал вторую главу вчера вечером дома.",
    ]

    assert model.unfamiliar_share(NEED_HELP + FINE) == 0
    assert model.unfamiliar_share(foreign) == 1
    assert model.unfamiliar_share([]) == 0


def test_in_another_language_a_question_still_ranks_above_a_remark():
    question, remark = model.log_odds(["Miksi tämä lasketaan näin?", "Tämä lasketaan näin."])

    assert question > remark + 1


def test_is_small_and_loads_no_heavy_library():
    code = (
        "import sys; from emojikit.classify.needs_help.model import probabilities;"
        "probabilities(['Why?']); print({'torch', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert loaded.stdout.strip() == "set()"
    assert model.MODEL_FILE.stat().st_size < 1_000_000


def test_the_quality_that_users_are_told_is_the_measured_one(shared_data):
    with gzip.open(shared_data / "mooc_posts.jsonl.gz") as file:
        posts = [json.loads(line) for line in file][1::2]
    texts, truth = [post["text"] for post in posts], [post["urgency"] >= 4 for post in posts]
    chances = model.probabilities(texts)
    measured = {
        "share": np.mean(truth),
        "average_precision": average_precision_score(truth, chances),
        "question_mark_average_precision": average_precision_score(
            truth, [*map(has_question_mark, texts)]
        ),
        "precision": precision_score(truth, chances >= THRESHOLD),
        "recall": recall_score(truth, chances >= THRESHOLD),
    }

    told = builtin_card()["quality"]["needs-help"]
    assert {name: told[name] for name in measured} == pytest.approx(measured, abs=0.006)
