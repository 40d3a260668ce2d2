import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics as reference

import emojikit
from emojikit.classify.calibration import Calibration
from emojikit.classify.decision import DecisionRule
from emojikit.classify.evaluation.metrics import headline, mcnemar, score
from emojikit.classify.evaluation.outcomes import Outcomes


def outcomes(targets, predictions, probabilities=None, authors=None, multi_label=False):
    labels = tuple(map(str, range(targets.shape[1])))
    authors = np.arange(len(targets)) if authors is None else authors
    asks = np.zeros(len(targets), bool)
    return Outcomes(
        labels, targets.astype(int), predictions > 0, probabilities, authors, asks, multi_label
    )


def draw(random, probabilities):
    return random.multinomial(1, probabilities)


def test_scores_equal_scikit_learns_with_two_tags_as_two_instances():
    random, eye = np.random.default_rng(0), np.eye(5, dtype=int)
    targets = eye[random.integers(0, 4, 400)] | eye[random.integers(0, 4, 400)]
    guesses = np.where(random.random(400) < 0.5, targets.argmax(axis=1), random.integers(0, 3, 400))
    posts, truth = np.nonzero(targets)

    scores = score(outcomes(targets, eye[guesses]), 50, 0)

    given = {"y_true": truth, "y_pred": guesses[posts], "labels": range(5)}
    for average in "macro", "weighted":
        expected = reference.precision_recall_fscore_support(
            **given, average=average, zero_division=0
        )
        found = [scores[f"{average}_{name}"] for name in ("precision", "recall", "f1")]
        assert found == pytest.approx(expected[:3])
    assert scores["accuracy"] == pytest.approx(reference.accuracy_score(truth, guesses[posts]))
    assert scores["confusion"]["matrix"] == reference.confusion_matrix(**given).tolist()
    assert scores["majority"]["accuracy"] == pytest.approx(np.bincount(truth).max() / len(truth))


def test_multi_label_scores_equal_scikit_learns():
    random = np.random.default_rng(0)
    targets = random.random((300, 4)) < 0.3
    guesses = targets ^ (random.random((300, 4)) < 0.2)

    scores = score(outcomes(targets, guesses, multi_label=True), 50, 0)

    for average in "macro", "weighted", "micro":
        expected = reference.f1_score(targets, guesses, average=average)
        assert scores[f"{average}_f1"] == pytest.approx(expected)
    assert scores["accuracy"] == pytest.approx(reference.accuracy_score(targets, guesses))


@pytest.mark.parametrize(("b", "c", "p"), [(15, 5, 0.0414), (5, 15, 0.0414), (0, 0, 1), (4, 4, 1)])
def test_mcnemar_is_the_exact_test(b, c, p):
    eye = np.eye(2)
    truth = eye[[0] * (b + c + 9)]
    first, second = eye[[0] * b + [1] * c + [0] * 9], eye[[1] * b + [0] * c + [0] * 9]

    found = mcnemar(outcomes(truth, first), outcomes(truth, second))

    assert (found["only_first_right"], found["only_second_right"]) == (b, c)
    assert found["p"] == pytest.approx(p, abs=5e-5)


def test_intervals_cover_the_truth_when_an_authors_posts_go_together():
    random, eye, covered = np.random.default_rng(0), np.eye(2), 0
    authors = np.repeat(np.arange(60), 20)
    for trial in range(150):
        right = random.random(len(authors)) < random.beta(1.4, 0.6, 60)[authors]  # 0.7 on average
        truth = random.integers(0, 2, len(authors))
        found = outcomes(eye[truth], eye[np.where(right, truth, 1 - truth)], authors=authors)
        low, high = score(found, 300, trial)["intervals"]["accuracy"]
        covered += low <= 0.7 <= high

    assert 0.89 <= covered / 150 < 1


def test_three_hits_out_of_three_leave_doubt():
    truth = np.eye(2)[[0] * 3 + [1] * 100]

    assert score(outcomes(truth, truth), 500, 0)["labels"]["0"]["intervals"]["f1"][0] < 0.75


def test_calibration_error_of_a_worked_example():
    probabilities = np.array([[0.95, 0.05]] * 10 + [[0.35, 0.65]] * 10)
    truth = np.eye(2)[[0] * 7 + [1] * 3 + [1] * 6 + [0] * 4]

    found = score(outcomes(truth, probabilities > 0.5, probabilities), 50, 0)["calibration"]

    assert found["error"] == pytest.approx((0.25 + 0.05) / 2)


@pytest.mark.parametrize("multi_label", [False, True])
def test_calibration_undoes_overconfidence_and_ignores_a_useless_model(multi_label):
    random = np.random.default_rng(0)
    logits = random.normal(size=(8000, 4)) + np.array([0, -1, -2, 1])
    true = expit(logits) if multi_label else softmax(logits, axis=1)
    targets = random.binomial(1, true) if multi_label else draw(random, true)
    scores = np.stack([3 * logits + [2, 0, 0, -1], random.normal(size=logits.shape)])

    calibration = Calibration.fit(scores, targets, multi_label)

    assert calibration.weights[:2] == pytest.approx([1 / 3, 0], abs=0.03)
    assert np.abs(calibration.probabilities(scores) - true).mean() < 0.01


def test_scores_that_say_nothing_give_the_shares_of_the_training_posts():
    random, shares = np.random.default_rng(0), np.array([0.8, 0.15, 0.05])
    scores = np.log(shares) + random.normal(size=(1, 3000, 3))

    calibration = Calibration.fit(scores, random.multinomial(1, shares, 3000), False, shares)

    assert np.abs(calibration.probabilities(scores) - shares).mean() < 0.01


@pytest.mark.parametrize("multi_label", [False, True])
def test_the_rule_beats_the_likeliest_label_on_new_posts(multi_label):
    random = np.random.default_rng(0)
    logits = random.normal(size=(12000, 5)) + np.array([1, -1, -2, -3, -3])
    true = expit(logits) if multi_label else softmax(logits, axis=1)
    targets = random.binomial(1, true) if multi_label else draw(random, true)

    def scores(goal):
        rule = DecisionRule.fit(true[:4000], targets[:4000], multi_label, goal)
        return headline(outcomes(targets[4000:], rule.decide(true[4000:]), multi_label=multi_label))

    assert scores("macro-f1")["macro_f1"] > scores("accuracy")["macro_f1"] + 0.04
    assert scores("accuracy")["accuracy"] > scores("macro-f1")["accuracy"]


def test_question_marks_are_no_rival_where_they_go_with_a_label_by_chance():
    random = np.random.default_rng(0)
    posts = [
        {"text": "so" + "?" * int(asks), "labels": [f"l{label}"], "prediction": "l0"}
        for asks, label in zip(random.integers(0, 2, 100), random.integers(0, 10, 100), strict=True)
    ]
    assert emojikit.evaluate(posts)["question_marks"] == []
