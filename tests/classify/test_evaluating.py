import json
import random

import pytest
from sklearn.metrics import average_precision_score

import emojikit
from emojikit import EmojikitError


def predicted(*pairs):
    return [
        {"id": str(number), "text": f"post {number}", "labels": labels, "prediction": prediction}
        for number, (labels, prediction) in enumerate(pairs)
    ]


def test_both_sides_are_read_in_one_spelling(cli, write_posts):
    posts = predicted((["❤"], "❤️"), ("Lost", "lost"), (4, "4"), (["❤️"], "lost"), (None, "lost"))

    scores = json.loads(cli("evaluate", write_posts(posts)).stdout)

    assert scores["accuracy"] == 0.75
    assert set(scores["labels"]) == {"❤️", "lost", "4"}
    assert scores["dropped"] == {"no label": 1}


def test_mcnemar_matches_posts_by_id():
    first = predicted(*[("a", "a")] * 15, *[("a", "b")] * 5, ("b", "b"))
    second = predicted(*[("a", "b")] * 15, *[("a", "a")] * 5, ("b", "b"))

    scores = emojikit.evaluate(first, against=second[::-1])

    assert scores["mcnemar"]["p"] == pytest.approx(0.0414, abs=1e-4)
    with pytest.raises(EmojikitError, match="different posts"):
        emojikit.evaluate(first, against=second[1:])


def test_mcnemar_by_instance_does_not_depend_on_the_order_of_labels():
    first = predicted(*[("a", "a")] * 9, ("b", "b"), ("b", "a"))
    second = predicted(*[("a", "a")] * 2, *[("a", "b")] * 7, ("b", "b"), ("b", "b"))

    found = emojikit.evaluate(first, against=second)["mcnemar"]["by_instance"]

    assert (found["only_first_right"], found["only_second_right"]) == (7, 1)


def test_training_posts_are_left_out_of_the_scores(make_forum, train, caplog):
    learnt, test = make_forum(300), make_forum(100, 1)
    model = train(learnt, test=test, valid=make_forum(50, 2))

    new = emojikit.evaluate(emojikit.predict(model, test))
    assert not caplog.text
    mixed = emojikit.evaluate(emojikit.predict(model, test + learnt[:40]))
    assert "trained on 40 of these 140 posts" in caplog.text
    assert (mixed["macro_f1"], mixed["dropped"]) == (new["macro_f1"], {"learnt from": 40})
    assert "these very posts" in repr(emojikit.evaluate(emojikit.predict(model, learnt)))


def test_flagging_every_question_mark_is_scored_beside_the_model():
    # 20 lost posts, of which the model finds 18 and 10 ask; 80 others, of which 10 ask.
    posts = predicted(*[("lost", "lost")] * 18, *[("lost", "ok")] * 2, *[("ok", "ok")] * 80)
    for post in posts[10:30]:
        post["text"] += "？" if post["labels"] == "ok" else "?"

    (rival,) = emojikit.evaluate(posts)["question_marks"]

    assert (rival["label"], rival["f1"]) == ("lost", 0.5)
    assert rival["lead"] == pytest.approx(36 / 38 - 0.5)
    assert 0 < rival["interval"][0] < rival["lead"] < rival["interval"][1]


def test_a_model_that_only_flags_question_marks_has_no_lead_in_any_resample():
    posts = predicted(*[("lost", "lost"), ("ok", "lost"), ("lost", "ok"), *[("ok", "ok")] * 5] * 20)
    for post in posts:
        post["text"] += "?" * (post["prediction"] == "lost")

    assert emojikit.evaluate(posts)["question_marks"][0]["interval"] == [0, 0]


def test_1_is_yes_unless_it_is_part_of_a_scale(tmp_path):
    (tmp_path / "groups.yaml").write_text("'yes': [3, 4]\n'no': [1, 2]")
    binary = predicted((1, "yes"), ("TRUE", "yes"), (0.0, "no"))
    scale = predicted((1, "no"), (2, "no"), (4, "yes"))

    assert emojikit.evaluate(binary)["macro_f1"] == 1
    assert emojikit.evaluate(scale, groups=tmp_path / "groups.yaml")["macro_f1"] == 1


def test_a_label_marked_as_missing_is_not_scored():
    scores = emojikit.evaluate(predicted(("a", "a"), ("b", "b"), ("NA", "a")))

    assert (scores["accuracy"], scores["dropped"]) == (1, {"no label": 1})


def test_the_most_confident_mistakes_come_first():
    posts = predicted(("a", "b"), ("a", "a"), ("a", "b"), ("b", "a"))
    for post, p in zip(posts, [0.4, 0.99, 0.01, 0.8], strict=True):
        post["probabilities"] = {"a": p, "b": 1 - p}

    mistakes = emojikit.evaluate(posts, mistakes=2)["mistakes"]

    assert [mistake["text"] for mistake in mistakes] == ["post 2", "post 3"]


def test_labels_are_followed_into_groups(tmp_path):
    (tmp_path / "groups.yaml").write_text("asks: [a, b, unused]\ntells: [c]")
    renamed = predicted(("a", "asks"), ("b", "asks"), ("c", "tells"))

    assert emojikit.evaluate(predicted(("a", "a+b"), ("c", "c")))["accuracy"] == 1
    assert emojikit.evaluate(renamed, groups=tmp_path / "groups.yaml")["macro_f1"] == 1
    with pytest.raises(EmojikitError, match="--groups"):
        emojikit.evaluate(renamed)


def test_top_probabilities_still_give_the_calibration_error(affect, forum):
    whole, cut = (emojikit.evaluate(emojikit.predict(affect, forum, top=n)) for n in (None, 1))

    assert cut["calibration"]["error"] == pytest.approx(whole["calibration"]["error"])
    assert cut["calibration"]["label_error"] is None


@pytest.mark.parametrize(
    ("posts", "words"),
    [
        ([{"text": "x", "labels": ["a"]}], ":1: the post has no `prediction`"),
        ([{"prediction": "a", "label": "a"}], "--labels-from"),
        ([{"prediction": "a", "labels": "a", "probabilities": [1]}], "probabilities"),
        ([], "no predictions"),
    ],
)
def test_what_cannot_be_scored_is_named(posts, words):
    with pytest.raises(EmojikitError, match=words):
        emojikit.evaluate(posts)


def test_models_with_different_test_posts_are_not_compared(affect, forum, train):
    with pytest.raises(EmojikitError, match="same posts"):
        emojikit.evaluate(affect, against=train(forum, seed=1))


@pytest.mark.parametrize("header", ["ID,TEXT,LABELS,PREDICTION", "id,Post,Labels, Prediction "])
def test_a_tables_headers_may_be_in_any_case(tmp_path, header):
    rows = ["1,one,lost,lost", "2,two,fine,fine", "3,three,lost,fine", "4,four,fine,fine"]
    (tmp_path / "coded.csv").write_text("\n".join([header, *rows]))

    assert emojikit.evaluate(tmp_path / "coded.csv")["accuracy"] == 0.75


def test_average_precision_is_scikit_learns_for_the_model_and_for_question_marks():
    draw, posts = random.Random(0), []
    for number in range(1500):
        chance = round(draw.random(), 2)  # with ties
        lost = draw.random() < chance**2
        mark = "?" if draw.random() < 0.3 + 0.2 * lost else " https://example.org/?q=1"
        labels = {"labels": "lost" if lost else "fine", "prediction": "fine"}
        chances = {"lost": chance, "fine": 1 - chance}
        posts.append({"text": f"post {number}{mark}", **labels, "probabilities": chances})

    result = emojikit.evaluate(posts)

    found, truth = result["labels"]["lost"], [post["labels"] == "lost" for post in posts]
    ours = average_precision_score(truth, [post["probabilities"]["lost"] for post in posts])
    theirs = average_precision_score(truth, [post["text"].endswith("?") for post in posts])
    assert found["average_precision"] == pytest.approx(ours)
    assert found["question_mark_average_precision"] == pytest.approx(theirs)
    assert (
        0 < found["average_precision_lead"][0] < ours - theirs < found["average_precision_lead"][1]
    )
    assert f"precision is {ours:.2f}, and theirs {theirs:.2f}" in result._repr_html_()


def test_guessing_is_not_called_better_than_guessing():
    draw = random.Random(0)
    scores = emojikit.evaluate(predicted(*[draw.choices("abcd", k=2) for _ in range(2000)]))

    assert scores["guessing_macro_f1"] == pytest.approx(0.25, abs=0.005)
    assert "not clearly better than guessing" in scores.describe().sentences()[1]


@pytest.mark.parametrize(
    "command", [emojikit.evaluate, emojikit.cluster, emojikit.train_classifier]
)
def test_a_scheduler_that_would_not_be_used_is_refused(command):
    with pytest.raises(emojikit.UsageError, match="--scheduler"):
        command(predicted(("a", "a")), scheduler="unused")


def test_a_full_stop_after_a_typed_label_is_no_part_of_it():
    assert emojikit.evaluate(predicted(("Lost.", "lost"), ("ok", "ok")))["accuracy"] == 1
