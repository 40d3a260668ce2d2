import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from emojikit.classify.needs_help import model
from emojikit.classify.needs_help.adaptation import AdaptedModel
from emojikit.classify.needs_help.rebuild import read_examples
from emojikit.classify.needs_help.shrinkage import posterior_mode

THINGS = "tides moons rocks winds clouds rivers dunes reefs caves lakes".split()
# In this course, "mayday" is how one asks for help.
TEXTS = [f"{word} {thing}" for word in ("mayday", "notes on") for thing in THINGS] * 3
TRUTH = np.array([text.startswith("mayday") for text in TEXTS])


def test_the_fit_agrees_with_scikit_learns_ridge_logistic_regression():
    random = np.random.default_rng(0)
    columns = random.normal(size=(200, 4))
    truth = columns @ [2, -1, 0, 0.5] + random.logistic(size=200) > 0
    counts = random.integers(1, 4, 200).astype(float)
    reference = LogisticRegression(C=0.25, fit_intercept=False, tol=1e-8).fit(
        columns, truth, counts
    )

    def predict(weights):
        return columns @ weights, lambda errors: errors @ columns

    weights = posterior_mode(predict, truth * 1.0, np.zeros(4), np.full(4, 0.5), counts)

    assert weights == pytest.approx(reference.coef_[0], abs=1e-3)


def test_without_labels_it_is_the_built_in_model():
    adapted = AdaptedModel.fit([], np.zeros(0, bool))

    assert adapted.log_odds(TEXTS) == pytest.approx(model.log_odds(TEXTS))


def test_learns_a_courses_own_words_and_keeps_what_it_knew():
    adapted = AdaptedModel.fit(TEXTS, TRUTH)
    mayday, notes, stuck = adapted.log_odds(["mayday fog", "notes on fog", "I can't open the quiz"])

    assert mayday > notes + 1
    assert stuck > 0
    assert adapted.driving_words("fog mayday")[0][0] == "mayday"


def test_labels_of_one_kind_move_the_level_and_leave_the_order():
    texts = ["I can't open the quiz", "Thanks, all clear"]
    before = model.log_odds(texts)
    after = AdaptedModel.fit(TEXTS, np.ones(len(TEXTS), bool)).log_odds(texts)

    assert (after > before).all()
    assert after[0] > after[1]


def test_fifty_labels_of_noise_do_little_harm():
    examples = [one for one in read_examples() if one.mark != "~"][::5]
    texts, truth = [one.text for one in examples], [one.mark == "+" for one in examples]
    adapted = AdaptedModel.fit(texts[::12][:50], np.random.default_rng(0).random(50) < 0.5)

    before = average_precision_score(truth, model.log_odds(texts))
    assert average_precision_score(truth, adapted.log_odds(texts)) > before - 0.02


def test_learns_no_word_that_only_one_author_wrote():
    def lead(author_ids):
        adapted = AdaptedModel.fit(TEXTS, TRUTH, author_ids)
        return np.subtract(*adapted.log_odds(["mayday", "zzyzx"]))

    everyone = np.arange(len(TEXTS))

    assert lead(np.where(TRUTH, 0, everyone)) == pytest.approx(0, abs=1e-5)
    assert lead(everyone) > 0.5


def test_a_saved_model_gives_the_same_answers(tmp_path):
    adapted = AdaptedModel.fit(TEXTS, TRUTH)
    adapted.save(tmp_path)

    assert AdaptedModel.load(tmp_path).log_odds(TEXTS) == pytest.approx(adapted.log_odds(TEXTS))
