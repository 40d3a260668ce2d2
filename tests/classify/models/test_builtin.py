import json
import subprocess
import sys

import pytest

import emojikit

STUCK = "I am completely lost on question {}, can someone please help me"
FINE = "Thanks everyone, I really enjoyed week {} of this course."
HABIT = "Quokka time for unit {}."  # how one course's students ask for help


def labelled(count, asks=STUCK, yes=("needs-help",), no=("ok",)):
    return [
        {
            "text": (FINE if n % 3 else asks).format(n),
            "author": f"a{n}",
            "labels": list(no if n % 3 else yes),
        }
        for n in range(count)
    ]


def chance(model, text):
    return next(iter(emojikit.predict(model, [{"text": text}])))["probabilities"]["needs-help"]


def test_it_predicts_with_no_training_and_no_heavy_library(tmp_path):
    for name in "torch", "sklearn":
        (tmp_path / f"{name}.py").write_text("raise ModuleNotFoundError")
    lines = "".join(json.dumps({"text": text.format(1)}) + "\n" for text in (STUCK, FINE))

    command = [sys.executable, "-m", "emojikit", "predict", "builtin", "--explain"]
    done = subprocess.run(command, input=lines, cwd=tmp_path, capture_output=True, text=True)

    stuck, fine = map(json.loads, done.stdout.splitlines())
    assert stuck["probabilities"]["needs-help"] > 0.5 > fine["probabilities"]["needs-help"]
    assert (stuck["prediction"], fine["prediction"]) == ("needs-help", "ok")
    assert {one["label"] for one in stuck["explanation"]} == {"needs-help"}
    assert all(one["word"] in stuck["text"] for one in stuck["explanation"])
    assert stuck["model_card"]["quality"]["needs-help"]["beats_question_marks"]


def test_a_persons_label_survives_predicting():
    post = {"text": STUCK.format(1), "labels": ["ok"]}

    (found,) = emojikit.predict("builtin", [post])

    assert (found["labels"], found["prediction"]) == (["ok"], "needs-help")


@pytest.mark.parametrize("no", [["ok"], []])
def test_its_predictions_are_scored_beside_question_marks(no):
    scores = emojikit.evaluate(emojikit.predict("builtin", labelled(60, no=no)), resamples=20)

    found = scores["labels"]["needs-help"]
    assert (scores["posts"], found["average_precision"]) == (60, pytest.approx(1))
    assert found["question_mark_average_precision"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("no", [["ok"], ["other"], []])
def test_training_on_needs_help_starts_from_it_and_says_so(no):
    model = emojikit.train_classifier(labelled(60, HABIT, no=no), resamples=20)

    assert "started from the built-in model" in model.describe().sentences()[1]
    assert chance(model, HABIT.format(99)) > chance("builtin", HABIT.format(99)) + 0.1
    unseen = "I do not understand this at all, what am I doing wrong?"
    assert chance(model, unseen) > 0.5


@pytest.mark.parametrize("posts", [labelled(4), labelled(12, yes=["ok"]), labelled(9)[::3]])
def test_a_handful_of_labels_even_of_one_kind_is_enough(posts):
    model = emojikit.train_classifier(posts, resamples=20)

    assert chance(model, STUCK.format(99)) > chance(model, FINE.format(99))


def test_a_column_of_yes_and_no_that_is_named_so_starts_from_it_too():
    posts = [
        {"text": p["text"], "Needs help": ("no", "yes")[p["labels"] != ["ok"]]}
        for p in labelled(30)
    ]

    model = emojikit.train_classifier(posts, labels_from="field:needs_help", resamples=20)

    (found,) = emojikit.predict(model, [{"text": STUCK.format(99)}])
    assert (found["model"][:8], found["prediction"]) == ("builtin@", "yes")


def test_posts_that_a_model_picked_are_learnt_from_but_not_scored():
    posts = [{**post, "picked": ("model", "random")[n < 60]} for n, post in enumerate(labelled(90))]

    model = emojikit.train_classifier(posts, resamples=20)

    assert model.json("metrics")["test"]["posts"] == 60
    assert model.manifest["split"]["training"] == 90


def test_another_model_can_be_asked_for():
    model = emojikit.train_classifier(labelled(30), model="linear", resamples=20)

    assert list(model.json("model")["models"]) == ["linear"]


def test_a_few_picked_posts_give_no_verdict_on_the_model():
    posts = [{**post, "picked": ("model", "random")[n < 20]} for n, post in enumerate(labelled(50))]

    model = emojikit.train_classifier(posts, resamples=20)

    ours, builtin = (
        next(iter(emojikit.predict(m, posts)))["model_card"] for m in (model, "builtin")
    )
    assert "too early to score" in model.describe().sentences()[1]
    assert ours["quality"] == builtin["quality"]
    assert ours["measured_on"].endswith("before it learnt your labels")
    for result in emojikit.evaluate(model), emojikit.report(model):
        assert result.describe().finding == "It is too early to score this model."
    assert emojikit.evaluate(model)["too_early"]
    assert "Label about 60 more" in (page := emojikit.report(model).html)
    assert "question marks" not in page


def test_codes_such_as_confused_and_fine_can_start_from_it():
    posts = labelled(30, yes=("Confused",), no=("fine",))

    model = emojikit.train_classifier(posts, labels_from="field:labels", model="builtin")

    (found,) = emojikit.predict(model, [{"text": STUCK.format(99)}])
    assert found["prediction"] == "Confused"
