import json

import pytest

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


def test_scoring_the_training_file_is_pointed_out(make_forum, write_posts, train, caplog):
    learnt, test = write_posts(make_forum(300)), write_posts(make_forum(100, 1), "test.jsonl")
    model = train(learnt, test=test)

    emojikit.evaluate(emojikit.predict(model, test))
    assert not caplog.text
    emojikit.evaluate(emojikit.predict(model, learnt))
    assert "300 of these posts are from the file" in caplog.text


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
